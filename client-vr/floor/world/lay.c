#include "client-vr/floor/world/lay.h"

#include "common/look/cover.h"
#include "common/terrain/underfoot.h"

#include <math.h>

// Real metres. It is about half a sole's width, so that a foot in an old print feels that alone.
#define REACH 0.04

// How the editor would share out the natural ground here, were there no paint.
static Cover nature_at(const Lay *lay, Spot spot, Point at) {
    if (!lay->palette.grain) {
        return (Cover){.weights = {[MATERIAL_GRASS] = FULL_COVER}};
    }
    for (Material material = 0; material < MATERIAL_NATURAL; material++) {
        spot.paint[material] = 0;
    }
    return cover_of(&lay->palette, &spot, at.x, at.y);
}

static double water_over(const Lay *lay, const Spot *spot) {
    int32_t level = terrain_setting(lay->terrain, SETTING_WATER);
    if (level == SAMPLE_VOID || spot->is_void) {
        return 0;
    }
    double depth = grid_metres(terrain_grid(lay->terrain), level) - spot->height;
    return fmax(depth / lay->floor.scale, 0);
}

Footing lay_footing(const Lay *lay, double east, double south) {
    const Grid *grid = terrain_grid(lay->terrain);
    Point at = floor_to_world(&lay->floor, east, south);
    at.x = clamp(at.x, 0, (grid->width - 1) * grid->cell_x);
    at.y = clamp(at.y, 0, (grid->height - 1) * grid->cell_y);
    int x = (int)round(at.x / grid->cell_x);
    int y = (int)round(at.y / grid->cell_y);
    Underfoot under = {0};
    Spot spot = {0};
    Error unused; // a client's tiles are all in memory
    underfoot_at(lay->terrain, at.x, at.y, REACH * lay->floor.scale, &under, &unused);
    spots_read(lay->terrain, (Rect){x, y, x + 1, y + 1}, &spot, &unused);

    Cover nature = nature_at(lay, spot, at);
    Footing footing = {.packing = under.packing, .water = water_over(lay, &spot)};
    for (Material material = 0; material < MATERIAL_NATURAL; material++) {
        double weight = FULL_COVER * under.shares[material] +
                        nature.weights[material] * under.shares[MATERIAL_NATURAL];
        footing.weights[material] = (uint8_t)clamp(weight + 1e-6, 0, FULL_COVER);
        if (footing.weights[material] > footing.weights[footing.material]) {
            footing.material = material;
        }
    }
    return footing;
}
