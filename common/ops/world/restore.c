#include "common/ops/op.h"

typedef struct {
    int64_t checkpoint;
    Terrain *saved;
} Restore;

static const Param params[] = {
    {PARAM(Restore, checkpoint, PARAM_INTEGER), .min = 1, .max = 0x1p53, .required = true,
     .help = "The checkpoint's id"},
    {0},
};

static bool fetch(void *args, Library *library, Error *error) {
    Restore *restore = args;
    restore->saved = library->checkpoint(library, restore->checkpoint, error);
    return restore->saved != NULL;
}

static void release(void *args) {
    terrain_free(((Restore *)args)->saved);
}

static Footprint footprint(const void *args, const Grid *grid) {
    (void)args;
    return (Footprint){.writes = {.samples = grid_area(grid),
                                  .layers = (1u << LAYER_COUNT) - 1,
                                  .settings = (1u << SETTING_COUNT) - 1,
                                  .aisles = ALL_AISLES}};
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Restore *restore = args;
    int limit = key_limit(terrain_grid(terrain));
    for (Key key = 0; key < limit; key = key_next(key)) {
        Tile *tile = terrain_get(restore->saved, key);
        if (tile_equal(tile, terrain_get(terrain, key))) {
            continue;
        }
        if (!progress_report(progress, (double)key / limit, error) || !tile_load(tile, error)) {
            return false;
        }
        terrain_set(terrain, key, tile_retain(tile));
    }
    return true;
}

const OpType op_restore = {
    .name = "restore",
    .version = 1,
    .summary = "Brings back the whole world as it was at a checkpoint",
    .params = params,
    .args_size = sizeof(Restore),
    .footprint = footprint,
    .kernel = kernel,
    .fetch = fetch,
    .release = release,
};
