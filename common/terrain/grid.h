// A world's fixed shape. x runs east and y south: sample (col, row) lies at
// (col * cell_x, row * cell_y) metres.
#pragma once

#include "common/base/error.h"
#include "common/base/numeric.h"
#include "common/base/rect.h"

enum {
    TILE_BITS = 6,
    TILE_SIDE = 1 << TILE_BITS,
    TILE_AREA = TILE_SIDE * TILE_SIDE,
    GRID_MIN_SIDE = 2,
    GRID_MAX_SIDE = 16385,
};

#define GRID_MIN_CELL 1e-4
#define GRID_MAX_CELL 1e5
// No position lies farther than this from the origin, and no height from zero. Metres.
#define MAX_COORDINATE 2e9
#define MAX_HEIGHT 2e6

// A sample where there is no ground.
#define SAMPLE_VOID INT32_MIN

// Where the samples lie on Earth, in the units of a coordinate reference system.
typedef struct {
    bool known;
    int epsg;              // 0 if the system has no code
    double x, y;           // of the north-west sample itself, not of its cell's corner
    double dx, dy;         // from one column, and one row, to the next; dy is usually negative
    char definition[1024]; // of a system with no code, as WKT or a PROJ string; else empty
} Georeference;

typedef struct {
    int width, height;     // samples
    double cell_x, cell_y; // metres
    int step_bits;         // a height is a count of 2^-step_bits metres
    Georeference place;
} Grid;

// Checks the sizes, and chooses the height step that suits the cells. It has no georeference.
bool grid_init(Grid *grid, int64_t width, int64_t height, double cell_x, double cell_y,
               Error *error);

static inline double grid_steps_per_metre(const Grid *grid) {
    return (double)(1 << grid->step_bits);
}

static inline double grid_metres(const Grid *grid, double steps) {
    return steps / grid_steps_per_metre(grid);
}

// Rounds a count of steps to a sample. What does not fit becomes +-INT32_MAX, which is never a void
// and always lies outside the height bounds.
static inline int32_t sample_from_steps(double steps) {
    return (int32_t)round_even(clamp(steps, -INT32_MAX, INT32_MAX));
}

static inline int32_t grid_sample(const Grid *grid, double metres) {
    return sample_from_steps(metres * grid_steps_per_metre(grid));
}

// The greatest height, up or down, that this grid's samples can hold. Metres.
double grid_height_limit(const Grid *grid);

// Of a cell's two sides. Metres.
static inline double grid_smaller_cell(const Grid *grid) {
    return grid->cell_x < grid->cell_y ? grid->cell_x : grid->cell_y;
}

static inline double grid_larger_cell(const Grid *grid) {
    return grid->cell_x > grid->cell_y ? grid->cell_x : grid->cell_y;
}

// From the first sample to the last. Metres.
double grid_longer_side(const Grid *grid);

static inline Rect grid_area(const Grid *grid) {
    return (Rect){0, 0, grid->width, grid->height};
}

// The samples in a box, given in metres; none if it lies outside the world.
Rect grid_samples_within(const Grid *grid, double west, double north, double east, double south);

// The tiles that hold any of these samples.
Rect tiles_covering(Rect samples);

// The samples of one tile: fewer than 64x64 at the east and south edges.
Rect grid_tile_area(const Grid *grid, int tile_x, int tile_y);

// The grid of every 2^level-th sample. It may be a single sample wide.
Grid grid_at_level(const Grid *grid, int level);

// The samples of a level that lie in an area of level 0; perhaps none.
Rect samples_at_level(Rect area, int level);

// The same, but from the one at or before the area's first; so never none, unless it is empty.
Rect samples_around_at_level(Rect area, int level);

// Levels 0 up to and including the first that fits in one tile.
int grid_level_count(const Grid *grid);
