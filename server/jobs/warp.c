#include "server/jobs/warp.h"

#include "common/base/memory.h"
#include "common/terrain/bands.h"
#include "common/terrain/resample.h"
#include "common/terrain/samples.h"
#include "server/formats/geo/crs.h"

#include <math.h>

enum {
    EDGE_POINTS = 64, // that stand for each edge of an area
    SPAN = 16,        // samples of a row between two exact conversions; the rest are interpolated
    MARGIN = 3,       // samples, for the filter and for an edge that bulges between its points
    LEAST_STAGE_SIDE = 256,
};

// From the samples of one grid to those of another.
typedef struct {
    const Grid *from, *to;
    LonLat *from_earth, *to_earth;
} Mapping;

// A column and a row. Both are NAN where a coordinate system does not reach.
typedef struct {
    double x, y;
} Spot;

// Close it even if this fails.
static bool mapping_open(Mapping *mapping, const Grid *from, const Grid *to, Error *error) {
    *mapping = (Mapping){.from = from, .to = to, .from_earth = lonlat_new(from, error)};
    mapping->to_earth = mapping->from_earth ? lonlat_new(to, error) : NULL;
    return mapping->to_earth != NULL;
}

static void mapping_close(Mapping *mapping) {
    lonlat_free(mapping->from_earth);
    lonlat_free(mapping->to_earth);
}

static Mapping reversed(const Mapping *mapping) {
    return (Mapping){mapping->to, mapping->from, mapping->to_earth, mapping->from_earth};
}

static Spot map(const Mapping *mapping, double x, double y) {
    double metres[2] = {x * mapping->from->cell_x, y * mapping->from->cell_y};
    double degrees[2];
    Error error;
    if (!lonlat_from_world(mapping->from_earth, metres, degrees, &error) ||
        !lonlat_to_world(mapping->to_earth, degrees, metres, &error)) {
        return (Spot){NAN, NAN};
    }
    return (Spot){metres[0] / mapping->to->cell_x, metres[1] / mapping->to->cell_y};
}

static bool is_within(Spot spot, const Grid *grid) {
    return spot.x >= 0 && spot.x <= grid->width - 1 && spot.y >= 0 && spot.y <= grid->height - 1;
}

// Where the edge of an area goes.
typedef struct {
    Rect box; // round it, as far as it is on the grid
    bool is_all_within;
} Outline;

static Outline map_outline(const Mapping *mapping, Rect area) {
    Spot low = {INFINITY, INFINITY};
    Spot high = {-INFINITY, -INFINITY};
    bool is_all_within = true;
    for (int i = 0; i < 4 * (EDGE_POINTS + 1); i++) {
        int point = i / 4;
        double along = (double)point / EDGE_POINTS;
        double east = i & 2 ? along : i & 1;
        double south = i & 2 ? i & 1 : along;
        Spot spot = map(mapping, area.x0 + east * (rect_width(area) - 1),
                        area.y0 + south * (rect_height(area) - 1));
        is_all_within = is_all_within && is_within(spot, mapping->to);
        low = (Spot){fmin(low.x, spot.x), fmin(low.y, spot.y)};
        high = (Spot){fmax(high.x, spot.x), fmax(high.y, spot.y)};
    }
    int width = mapping->to->width;
    int height = mapping->to->height;
    Rect box = {(int)clamp(floor(low.x), 0, width), (int)clamp(floor(low.y), 0, height),
                (int)clamp(ceil(high.x) + 1, 0, width), (int)clamp(ceil(high.y) + 1, 0, height)};
    return (Outline){box, is_all_within};
}

bool warp_find_area(const Grid *file, const Grid *world, Rect *area, Error *error) {
    Mapping inward;
    bool is_open = mapping_open(&inward, file, world, error);
    if (is_open) {
        // The edge of a file as wide as a continent may mean nothing in a local system.
        Mapping outward = reversed(&inward);
        *area = map_outline(&outward, grid_area(world)).is_all_within
                    ? grid_area(world)
                    : map_outline(&inward, grid_area(file)).box;
    }
    mapping_close(&inward);
    return is_open;
}

// The part of the file that is needed, with cells like the world's, so that it can be read
// bilinearly with neither aliasing nor facets.
typedef struct {
    Rect part; // of the file
    Grid grid;
    int32_t *samples;
} Stage;

