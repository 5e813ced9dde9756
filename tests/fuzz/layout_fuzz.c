// Any bytes as a layout's recipe. What it lays out must be a transcript that a world accepts.
#include "proto/layout_json.h"
#include "proto/op_json.h"
#include "proto/transcript.h"
#include "tests/fuzz/support/fuzz.h"

static void check_transcript(const Buffer *text, const Grid *grid) {
    Error error;
    json_t *entry = json_parse(text->bytes, text->size, &error);
    const json_t *ops = json_object_get(entry, "ops");
    assert(json_array_size(ops) > 0);
    for (size_t i = 0; i < json_array_size(ops); i++) {
        Op op;
        bool is_read = op_from_json(json_array_get(ops, i), OP_NEWEST, grid, &op, &error);
        assert(is_read);
        op_free(&op);
    }
    json_decref(entry);
}

static void lay_out(const Terrain *terrain, const json_t *recipe) {
    Progress progress = {0};
    progress_limit(&progress, FUZZ_WORK_SECONDS);
    Transcript transcript = transcript_new();
    Site *site = site_new(terrain, &transcript.output, &progress);
    Error error = {0};
    bool is_done = layout_run_json(site, recipe, &error);
    assert(is_done || error.message[0]);
    transcript_finish(&transcript);
    if (is_done && transcript.steps > 0) {
        check_transcript(&transcript.text, terrain_grid(terrain));
    }
    transcript_free(&transcript);
    site_free(site);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Terrain *terrain;
    terrain = terrain ? terrain : fuzz_landscape();
    json_t *recipe = json_parse(data, size, &(Error){0});
    if (recipe) {
        layout_move_recipe(recipe, 1.5, -2);
        lay_out(terrain, recipe);
    }
    json_decref(recipe);
    return 0;
}
