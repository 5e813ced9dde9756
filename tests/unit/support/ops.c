#include "tests/unit/support/ops.h"

#include "common/base/memory.h"
#include "common/base/print.h"
#include "common/base/text.h"
#include "common/ops/parts/brush.h"
#include "common/terrain/material.h"
#include "common/terrain/samples.h"
#include "proto/op_json.h"
#include "tests/unit/support/stamps.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "tests/unit/support/wire.h"

Op op_literal(const Grid *grid, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    json_t *json = json_literal(text);
    Op op;
    Error error;
    if (!op_from_json(json, OP_NEWEST, grid, &op, &error) ||
        !op_fetch(&op, &test_stamp_library, &error)) {
        fail_msg("%s: %s", text, error.message);
    }
    json_decref(json);
    free(text);
    return op;
}

void apply_and_free(Terrain **terrain, Op op) {
    Error error;
    if (!op_apply(&op, terrain, NULL, &error)) {
        fail_msg("%s", error.message);
    }
    op_free(&op);
}

void apply_literal(Terrain **terrain, const char *op) {
    apply_and_free(terrain, op_literal(terrain_grid(*terrain), "%s", op));
}

double number_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * random_fraction(seed);
}

// The fields of a brush with two dabs, which may lie off the world.
static char *random_brush(const Grid *grid, uint64_t *seed) {
    double x = number_between(seed, -10, grid->width + 10) * grid->cell_x;
    double y = number_between(seed, -10, grid->height + 10) * grid->cell_y;
    double outer = number_between(seed, 1, 40) * grid->cell_x;
    double inner = outer * number_between(seed, 0, 0.9);
    double pressure = number_between(seed, 0, 1);
    return text_format("'at': [[%f, %f], [%f, %f, %f]], 'inner': %f, 'outer': %f", x, y,
                       x + outer / 2, y - outer / 3, pressure, inner, outer);
}

static Op random_ramp(const Grid *grid, double height, uint64_t *seed) {
    double x = number_between(seed, -10, grid->width + 10) * grid->cell_x;
    double y = number_between(seed, -10, grid->height + 10) * grid->cell_y;
    double east = number_between(seed, -60, 60) * grid->cell_x;
    double south = number_between(seed, -60, 60) * grid->cell_y;
    return op_literal(grid, "{'op': 'ramp', 'from': [%f, %f, 0], 'to': [%f, %f, %f], 'outer': %f}",
                      x, y, x + east, y + south, height,
                      number_between(seed, 1, 15) * grid->cell_x);
}

static Op random_road(const Grid *grid, double height, const char *material, uint64_t *seed) {
    double x = number_between(seed, -10, grid->width + 10) * grid->cell_x;
    double y = number_between(seed, -10, grid->height + 10) * grid->cell_y;
    double east = number_between(seed, -60, 60) * grid->cell_x;
    double south = number_between(seed, -60, 60) * grid->cell_y;
    double width = number_between(seed, 0.5, 8) * grid->cell_x;
    return op_literal(grid,
                      "{'op': 'road', 'path': [[%f, %f, 0], [%f, %f, %f], [%f, %f, 0]], "
                      "'width': %f, 'shoulder': %f, 'material': '%s'}",
                      x, y, x + east, y, height, x, y + south, width, width, material);
}

static Op random_mountain(const Grid *grid, double height, uint64_t *seed) {
    double x = number_between(seed, -10, grid->width + 10) * grid->cell_x;
    double y = number_between(seed, -10, grid->height + 10) * grid->cell_y;
    return op_literal(grid, "{'op': 'mountain', 'at': [%f, %f], 'height': %f, 'radius': %f}", x, y,
                      height, number_between(seed, 1, 15) * grid->cell_x);
}

// Whether the table says all that it takes to use it.
static bool is_plain_brush(const OpType *type) {
    return type->check == brush_check;
}

