// Worlds and operations to measure.
#pragma once

#include "common/terrain/resample.h"
#include "common/terrain/samples.h"
#include "proto/op_json.h"
#include "tests/bench/bench.h"

// Of a square with a tenth of the samples.
static inline int side_of_tenth(int side) {
    return (int)lround(side / sqrt(10));
}

// From JSON, in which ' stands for ".
static inline Op op_of(CellText text, const Grid *grid) {
    for (char *quote = text.text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    json_t *json = json_parse(text.text, strlen(text.text), &error);
    require(json);
    Op op;
    require(op_from_json(json, OP_NEWEST, grid, &op, &error));
    json_decref(json);
    return op;
}

// Returns the time that it took, leaving out reading the text.
static inline double apply(CellText text, Terrain **terrain) {
    Op op = op_of(text, terrain_grid(*terrain));
    double start = milliseconds_now();
    require(op_apply(&op, terrain, NULL, &error));
    double time = milliseconds_now() - start;
    op_free(&op);
    return time;
}

// The best time of an operation, each round on the same ground.
static inline double time_of_op(CellText text, const Terrain *ground, int rounds) {
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) {
        Terrain *terrain = terrain_copy(ground);
        best = fmin(best, apply(text, &terrain));
        terrain_free(terrain);
    }
    return best;
}

static inline Terrain *flat_world(int side, double cell_size) {
    Grid grid;
    require(grid_init(&grid, side, side, cell_size, cell_size, &error));
    return terrain_new(&grid);
}

// Eight octaves, from 0 to `top` metres.
static inline Terrain *hilly_world(int side, double cell_size, double top) {
    Terrain *terrain = flat_world(side, cell_size);
    apply(cell("{'op': 'generate', 'octaves': 8, 'max': %g}", top), &terrain);
    return terrain;
}

// A square of a tenth of the samples, cut out so far from the north-west corner.
static inline Terrain *tenth_of(const Terrain *terrain, int inset) {
    int side = side_of_tenth(terrain_grid(terrain)->width);
    Rect area = {inset, inset, inset + side, inset + side};
    Terrain *part = terrain_resample(terrain, area, side, side, NULL, &error);
    require(part);
    return part;
}
