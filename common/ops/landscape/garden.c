#include "common/ops/landscape/garden.h"

#include "common/base/memory.h"
#include "common/ops/brushes/paint.h"
#include "common/terrain/material.h"
#include "common/terrain/samples.h"

#include <math.h>

enum {
    DABS = 48
};

// A cubic Bézier curve, in shares of the world's sides, and the radius of the paint along it.
typedef struct {
    Material material;
    double radius;
    Point through[4];
} Bed;

static const Bed beds[] = {
    {MATERIAL_SAND, 0.17, {{0.62, 1.05, 0}, {0.66, 0.62, 0}, {0.8, 0.66, 0}, {1.05, 0.55, 0}}},
    {MATERIAL_SAND, 0.2, {{0.8, 1, 0}, {0.85, 0.9, 0}, {0.9, 0.85, 0}, {1, 0.8, 0}}},
    {MATERIAL_GRASS, 0.15, {{0, 0.85, 0}, {0.1, 0.8, 0}, {0.2, 0.85, 0}, {0.25, 1, 0}}},
    {MATERIAL_MUD, 0.1, {{0.17, 0.74, 0}, {0.25, 0.7, 0}, {0.33, 0.62, 0}, {0.33, 0.76, 0}}},
    {MATERIAL_GRAVEL, 0.068, {{0.42, 1.05, 0}, {0.52, 0.7, 0}, {0.45, 0.5, 0}, {1.05, 0.36, 0}}},
};

static Point along(const Bed *bed, double share, const Grid *grid) {
    double rest = 1 - share;
    double weights[] = {rest * rest * rest, 3 * rest * rest * share, 3 * rest * share * share,
                        share * share * share};
    Point point = {.z = 1};
    for (int i = 0; i < COUNT_OF(weights); i++) {
        point.x += weights[i] * bed->through[i].x * (grid->width - 1) * grid->cell_x;
        point.y += weights[i] * bed->through[i].y * (grid->height - 1) * grid->cell_y;
    }
    return point;
}

static bool lay(const Bed *bed, Terrain **terrain, Error *error) {
    const Grid *grid = terrain_grid(*terrain);
    Point dabs[DABS];
    for (int i = 0; i < DABS; i++) {
        dabs[i] = along(bed, i / (DABS - 1.0), grid);
    }
    double side = fmin((grid->width - 1) * grid->cell_x, (grid->height - 1) * grid->cell_y);
    double outer = bed->radius * side;
    Paint paint;
    params_reset(op_paint.params, &paint);
    paint.brush = (Brush){.at = {dabs, DABS}, .inner = outer - 0.03 * side, .outer = outer};
    paint.material = (int)bed->material;
    return op_apply(&(Op){.type = &op_paint, .args = &paint}, terrain, NULL, error);
}

bool garden_paint(Terrain **terrain, Error *error) {
    terrain_fill(*terrain, material_layer(MATERIAL_SNOW),
                 (int32_t)((uint32_t)FULL_COVER << material_shift(MATERIAL_SNOW)));
    for (int i = 0; i < COUNT_OF(beds); i++) {
        if (!lay(&beds[i], terrain, error)) {
            return false;
        }
    }
    return true;
}
