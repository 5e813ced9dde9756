#include "common/ops/parts/brush.h"

#include <math.h>

// Of the spacing: what keeps a sheer riser from dividing by zero.
#define THINNEST_RISER 1e-9

typedef struct {
    Brush brush;
    double spacing, sharpness, offset, strength;
} Terrace;

static const Param params[] = {
    BRUSH_PARAMS,
    {PARAM(Terrace, spacing, PARAM_NUMBER), .unit = "m", .min = 0.001, .max = MAX_HEIGHT,
     .required = true, .help = "Height from one terrace to the next"},
    {PARAM(Terrace, sharpness, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 0.6,
     .help = "Share of each step that is level; 1 leaves sheer walls"},
    {PARAM(Terrace, offset, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .help = "Height of any one terrace"},
    {PARAM(Terrace, strength, PARAM_NUMBER), .min = 0, .max = 1, .fallback = 1,
     .help = "Share of the way that each dab goes"},
    {0},
};

// Heights are in steps.
typedef struct {
    double spacing, offset;
    double steepening; // of the risers
    double strength;
} Stairs;

static inline double terraced(Stairs stairs, double height) {
    double position = (height - stairs.offset) / stairs.spacing;
    double below = round_even(position - 0.5);
    double climbed = smooth_step((position - below - 0.5) * stairs.steepening + 0.5);
    return stairs.offset + (below + climbed) * stairs.spacing;
}

VECTORISED static void terrace_run(const void *context, const BrushRun *run) {
    Stairs stairs = *(const Stairs *)context;
    for (int i = 0, count = run->count; i < count; i++) {
        int32_t height = run->heights[i];
        double share = run->weights[i] * stairs.strength;
        run->heights[i] = height_moved(height, share * (terraced(stairs, height) - height));
    }
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Terrace *terrace = args;
    double steps_per_metre = grid_steps_per_metre(terrain_grid(terrain));
    Stairs stairs = {
        .spacing = terrace->spacing * steps_per_metre,
        .offset = terrace->offset * steps_per_metre,
        .steepening = 1 / fmax(1 - terrace->sharpness, THINNEST_RISER),
        .strength = terrace->strength,
    };
    return brush_stroke(&terrace->brush, terrain, terrace_run, &stairs, progress, error);
}

const OpType op_terrace = {
    .name = "terrace",
    .version = 1,
    .summary = "Cuts slopes into level steps",
    .params = params,
    .args_size = sizeof(Terrace),
    .check = brush_check,
    .footprint = brush_footprint,
    .kernel = kernel,
};