static int stage_side(int samples, double cell, const Grid *world, Rect area) {
    double wanted = (samples - 1) * cell / grid_smaller_cell(world) + 1;
    int most = int_max(2 * int_max(rect_width(area), rect_height(area)), LEAST_STAGE_SIDE);
    return (int)clamp(round(wanted), GRID_MIN_SIDE, int_min(most, GRID_MAX_SIDE));
}

static bool stage_load(Stage *stage, const Terrain *file, const Grid *world, Rect area,
                       Progress *progress, Error *error) {
    const Grid *grid = terrain_grid(file);
    int width = stage_side(rect_width(stage->part), grid->cell_x, world, area);
    int height = stage_side(rect_height(stage->part), grid->cell_y, world, area);
    Terrain *terrain = terrain_resample(file, stage->part, width, height, progress, error);
    if (!terrain) {
        return false;
    }
    stage->grid = *terrain_grid(terrain);
    Rect whole = grid_area(&stage->grid);
    stage->samples = memory_resize(NULL, rect_area(whole), sizeof *stage->samples);
    bool is_read = terrain_read(terrain, LAYER_HEIGHT, whole, stage->samples, error);
    terrain_free(terrain);
    return is_read;
}

// At a spot of the file. Metres; NAN for none.
static double stage_height(const Stage *stage, Spot in_file) {
    const Grid *grid = &stage->grid;
    Rect part = stage->part;
    Spot spot = {(in_file.x - part.x0) * (grid->width - 1) / (rect_width(part) - 1),
                 (in_file.y - part.y0) * (grid->height - 1) / (rect_height(part) - 1)};
    if (!is_within(spot, grid)) {
        return NAN;
    }
    int x = int_min((int)spot.x, grid->width - 2);
    int y = int_min((int)spot.y, grid->height - 2);
    const int32_t *north = stage->samples + rect_index(grid_area(grid), x, y);
    const int32_t *south = north + grid->width;
    if (int_min(int_min(north[0], north[1]), int_min(south[0], south[1])) == SAMPLE_VOID) {
        return NAN;
    }
    double upper = north[0] + ((double)north[1] - north[0]) * (spot.x - x);
    double lower = south[0] + ((double)south[1] - south[0]) * (spot.x - x);
    return grid_metres(grid, upper + (lower - upper) * (spot.y - y));
}

// `x` and `y` are those of the row's first sample in the world.
static void warp_row(const Mapping *outward, const Stage *stage, int x, int y, const Grid *patch,
                     int32_t *row) {
    Spot next = map(outward, x, y);
    for (int start = 0; start < patch->width; start += SPAN) {
        Spot first = next;
        next = map(outward, x + start + SPAN, y);
        for (int i = 0; i < int_min(SPAN, patch->width - start); i++) {
            double share = (double)i / SPAN;
            double metres = stage_height(stage, (Spot){first.x + (next.x - first.x) * share,
                                                       first.y + (next.y - first.y) * share});
            row[start + i] = isnan(metres) ? SAMPLE_VOID : grid_sample(patch, metres);
        }
    }
}

static bool warp_rows(const Mapping *outward, const Stage *stage, Rect area, Terrain *patch,
                      const Progress *progress, Error *error) {
    const Grid *grid = terrain_grid(patch);
    Bands bands = bands_new(patch, LAYER_HEIGHT);
    bool done = true;
    for (int y = 0; done && y < grid->height; y++) {
        warp_row(outward, stage, area.x0, area.y0 + y, grid, bands_row(&bands, y));
        done = bands_commit(&bands, y, grid->width, error) && progress_check(progress, error);
    }
    bands_free(&bands);
    return done;
}

bool warp_onto(const Terrain *file, const Grid *world, Rect area, Terrain *patch,
               Progress *progress, Error *error) {
    terrain_fill(patch, LAYER_HEIGHT, SAMPLE_VOID);
    Mapping outward;
    Stage stage = {0};
    bool done = mapping_open(&outward, world, terrain_grid(file), error);
    if (done) {
        stage.part = rect_intersection(rect_grown(map_outline(&outward, area).box, MARGIN, MARGIN),
                                       grid_area(terrain_grid(file)));
    }
    if (!rect_is_empty(stage.part)) {
        done = stage_load(&stage, file, world, area, progress, error) &&
               warp_rows(&outward, &stage, area, patch, progress, error);
    }
    free(stage.samples);
    mapping_close(&outward);
    return done;
}
