#include "common/ops/parts/brush.h"

#include "common/ops/parts/falloff.h"
#include "common/terrain/samples.h"

#include <math.h>

// These bound the memory that one dab takes, and the time for which one step holds the world.
#define MAX_DAB_SAMPLES (INT64_C(4097) * 4097)
#define MAX_STEP_SAMPLES (INT64_C(1) << 29)

Rect brush_dab_area(const Brush *brush, const Point *dab, const Grid *grid) {
    return grid_samples_within(grid, dab->x - brush->outer, dab->y - brush->outer,
                               dab->x + brush->outer, dab->y + brush->outer);
}

Rect brush_area(const Brush *brush, const Grid *grid) {
    Rect area = {0};
    for (int i = 0; i < brush->at.count; i++) {
        area = rect_union(area, brush_dab_area(brush, &brush->at.items[i], grid));
    }
    return area;
}

bool brush_check(const void *args, const Grid *grid, Error *error) {
    const Brush *brush = args;
    if (brush->inner > brush->outer) {
        return fail(error, ERROR_INVALID, "'inner' (%g m) must not exceed 'outer' (%g m)",
                    brush->inner, brush->outer);
    }
    int64_t total = 0;
    for (int i = 0; i < brush->at.count; i++) {
        int64_t samples = rect_area(brush_dab_area(brush, &brush->at.items[i], grid));
        if (samples > MAX_DAB_SAMPLES) {
            return fail(error, ERROR_INVALID,
                        "'outer' (%g m) is too large: a dab covers at most 4097x4097 samples",
                        brush->outer);
        }
        total += samples;
    }
    if (total > MAX_STEP_SAMPLES) {
        return fail(error, ERROR_INVALID,
                    "'at' has too many dabs of this size for one step: split it into several");
    }
    return true;
}

Footprint brush_footprint(const void *args, const Grid *grid) {
    return (Footprint){.writes = region_of_samples(LAYER_HEIGHT, brush_area(args, grid))};
}

VECTORISED static void weigh(const Dab *dab, int x, int y, int count, float *weights) {
    Falloff falloff = falloff_between(dab->brush->inner, dab->brush->outer);
    double cell = dab->grid->cell_x;
    double centre = dab->centre.x;
    float south = (float)(y * dab->grid->cell_y - dab->centre.y);
    float pressure = (float)dab->centre.z;
    for (int i = 0; i < count; i++) {
        float east = (float)((x + i) * cell - centre);
        weights[i] = sqrtf(east * east + south * south);
    }
    // Apart, so that neither loop is one long chain of waiting.
    for (int i = 0; i < count; i++) {
        weights[i] = falloff_weight(falloff, weights[i]) * pressure;
    }
}

void brush_weigh(const Dab *dab, int x, int y, int count, float *weights) {
    weigh(dab, x, y, count, weights);
}

typedef struct {
    const Dab *dab;
    BrushEffect *effect;
    const void *context;
} Touch;

// Leaves out the ends of a run that are well clear of the dab's circle, eight samples at a time.
static void trim_to_circle(const Dab *dab, BrushRun *run) {
    const int lanes = 8;
    double south = run->y * dab->grid->cell_y - dab->centre.y;
    double square = 1.001 * dab->brush->outer * dab->brush->outer - south * south;
    double half_chord = sqrt(square > 0 ? square : 0);
    double per_metre = 1 / dab->grid->cell_x;
    int first = (int)clamp((dab->centre.x - half_chord) * per_metre - run->x, 0, run->count);
    int end = (int)clamp((dab->centre.x + half_chord) * per_metre - run->x + 2, 0, run->count);
    first = first == run->count ? first : first / lanes * lanes;
    run->count = int_min((end + lanes - 1) / lanes * lanes, run->count) - first;
    run->x += first;
    run->heights += first;
}

static void edit_run(void *context, int x, int y, int count, int32_t *heights) {
    const Touch *touch = context;
    float weights[TILE_SIDE];
    BrushRun run = {.x = x, .y = y, .count = count, .weights = weights, .heights = heights};
    trim_to_circle(touch->dab, &run);
    if (run.count > 0) {
        weigh(touch->dab, run.x, y, run.count, weights);
        touch->effect(touch->context, &run);
    }
}

bool brush_dab(const Dab *dab, Terrain *terrain, BrushEffect *effect, const void *context,
               Error *error) {
    Touch touch = {.dab = dab, .effect = effect, .context = context};
    return terrain_edit_in_parallel(terrain, LAYER_HEIGHT, dab->area, edit_run, &touch, NULL,
                                    error);
}

bool brush_each_dab(const Brush *brush, Terrain *terrain, DabAction *action, const void *context,
                    Progress *progress, Error *error) {
    Dab dab = {.brush = brush, .grid = terrain_grid(terrain)};
    for (int i = 0; i < brush->at.count; i++) {
        dab.centre = brush->at.items[i];
        dab.area = brush_dab_area(brush, &dab.centre, dab.grid);
        if (!progress_report(progress, (double)i / brush->at.count, error) ||
            (!rect_is_empty(dab.area) && !action(context, &dab, terrain, error))) {
            return false;
        }
    }
    return true;
}

typedef struct {
    BrushEffect *effect;
    const void *context;
} Stroke;

static bool stroke_dab(const void *context, const Dab *dab, Terrain *terrain, Error *error) {
    const Stroke *stroke = context;
    return brush_dab(dab, terrain, stroke->effect, stroke->context, error);
}

bool brush_stroke(const Brush *brush, Terrain *terrain, BrushEffect *effect, const void *context,
                  Progress *progress, Error *error) {
    Stroke stroke = {.effect = effect, .context = context};
    return brush_each_dab(brush, terrain, stroke_dab, &stroke, progress, error);
}
