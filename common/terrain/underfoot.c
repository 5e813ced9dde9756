#include "common/terrain/underfoot.h"

#include "common/terrain/samples.h"

// A wider area is sampled more sparsely.
enum {
    MOST_ACROSS = 16
};

static Rect area_around(const Grid *grid, double x, double y, double radius) {
    int column = (int)round_even(clamp(x / grid->cell_x, 0, grid->width - 1));
    int row = (int)round_even(clamp(y / grid->cell_y, 0, grid->height - 1));
    return rect_union((Rect){column, row, column + 1, row + 1},
                      grid_samples_within(grid, x - radius, y - radius, x + radius, y + radius));
}

static int level_for(Rect area) {
    int level = 0;
    while (int_max(rect_width(area), rect_height(area)) > MOST_ACROSS << level) {
        level++;
    }
    return level;
}

bool underfoot_at(const Terrain *terrain, double x, double y, double radius, Underfoot *underfoot,
                  Error *error) {
    Rect area = area_around(terrain_grid(terrain), x, y, radius);
    int level = level_for(area);
    area = samples_around_at_level(area, level);
    int32_t first[(MOST_ACROSS + 1) * (MOST_ACROSS + 1)];
    int32_t second[(MOST_ACROSS + 1) * (MOST_ACROSS + 1)];
    if (!terrain_read_level(terrain, LAYER_PAINT_A, level, area, first, error) ||
        !terrain_read_level(terrain, LAYER_PAINT_B, level, area, second, error)) {
        return false;
    }
    int count = (int)rect_area(area);
    int weights[MATERIAL_NATURAL + 1] = {[MATERIAL_NATURAL] = count * FULL_COVER};
    int packing = 0;
    for (int i = 0; i < count; i++) {
        for (Material material = 0; material < MATERIAL_NATURAL; material++) {
            int weight = weight_of(material, first[i], second[i]);
            weights[material] += weight;
            weights[MATERIAL_NATURAL] -= weight;
        }
        packing += packing_of(second[i]);
    }
    *underfoot = (Underfoot){.packing = (double)packing / (count * FULL_PACKING)};
    for (Material material = 0; material <= MATERIAL_NATURAL; material++) {
        underfoot->shares[material] = (double)weights[material] / (count * FULL_COVER);
        if (weights[material] > weights[underfoot->material]) {
            underfoot->material = material;
        }
    }
    return true;
}