// Any of those, so that a new one is tested as it stands. The numbers that it needs are `size`.
static Op random_plain_brush(const Grid *grid, const char *brush, double size, uint64_t *seed) {
    const OpType *chosen = NULL;
    for (int i = 0, seen = 0; op_types[i]; i++) {
        if (is_plain_brush(op_types[i]) && random_below(seed, ++seen) == 0) {
            chosen = op_types[i];
        }
    }
    assert(chosen);
    Buffer fields = {0};
    for (const Param *param = params_find(chosen->params, "outer") + 1; param->name; param++) {
        if (param->required) {
            buffer_print(&fields, ", '%s': %f", param->name, clamp(size, param->min, param->max));
        }
    }
    buffer_append(&fields, "", 1);
    Op op = op_literal(grid, "{'op': '%s', %s%s}", chosen->name, brush, (char *)fields.bytes);
    buffer_free(&fields);
    return op;
}

static Op random_rarer_brush(const Grid *grid, const char *brush, double height, uint64_t *seed) {
    static const char *const modes[] = {"add", "max", "min"};
    const char *material = material_names[random_below(seed, MATERIAL_NATURAL + 1)];
    switch (random_below(seed, 9)) {
    case 0:
    case 1:
    case 2:
        return random_plain_brush(grid, brush, fabs(height) / 4 + 0.1, seed);
    case 3:
        return op_literal(grid,
                          "{'op': 'stamp', %s, 'image': '%s', 'amount': %f, 'angle': 30, "
                          "'mode': '%s'}",
                          brush, test_stamp_hash(), height / 2, modes[random_below(seed, 3)]);
    case 4:
        return op_literal(grid, "{'op': 'paint', %s, 'material': '%s'}", brush, material);
    case 5:
        return op_literal(grid,
                          "{'op': 'paint', %s, 'material': '%s', 'max_slope': 30, "
                          "'min_height': %f}",
                          brush, material, height / 2);
    case 6:
        return random_road(grid, height, material, seed);
    case 7:
        return random_mountain(grid, fabs(height) / 2, seed);
    default:
        return random_ramp(grid, height, seed);
    }
}

Op random_gesture(const Grid *grid, const char *name, double relief, uint64_t *seed) {
    double x = number_between(seed, -10, grid->width + 10) * grid->cell_x;
    double y = number_between(seed, -10, grid->height + 10) * grid->cell_y;
    double z = number_between(seed, -relief, relief);
    double reach = random_below(seed, 4) ? 30 : 0.5;
    double east = number_between(seed, -reach, reach) * grid->cell_x;
    double south = number_between(seed, -reach, reach) * grid->cell_y;
    double up = number_between(seed, -relief, relief) / 2;
    double radius = number_between(seed, 0.3, 10) * grid->cell_x;
    bool stays_raw = strcmp(name, "pull") != 0 && random_below(seed, 2);
    return op_literal(
        grid, "{'op': '%s', 'from': [%f, %f, %f], 'to': [%f, %f, %f], 'radius': %f%s}", name, x, y,
        z, x + east, y + south, z + up, radius, stays_raw ? ", 'settle': false" : "");
}

// The gestures, and the dabs of settle and erode.
static Op random_sand_op(const Grid *grid, const char *brush, double relief, uint64_t *seed) {
    static const char *const gestures[] = {"pull", "push", "carry"};
    int kind = random_below(seed, COUNT_OF(gestures) + 2);
    if (kind < COUNT_OF(gestures)) {
        return random_gesture(grid, gestures[kind], relief, seed);
    }
    if (kind == COUNT_OF(gestures)) {
        return op_literal(grid, "{'op': 'erode', %s, 'strength': 0.2}", brush);
    }
    double x = number_between(seed, -10, grid->width + 10) * grid->cell_x;
    double y = number_between(seed, -10, grid->height + 10) * grid->cell_y;
    return op_literal(grid,
                      "{'op': 'settle', 'at': [[%f, %f]], 'outer': %f, 'angle': 20, 'steps': 4}", x,
                      y, number_between(seed, 1, 40) * grid->cell_x);
}

