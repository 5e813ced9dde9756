#include "common/ops/trodden.h"

#include "common/terrain/samples.h"

static bool ignores_feet(const Footprint *own) {
    return (own->writes.layers & (1u << LAYER_HEIGHT | 1u << LAYER_TRODDEN)) == 1u << LAYER_HEIGHT;
}

Footprint trodden_footprint(Footprint own) {
    own.writes.layers |= ignores_feet(&own) ? 1u << LAYER_TRODDEN : 0;
    return own;
}

// The heights of one terrain less a layer of another, written to a layer of a third.
typedef struct {
    const Terrain *from, *less;
    Layer less_layer;
    Terrain *into;
    Layer into_layer;
} Subtraction;

static bool subtract_part(const Subtraction *subtraction, Rect part, Error *error) {
    int32_t samples[TILE_AREA];
    int32_t less[TILE_AREA];
    if (!terrain_read(subtraction->from, LAYER_HEIGHT, part, samples, error) ||
        !terrain_read(subtraction->less, subtraction->less_layer, part, less, error)) {
        return false;
    }
    for (int i = 0, count = (int)rect_area(part); i < count; i++) {
        bool is_void = samples[i] == SAMPLE_VOID || less[i] == SAMPLE_VOID;
        bool is_untrodden = is_void && subtraction->into_layer == LAYER_TRODDEN;
        samples[i] = is_untrodden ? 0 : height_without(samples[i], less[i]);
    }
    return terrain_write(subtraction->into, subtraction->into_layer, part, samples, error);
}

// Only in the tiles of the area that are trodden in `from`.
static bool subtract(Subtraction subtraction, Rect area, Error *error) {
    const Grid *grid = terrain_grid(subtraction.from);
    Rect tiles = tiles_covering(area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            Rect part = rect_intersection(area, grid_tile_area(grid, x, y));
            if (!terrain_is_blank(subtraction.from, LAYER_TRODDEN, part) &&
                !subtract_part(&subtraction, part, error)) {
                return false;
            }
        }
    }
    return true;
}

bool trodden_follow(const Op *op, const Terrain *before, Terrain *after, Progress *progress,
                    Error *error) {
    Footprint own = op->type->footprint(op->args, terrain_grid(before));
    if (!ignores_feet(&own) || terrain_is_blank(before, LAYER_TRODDEN, own.writes.samples)) {
        return true;
    }
    Terrain *shaped = terrain_copy(before);
    Subtraction remove_prints = {.from = before,
                                 .less = before,
                                 .less_layer = LAYER_TRODDEN,
                                 .into = shaped,
                                 .into_layer = LAYER_HEIGHT};
    Subtraction find_prints = {.from = after,
                               .less = shaped,
                               .less_layer = LAYER_HEIGHT,
                               .into = after,
                               .into_layer = LAYER_TRODDEN};
    bool is_done =
        subtract(remove_prints, rect_union(own.reads.samples, own.writes.samples), error) &&
        op->type->kernel(op->args, shaped, progress, error) &&
        subtract(find_prints, own.writes.samples, error);
    terrain_free(shaped);
    return is_done;
}
