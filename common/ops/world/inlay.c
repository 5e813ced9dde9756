#include "common/ops/world/inlay.h"

#include "common/base/memory.h"
#include "common/ops/parts/stamp_image.h"
#include "common/terrain/samples.h"

#include <math.h>

// Of the shorter side.
#define USUAL_FEATHER 0.05

typedef struct {
    InlayBlend blend;
    char heights[PARAM_TEXT_SIZE];
    int64_t column, row;
    int size[2];
    int32_t *samples; // once fetched
} Inlay;

const Param inlay_blend_params[] = {INLAY_BLEND_PARAMS, {0}};

static const Param params[] = {
    {PARAM(Inlay, heights, PARAM_TEXT), .required = true,
     .help = "The hash of heights that the world keeps, from `knoll import --into`"},
    {PARAM(Inlay, column, PARAM_INTEGER), .max = GRID_MAX_SIDE,
     .help = "Of the sample where their north-west corner goes"},
    {PARAM(Inlay, row, PARAM_INTEGER), .max = GRID_MAX_SIDE, .help = "Of the same sample"},
    {PARAM(Inlay, size, PARAM_SIZE), .min = GRID_MIN_SIDE, .max = GRID_MAX_SIDE, .required = true,
     .help = "Their samples, across and down"},
    INLAY_BLEND_PARAMS,
    {0},
};

static Rect area_of(const Inlay *inlay) {
    return rect_moved((Rect){0, 0, inlay->size[0], inlay->size[1]}, (int)inlay->column,
                      (int)inlay->row);
}

static bool check(const void *args, const Grid *grid, Error *error) {
    const Inlay *inlay = args;
    Rect area = area_of(inlay);
    if (!stamp_is_hash(inlay->heights)) {
        return fail(error, ERROR_INVALID, "'heights' must be a hash of %d hex digits",
                    STAMP_HASH_LENGTH);
    }
    if (area.x1 > grid->width || area.y1 > grid->height || rect_area(area) > INLAY_MAX_SAMPLES) {
        return fail(error, ERROR_INVALID,
                    "'column', 'row' and 'size' must give at most %d samples, all in the world",
                    INLAY_MAX_SAMPLES);
    }
    return op_check_height("offset", inlay->blend.offset, grid, error);
}

static Footprint footprint(const void *args, const Grid *grid) {
    (void)grid;
    return (Footprint){.writes = region_of_samples(LAYER_HEIGHT, area_of(args))};
}

static void release(void *args) {
    Inlay *inlay = args;
    free(inlay->samples);
    inlay->samples = NULL;
}

static bool fetch(void *args, Library *library, Error *error) {
    Inlay *inlay = args;
    release(inlay);
    inlay->samples = memory_resize(NULL, rect_area(area_of(inlay)), sizeof *inlay->samples);
    return library->patch(library, inlay->heights, inlay->size, inlay->samples, error);
}

typedef struct {
    const Grid *grid;
    Rect area;
    const int32_t *samples;
    float *depths;  // metres from the nearest place where the ground is left alone
    double feather; // metres
    double offset;  // steps
} Blend;

// Past the world's edge there is no ground to blend with.
static float depth_at(const Blend *blend, int x, int y) {
    Rect area = blend->area;
    if (rect_holds(area, x, y)) {
        return blend->depths[rect_index(area, x, y)];
    }
    return x >= 0 && x < blend->grid->width && y >= 0 && y < blend->grid->height ? 0 : INFINITY;
}

// One of the two sweeps of a chamfer distance: `way` is 1 from the north-west, or -1 back.
static void sweep_row(const Blend *blend, int y, int way) {
    float east = (float)blend->grid->cell_x;
    float south = (float)blend->grid->cell_y;
    float diagonal = sqrtf(east * east + south * south);
    Rect area = blend->area;
    for (int x = way > 0 ? area.x0 : area.x1 - 1; x >= area.x0 && x < area.x1; x += way) {
        float straight =
            lesser(depth_at(blend, x - way, y) + east, depth_at(blend, x, y - way) + south);
        float slanted =
            lesser(depth_at(blend, x - 1, y - way), depth_at(blend, x + 1, y - way)) + diagonal;
        float *depth = &blend->depths[rect_index(area, x, y)];
        *depth = lesser(*depth, lesser(straight, slanted));
    }
}

static bool measure_depths(const Blend *blend, Progress *progress, Error *error) {
    for (int64_t i = 0; i < rect_area(blend->area); i++) {
        blend->depths[i] = blend->samples[i] == SAMPLE_VOID ? 0 : INFINITY;
    }
    int rows = rect_height(blend->area);
    for (int i = 0; i < 2 * rows; i++) {
        bool is_back = i >= rows;
        sweep_row(blend, blend->area.y0 + (is_back ? 2 * rows - 1 - i : i), is_back ? -1 : 1);
        if (!progress_report(progress, i / (2.0 * rows), error)) {
            return false;
        }
    }
    return true;
}

static void blend_run(void *context, int x, int y, int count, int32_t *ground) {
    const Blend *blend = context;
    const int32_t *samples = blend->samples + rect_index(blend->area, x, y);
    const float *depths = blend->depths + rect_index(blend->area, x, y);
    for (int i = 0; i < count; i++) {
        if (samples[i] != SAMPLE_VOID && ground[i] != SAMPLE_VOID) {
            double t = depths[i] < blend->feather ? depths[i] / blend->feather : 1;
            double gap = samples[i] + blend->offset - ground[i];
            ground[i] = sample_from_steps(ground[i] + smooth_step(t) * gap);
        }
    }
}

static double feather_of(const Inlay *inlay, const Grid *grid) {
    double across = (inlay->size[0] - 1) * grid->cell_x;
    double down = (inlay->size[1] - 1) * grid->cell_y;
    return isnan(inlay->blend.feather) ? USUAL_FEATHER * (across < down ? across : down)
                                       : inlay->blend.feather;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Inlay *inlay = args;
    const Grid *grid = terrain_grid(terrain);
    Blend blend = {
        .grid = grid,
        .area = area_of(inlay),
        .samples = inlay->samples,
        .depths = memory_resize(NULL, rect_area(area_of(inlay)), sizeof(float)),
        .feather = feather_of(inlay, grid),
        .offset = inlay->blend.offset * grid_steps_per_metre(grid),
    };
    bool done =
        measure_depths(&blend, progress, error) &&
        terrain_edit_in_parallel(terrain, LAYER_HEIGHT, blend.area, blend_run, &blend, NULL, error);
    free(blend.depths);
    return done;
}

const OpType op_inlay = {
    .name = "inlay",
    .version = 1,
    .summary = "Lays a file's true heights into the ground",
    .params = params,
    .args_size = sizeof(Inlay),
    .check = check,
    .footprint = footprint,
    .kernel = kernel,
    .fetch = fetch,
    .release = release,
};
