#include "client-vr/floor/world/fine_layer.h"

#include "common/base/memory.h"
#include "common/ops/underfoot/refill.h"
#include "common/terrain/samples.h"

#include <math.h>

// Metres.
#define CELL 0.0036
#define MARGIN 0.05

enum {
    MOST_CELLS = 2000,
    PACKING_BITS = 24, // lie above this in LAYER_PAINT_B
};

FineLayer fine_layer_new(const Floor *shape, Material material) {
    double width = (double)shape->columns * shape->tile + 2 * MARGIN;
    double height = (double)shape->rows * shape->tile + 2 * MARGIN;
    double cell = fmax(CELL, fmax(width, height) / MOST_CELLS);
    Grid grid;
    Error unused; // the sizes are within its limits
    grid_init(&grid, (int)(width / cell) + 2, (int)(height / cell) + 2, cell, cell, &unused);
    FineLayer layer = {.floor = floor_default(&grid), .terrain = terrain_new(&grid)};
    layer.floor.columns = shape->columns;
    layer.floor.rows = shape->rows;
    layer.floor.tile = shape->tile;
    material = material == MATERIAL_NATURAL ? MATERIAL_GRASS : material;
    terrain_fill(layer.terrain, material_layer(material),
                 (int32_t)((uint32_t)FULL_COVER << material_shift(material)));
    return layer;
}

void fine_layer_free(FineLayer *layer) {
    terrain_free(layer->terrain);
    layer->terrain = NULL;
}

typedef struct {
    const FineLayer *layer;
    const Floor *floor;
    const Grid *grid; // of the tract
    Rect area;
    const Cover *covers;
    Layer paint;
} Source;

// In the tract's samples.
static Point place_of(const Source *source, int x, int y) {
    const Floor *own = &source->layer->floor;
    double cell = terrain_grid(source->layer->terrain)->cell_x;
    Point at = floor_to_world(source->floor, x * cell - own->x, y * cell - own->y);
    return (Point){.x = at.x / source->grid->cell_x, .y = at.y / source->grid->cell_y};
}

// Each weight is rounded down, so that together they never pass FULL_COVER.
static uint32_t paint_at(const Source *source, double x, double y) {
    Rect area = source->area;
    x = clamp(x, area.x0, area.x1 - 1);
    y = clamp(y, area.y0, area.y1 - 1);
    const Cover *corner = &source->covers[rect_index(area, (int)x, (int)y)];
    int east = (int)x + 1 < area.x1;
    int south = (int)y + 1 < area.y1 ? rect_width(area) : 0;
    int across = (int)(256 * (x - (int)x));
    int down = (int)(256 * (y - (int)y));
    uint32_t paint = 0;
    for (Material m = 0; m < MATERIAL_NATURAL; m++) {
        if (material_layer(m) == source->paint) {
            int upper = corner[0].weights[m] * (256 - across) + corner[east].weights[m] * across;
            int lower = corner[south].weights[m] * (256 - across) +
                        corner[south + east].weights[m] * across;
            paint |= (uint32_t)(upper * (256 - down) + lower * down) >> 16 << material_shift(m);
        }
    }
    return paint;
}

static void paint_run(void *context, int x, int y, int count, int32_t *samples) {
    const Source *source = context;
    Point first = place_of(source, x, y);
    Point next = place_of(source, x + 1, y);
    uint32_t kept = source->paint == LAYER_PAINT_B ? UINT32_MAX << PACKING_BITS : 0;
    for (int i = 0; i < count; i++) {
        uint32_t paint =
            paint_at(source, first.x + i * (next.x - first.x), first.y + i * (next.y - first.y));
        samples[i] = (int32_t)(((uint32_t)samples[i] & kept) | paint);
    }
}

// As deep all over as it is at the floor's centre.
static void flood(FineLayer *layer, const Tract *tract, const Floor *floor) {
    const Grid *grid = terrain_grid(tract->terrain);
    int x = (int)clamp(round(floor->x / grid->cell_x), tract->area.x0, tract->area.x1 - 1);
    int y = (int)clamp(round(floor->y / grid->cell_y), tract->area.y0, tract->area.y1 - 1);
    int32_t bed = SAMPLE_VOID;
    Error unused;
    terrain_read_one(tract->terrain, LAYER_HEIGHT, x, y, &bed, &unused);
    double depth = (tract->palette.water - grid_metres(grid, bed)) / floor->scale;
    bool is_wet = bed != SAMPLE_VOID && depth > 0;
    terrain_set_setting(layer->terrain, SETTING_WATER,
                        is_wet ? grid_sample(terrain_grid(layer->terrain), depth) : SAMPLE_VOID);
}

void fine_layer_cover(FineLayer *layer, const Tract *tract, const Floor *floor) {
    Cover *covers = covers_read(tract->terrain, &tract->palette, tract->area);
    Source source = {layer,       floor,  terrain_grid(tract->terrain),
                     tract->area, covers, LAYER_PAINT_A};
    Rect all = grid_area(terrain_grid(layer->terrain));
    Error unused; // its tiles are all in memory
    for (; source.paint <= LAYER_PAINT_B; source.paint++) {
        terrain_edit(layer->terrain, source.paint, all, paint_run, &source, &unused);
    }
    free(covers);
    flood(layer, tract, floor);
}

void fine_layer_refill(FineLayer *layer, double share) {
    Refill refill = floor_refill(&layer->floor, share);
    Error unused; // level ground is far from any bound
    op_apply(&(Op){share < 1 ? &op_refill : &op_wipe, &refill}, &layer->terrain, NULL, &unused);
}
