#include "common/base/memory.h"
#include "server/script/session.h"

EMBED_LUA(example_poplars, "examples/poplars.lua");
EMBED_LUA(example_forest, "examples/forest.lua");
EMBED_LUA(example_village, "examples/village.lua");
EMBED_LUA(example_species, "examples/species.lua");
EMBED_LUA(example_landscape, "examples/landscape.lua");

static const struct {
    const char *name, *title, *source;
} examples[] = {
    {"poplars", "A line of poplars", example_poplars},
    {"forest", "A forest", example_forest},
    {"village", "A village and its fields", example_village},
    {"species", "A species and a model of your own", example_species},
    {"landscape", "A whole landscape", example_landscape},
};

json_t *script_examples(void) {
    json_t *list = json_array();
    for (int i = 0; i < COUNT_OF(examples); i++) {
        json_array_append_new(list, json_pack("{s:s, s:s, s:s}", "name", examples[i].name, "title",
                                              examples[i].title, "source", examples[i].source));
    }
    return list;
}
