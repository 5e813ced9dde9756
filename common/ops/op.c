#include "common/ops/op.h"

#include "common/base/memory.h"
#include "common/ops/trodden.h"

#include <math.h>
#include <string.h>

const OpType *op_type_find(const char *name, int version) {
    for (const OpType *const *type = op_types; *type; type++) {
        if (strcmp((*type)->name, name) == 0 &&
            (version == OP_NEWEST || version == (*type)->version)) {
            return *type;
        }
    }
    return NULL;
}

Op op_new(const OpType *type) {
    Op op = {.type = type, .args = memory_new(1, type->args_size)};
    params_reset(type->params, op.args);
    return op;
}

void op_free(Op *op) {
    if (op->args) {
        if (op->type->release) {
            op->type->release(op->args);
        }
        params_free(op->type->params, op->args);
        free(op->args);
    }
    *op = (Op){0};
}

bool op_check(const Op *op, const Grid *grid, Error *error) {
    return !op->type->check || op->type->check(op->args, grid, error);
}

bool op_check_height(const char *field, double metres, const Grid *grid, Error *error) {
    if (fabs(metres) > grid_height_limit(grid)) {
        return fail(error, ERROR_INVALID, "'%s' must be within %.0f m of zero in this world", field,
                    grid_height_limit(grid));
    }
    return true;
}

bool op_fetch(Op *op, Library *library, Error *error) {
    return !op->type->fetch || op->type->fetch(op->args, library, error);
}

Footprint op_footprint(const Op *op, const Grid *grid) {
    Footprint footprint = trodden_footprint(op->type->footprint(op->args, grid));
    // Whether any step is refused depends on the bounds.
    footprint.reads.settings |= 1u << SETTING_FLOOR | 1u << SETTING_CEILING;
    footprint.reads = region_union(footprint.reads, footprint.writes);
    return footprint;
}

static bool check_bounds(const Op *op, const Terrain *terrain, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    int32_t floor = terrain_setting(terrain, SETTING_FLOOR);
    int32_t ceiling = terrain_setting(terrain, SETTING_CEILING);
    Region writes = op_footprint(op, grid).writes;
    Rect tiles = writes.layers & 1u << LAYER_HEIGHT ? tiles_covering(writes.samples) : (Rect){0};
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            const TileSummary *summary = &terrain_tile(terrain, LAYER_HEIGHT, x, y)->summary;
            if (summary->min < floor || summary->max > ceiling) {
                return fail(error, ERROR_OUT_OF_BOUNDS,
                            "%s would take the ground %s the world's height bounds, %g to %g m",
                            op->type->name, summary->min < floor ? "below" : "above",
                            grid_metres(grid, floor), grid_metres(grid, ceiling));
            }
        }
    }
    return true;
}

bool op_apply(const Op *op, Terrain **terrain, Progress *progress, Error *error) {
    Terrain *trial = terrain_copy(*terrain);
    if (!op->type->kernel(op->args, trial, progress, error) || !check_bounds(op, trial, error) ||
        !trodden_follow(op, *terrain, trial, progress, error)) {
        terrain_free(trial);
        return false;
    }
    terrain_free(*terrain);
    *terrain = trial;
    return true;
}