// A giant's footstep, or else a wipe or a refill.
static Op random_floor_op(const Grid *grid, uint64_t *seed) {
    double x = number_between(seed, -10, grid->width + 10) * grid->cell_x;
    double y = number_between(seed, -10, grid->height + 10) * grid->cell_y;
    double heading = number_between(seed, 0, 360);
    double size = number_between(seed, 1, 70) * grid->cell_x;
    int kind = random_below(seed, 6);
    if (kind < 2) {
        return op_literal(grid, "{'op': '%s', 'centre': [%f, %f], 'size': %f, 'heading': %f}",
                          kind ? "wipe" : "refill", x, y, 2 * size, heading);
    }
    return op_literal(grid,
                      "{'op': 'footstep', 'at': [[%f, %f]], 'heading': %f, 'scale': %f, "
                      "'velocity': [%f, 1]}",
                      x, y, heading, size / 0.27, number_between(seed, -2, 2));
}

static Op random_world_op(const Grid *grid, double relief, uint64_t *seed) {
    double height = number_between(seed, -relief, relief);
    int variety = random_below(seed, 99);
    switch (random_below(seed, 6)) {
    case 0:
        return op_literal(grid, "{'op': 'generate', 'seed': %d, 'min': %f, 'max': %f, 'water': %f}",
                          variety, -relief / 2, relief / 2, height);
    case 1:
        return op_literal(grid, "{'op': 'generate', 'min': %f, 'max': %f, 'levelled': true}",
                          -relief / 2, relief / 2);
    case 2:
        return op_literal(grid, "{'op': 'settle', 'angle': 30, 'steps': 2}");
    case 3:
        return op_literal(grid, "{'op': 'erode', 'seed': %d, 'strength': 0.05}", variety);
    case 4:
        return op_literal(grid, "{'op': 'water', 'level': %f}", height);
    default:
        return op_literal(grid, "{'op': 'bounds', 'min': %f, 'max': %f}",
                          -relief - fabs(height) / 8, relief + fabs(height) / 8);
    }
}

Op random_op(const Grid *grid, double relief, uint64_t *seed) {
    char *brush = random_brush(grid, seed);
    double height = number_between(seed, -relief, relief);
    int kind = random_below(seed, 100);
    Op op;
    if (kind < 2) {
        op = random_world_op(grid, relief, seed);
    } else if (kind < 14) {
        op = random_sand_op(grid, brush, relief, seed);
    } else if (kind < 22) {
        op = random_floor_op(grid, seed);
    } else if (kind < 42) {
        op = op_literal(grid, "{'op': 'raise', %s, 'amount': %f}", brush, 0.7 * height);
    } else if (kind < 70) {
        op = random_rarer_brush(grid, brush, height, seed);
    } else if (kind < 82) {
        op = op_literal(grid, "{'op': 'level', %s, 'height': %f}", brush, height);
    } else {
        op = op_literal(grid, "{'op': 'smooth', %s}", brush);
    }
    free(brush);
    return op;
}

double brush_weight(double distance, double inner, double outer) {
    double t = fmin(fmax((distance - inner) / (outer - inner), 0), 1);
    return (exp(-4.5 * t * t) - exp(-4.5)) / (1 - exp(-4.5));
}

double height_at(const Terrain *terrain, int x, int y) {
    int32_t sample;
    Error error;
    assert_true(terrain_read(terrain, LAYER_HEIGHT, (Rect){x, y, x + 1, y + 1}, &sample, &error));
    return sample == SAMPLE_VOID ? NAN : grid_metres(terrain_grid(terrain), sample);
}

void assert_op_refused(const Grid *grid, const char *text, const char *words) {
    json_t *json = json_literal(text);
    Op op;
    Error error;
    assert_false(op_from_json(json, OP_NEWEST, grid, &op, &error));
    assert_error_says(&error, ERROR_INVALID, words);
    json_decref(json);
}

int64_t sum_of_heights(const Terrain *terrain) {
    Rect tiles = tiles_covering(grid_area(terrain_grid(terrain)));
    int64_t sum = 0;
    for (int i = 0; i < rect_area(tiles); i++) {
        sum += terrain_tile(terrain, LAYER_HEIGHT, i % tiles.x1, i / tiles.x1)->summary.sum;
    }
    return sum;
}
