#include "client-vr/floor/sensing/layout.h"

#include "common/base/numeric.h"

const char *const corner_names[CORNER_COUNT] = {"nw", "ne", "sw", "se"};

const Param layout_params[] = {
    {PARAM(Layout, columns, PARAM_INTEGER), .min = 1, .max = LAYOUT_MOST_SIDE, .fallback = 6,
     .help = "Tiles from west to east."},
    {PARAM(Layout, rows, PARAM_INTEGER), .min = 1, .max = LAYOUT_MOST_SIDE, .fallback = 6,
     .help = "Tiles from north to south."},
    {PARAM(Layout, tile, PARAM_NUMBER), .unit = "m", .min = 0.15, .max = 1, .fallback = 0.305,
     .help = "The side of a tile."},
    {PARAM(Layout, inset, PARAM_NUMBER), .unit = "m", .min = 0, .max = 0.05, .fallback = 0,
     .help = "From a tile's edges to the middle of its sensors."},
    {0},
};

Layout layout_default(void) {
    Layout layout;
    params_reset(layout_params, &layout);
    return layout;
}

int layout_tile_count(const Layout *layout) {
    return (int)(layout->columns * layout->rows);
}

int layout_tile_at(const Layout *layout, FloorSpot spot) {
    double column = spot.x / layout->tile, row = spot.y / layout->tile;
    bool inside = column >= 0 && column < layout->columns && row >= 0 && row < layout->rows;
    return inside ? (int)row * (int)layout->columns + (int)column : -1;
}

FloorSpot layout_tile_centre(const Layout *layout, int tile) {
    int64_t column = tile % layout->columns, row = tile / layout->columns;
    return (FloorSpot){(column + 0.5) * layout->tile, (row + 0.5) * layout->tile};
}

double forces_on_tile(const Forces *forces, int tile) {
    const float *corners = forces->corners[tile];
    return (double)corners[0] + corners[1] + corners[2] + corners[3];
}

static double between_sensors(const Layout *layout) {
    return layout->tile - 2 * layout->inset;
}

FloorSpot forces_centre_of_pressure(const Forces *forces, const Layout *layout, int tile) {
    const float *corners = forces->corners[tile];
    double total = forces_on_tile(forces, tile);
    double east = (corners[1] + corners[3]) / total, south = (corners[2] + corners[3]) / total;
    FloorSpot centre = layout_tile_centre(layout, tile);
    return (FloorSpot){centre.x + (east - 0.5) * between_sensors(layout),
                       centre.y + (south - 0.5) * between_sensors(layout)};
}

void forces_add_load(Forces *forces, const Layout *layout, FloorSpot spot, double newtons) {
    int tile = layout_tile_at(layout, spot);
    if (tile < 0) {
        return;
    }
    FloorSpot centre = layout_tile_centre(layout, tile);
    double east = clamp(0.5 + (spot.x - centre.x) / between_sensors(layout), 0, 1);
    double south = clamp(0.5 + (spot.y - centre.y) / between_sensors(layout), 0, 1);
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        double share = (corner & 1 ? east : 1 - east) * (corner & 2 ? south : 1 - south);
        float *force = &forces->corners[tile][corner];
        *force = (float)clamp(*force + share * newtons, 0, CORNER_MOST_FORCE);
    }
}
