#include "common/ops/brushes/mountain.h"

#include "common/base/angle.h"
#include "common/base/noise.h"
#include "common/ops/brushes/ridges.h"
#include "common/ops/parts/brush.h"
#include "common/terrain/samples.h"

#include <math.h>

// The rest of these lengths are shares of the radius.
#define FADE_FROM 0.7 // where the foothills begin to fade into the ground
#define APRON 0.22    // how far below the ridges' tent the foot flares out
#define LARGEST_CRAG 0.2
#define SMALLEST_CRAG 0.008

static const Param params[] = {
    {PARAM(Mountain, at, PARAM_PAIR), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .required = true, .help = "Where the summit is"},
    {PARAM(Mountain, height, PARAM_NUMBER), .unit = "m", .min = 0, .max = MAX_HEIGHT,
     .required = true, .help = "Of the summit, above the ground that is there"},
    {PARAM(Mountain, radius, PARAM_NUMBER), .unit = "m", .min = GRID_MIN_CELL,
     .max = BRUSH_MAX_RADIUS, .required = true, .help = "From the summit to the farthest foot"},
    {PARAM(Mountain, stretch, PARAM_NUMBER), .min = 1, .max = 4, .fallback = 1,
     .help = "How many times longer it is than wide"},
    {PARAM(Mountain, heading, PARAM_NUMBER), .unit = "degrees", .min = -360, .max = 360,
     .help = "The way that it is longest"},
    {PARAM(Mountain, ruggedness, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 0.7,
     .help = "From a rounded hill to sharp ridges and crags"},
    {PARAM(Mountain, seed, PARAM_INTEGER), .min = 0, .max = MAX_SEED, .fallback = 1,
     .help = "Another seed gives other ridges"},
    {0},
};

static Rect area_of(const Mountain *mountain, const Grid *grid) {
    const double *at = mountain->at;
    double radius = mountain->radius;
    return grid_samples_within(grid, at[0] - radius, at[1] - radius, at[0] + radius,
                               at[1] + radius);
}

static Footprint footprint(const void *args, const Grid *grid) {
    return (Footprint){.writes = region_of_samples(LAYER_HEIGHT, area_of(args, grid))};
}

typedef struct {
    const Mountain *mountain;
    const Grid *grid;
    uint64_t seed;
    double sine, cosine;  // of the heading
    double smallest_crag; // none is finer than the grid can show
    Ridges ridges;
} Massif;

// In the ridges' own frame, where the foot is the unit circle.
static Point place_of(const Massif *massif, int column, int row) {
    const Mountain *mountain = massif->mountain;
    double east = (column * massif->grid->cell_x - mountain->at[0]) / mountain->radius;
    double south = (row * massif->grid->cell_y - mountain->at[1]) / mountain->radius;
    return (Point){.x = (east * massif->cosine + south * massif->sine) * mountain->stretch,
                   .y = south * massif->cosine - east * massif->sine};
}

// Creased noise, about 0: its sharp lines become ribs, with gullies between them.
static double crags_at(const Massif *massif, Point place) {
    double sum = 0;
    double size = LARGEST_CRAG;
    for (uint64_t octave = 2; size >= massif->smallest_crag; octave++) {
        sum +=
            size * (0.25 - fabs(noise_at(massif->seed + octave, place.x / size, place.y / size)));
        size *= 0.47;
    }
    return sum;
}

// As a share of the summit's height.
static double rise_at(const Massif *massif, Point place, double tent) {
    double distance = sqrt(place.x * place.x + place.y * place.y);
    if (distance >= 1) {
        return 0;
    }
    double ruggedness = massif->mountain->ruggedness;
    double flared = fmax(tent + APRON, 0) / (1 + APRON);
    double ridged = flared * (0.12 + 0.88 * flared);
    double rounded = smooth_step(1 - distance);
    double rise = rounded + (ridged - rounded) * sqrt(ruggedness);
    // The summit itself is left at the height that was asked for.
    double roughness = ruggedness * sqrt(rise) * (1 - rise * rise * rise * rise);
    rise += 0.55 * roughness * crags_at(massif, place);
    return clamp(rise, 0, 1) * smooth_step((1 - distance) / (1 - FADE_FROM));
}

static void mountain_run(void *context, int column, int row, int count, int32_t *heights) {
    const Massif *massif = context;
    float x[TILE_SIDE] = {0};
    float y[TILE_SIDE] = {0};
    float tent[TILE_SIDE];
    for (int i = 0; i < count; i++) {
        // Bending the plane makes straight ridges wind.
        Point place = place_of(massif, column + i, row);
        double bend = 0.06 * fmin(4 * (fabs(place.x) + fabs(place.y)), 1);
        x[i] = (float)(place.x + bend * noise_at(massif->seed, 5 * place.x, 5 * place.y));
        y[i] = (float)(place.y + bend * noise_at(massif->seed + 1, 5 * place.x, 5 * place.y));
    }
    ridges_drape(&massif->ridges, x, y, count, tent);
    double steps = massif->mountain->height * grid_steps_per_metre(massif->grid);
    for (int i = 0; i < count; i++) {
        double rise = rise_at(massif, place_of(massif, column + i, row), tent[i]);
        heights[i] = height_moved(heights[i], steps * rise);
    }
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Mountain *mountain = args;
    const Grid *grid = terrain_grid(terrain);
    Massif massif = {
        .mountain = mountain,
        .grid = grid,
        .seed = mix64((uint64_t)mountain->seed),
        .sine = sine_of_degrees(mountain->heading),
        .cosine = cosine_of_degrees(mountain->heading),
        .smallest_crag = fmax(SMALLEST_CRAG, 2.5 * grid_larger_cell(grid) / mountain->radius),
    };
    ridges_grow(&massif.ridges, (uint64_t)mountain->seed);
    return terrain_edit_in_parallel(terrain, LAYER_HEIGHT, area_of(mountain, grid), mountain_run,
                                    &massif, progress, error);
}

const OpType op_mountain = {
    .name = "mountain",
    .version = 1,
    .summary = "Raises a mountain, with ridges and gullies",
    .params = params,
    .args_size = sizeof(Mountain),
    .footprint = footprint,
    .kernel = kernel,
};
