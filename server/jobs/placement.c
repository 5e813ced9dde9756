#include "server/jobs/placement.h"

#include "common/ops/world/inlay.h"
#include "server/formats/geo/crs.h"
#include "server/jobs/warp.h"

#include <math.h>
#include <string.h>

// Of a cell: a sample this near the file's edge lies on it.
#define SLACK 1e-6

const Param placement_params[] = {PLACEMENT_PARAM, {0}};

// Along one axis, counted in the world's samples.
typedef struct {
    double first; // where the file's first sample lies
    double cell;  // from one of the file's samples to the next
} Stretch;

typedef struct {
    PlacedBy by;
    Rect area;
    Axis across, down; // where the area's samples lie in the file, unless it is reprojected
} Fit;

static Axis cover(Stretch stretch, int file_count, int world_count, int *first, int *end) {
    double last = stretch.first + (file_count - 1) * stretch.cell;
    *first = (int)clamp(ceil(stretch.first - SLACK), 0, world_count);
    *end = (int)clamp(floor(last + SLACK) + 1, 0, world_count);
    return (Axis){.from = file_count,
                  .to = *end - *first,
                  .start = (*first - stretch.first) / stretch.cell,
                  .step = 1 / stretch.cell};
}

static Fit fit_stretches(PlacedBy by, const Grid *file, const Grid *world, Stretch across,
                         Stretch down) {
    Fit fit = {.by = by};
    fit.across = cover(across, file->width, world->width, &fit.area.x0, &fit.area.x1);
    fit.down = cover(down, file->height, world->height, &fit.area.y0, &fit.area.y1);
    return fit;
}

static bool holds_a_cell(Rect area) {
    return rect_width(area) >= GRID_MIN_SIDE && rect_height(area) >= GRID_MIN_SIDE;
}

static bool share_a_system(const Georeference *a, const Georeference *b) {
    return a->known && b->known && a->epsg == b->epsg &&
           strcmp(a->definition, b->definition) == 0 && a->dx / b->dx > 0 && a->dy / b->dy > 0;
}

static Fit fit_by_coordinates(const Grid *file, const Grid *world) {
    const Georeference *ours = &world->place;
    const Georeference *its = &file->place;
    return fit_stretches(PLACED_BY_COORDINATES, file, world,
                         (Stretch){(its->x - ours->x) / ours->dx, its->dx / ours->dx},
                         (Stretch){(its->y - ours->y) / ours->dy, its->dy / ours->dy});
}

// With no centre given, it starts on a sample, so that equal cells are taken sample for sample.
static Stretch centred(double centre, int file_count, double file_cell, int world_count,
                       double world_cell) {
    double cell = file_cell / world_cell;
    double half = (file_count - 1) * cell / 2;
    double middle = (world_count - 1) / 2.0;
    return (Stretch){isnan(centre) ? floor(middle - half + SLACK) : centre / world_cell - half,
                     cell};
}

static Fit fit_centred(const Grid *file, const Grid *world, const double at[2]) {
    return fit_stretches(isnan(at[0]) ? PLACED_IN_MIDDLE : PLACED_AS_ASKED, file, world,
                         centred(at[0], file->width, file->cell_x, world->width, world->cell_x),
                         centred(at[1], file->height, file->cell_y, world->height, world->cell_y));
}

static bool choose(const Grid *file, const Grid *world, const double at[2], Fit *fit,
                   Error *error) {
    if (isnan(at[0]) && share_a_system(&file->place, &world->place)) {
        *fit = fit_by_coordinates(file, world);
        // Coordinates in no named system that do not meet were never meant to.
        if (holds_a_cell(fit->area) || grid_is_on_earth(world)) {
            return true;
        }
    } else if (isnan(at[0]) && grid_is_on_earth(file) && grid_is_on_earth(world)) {
        *fit = (Fit){.by = PLACED_BY_REPROJECTION};
        return warp_find_area(file, world, &fit->area, error);
    }
    *fit = fit_centred(file, world, at);
    return true;
}

static bool refuse_as_missing(const Grid *file, PlacedBy by, Error *error) {
    if (by == PLACED_BY_COORDINATES || by == PLACED_BY_REPROJECTION) {
        return fail(error, ERROR_INVALID,
                    "by its coordinates the file has no ground in this world; --at X,Y puts its "
                    "centre somewhere else");
    }
    return fail(error, ERROR_INVALID,
                "the file, %g by %g m, has no ground on this world's cells: check --at and --cell",
                (file->width - 1) * file->cell_x, (file->height - 1) * file->cell_y);
}

static bool make_patch(const Terrain *file, const Grid *world, const Fit *fit, Terrain **patch,
                       Progress *progress, Error *error) {
    Grid grid;
    if (!grid_init(&grid, rect_width(fit->area), rect_height(fit->area), world->cell_x,
                   world->cell_y, error)) {
        return false;
    }
    if (fit->by == PLACED_BY_REPROJECTION) {
        *patch = terrain_new(&grid);
        return warp_onto(file, world, fit->area, *patch, progress, error);
    }
    *patch = terrain_resample_onto(file, fit->across, fit->down, &grid, progress, error);
    return *patch != NULL;
}

bool placement_make(const Terrain *file, const Grid *world, const PlacementOptions *options,
                    Placement *placement, Progress *progress, Error *error) {
    *placement = (Placement){0};
    Fit fit;
    if (!choose(terrain_grid(file), world, options->at, &fit, error)) {
        return false;
    }
    if (!holds_a_cell(fit.area)) {
        return refuse_as_missing(terrain_grid(file), fit.by, error);
    }
    if (rect_area(fit.area) > INLAY_MAX_SAMPLES) {
        return fail(error, ERROR_TOO_LARGE,
                    "the file covers %dx%d of the world's samples, and one edit takes at most %d: "
                    "take a part at a time with --crop",
                    rect_width(fit.area), rect_height(fit.area), INLAY_MAX_SAMPLES);
    }
    *placement = (Placement){.by = fit.by, .area = fit.area};
    return make_patch(file, world, &fit, &placement->patch, progress, error) &&
           (!isnan(terrain_height_stats(placement->patch).min) ||
            refuse_as_missing(terrain_grid(file), fit.by, error));
}
