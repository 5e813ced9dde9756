// Any text as a forest's mix of species. What is accepted must be fit to plant.
#include "common/layout/mix.h"
#include "tests/fuzz/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Site site;
    Buffer text = {0};
    buffer_append(&text, data, size);
    buffer_append(&text, "", 1);
    Mix mix;
    if (mix_read(&site, (const char *)text.bytes, &mix, &(Error){0})) {
        assert(mix.count >= 1 && mix.count <= MIX_MAX_SPECIES);
        for (int i = 0; i < mix.count; i++) {
            SceneryRecipe recipe = species_recipe(&site, mix.parts[i].name);
            assert(mix.parts[i].share > 0 && scenery_extent(&recipe).radius > 0);
            scenery_recipe_free(&recipe);
        }
    }
    buffer_free(&text);
    return 0;
}
