// What a search knows of each sample: the cheapest way to it so far, and the step that ends that
// way.
//
// It has a sheet for each tile, begun when the search first reaches the tile. A sheet in use takes
// under 16 bytes a sample. Once all its samples are done with it keeps 1, and its workspace serves
// another tile, so the search works in memory that is in the cache.
#pragma once

#include "common/route/ground.h"

// A sample's mark is the index of its step in the Rules, or one of these.
enum {
    MARK_START = 62,
    MARK_IMPASSABLE = 63,
    MARK_UNREACHED = 64,
    MARK_OPEN =
        128, // added while the steps from the sample have not been tried at its present cost
};

// The costs have a margin of samples that seem unreached, so that a step off the tile needs no
// check before it is priced. The rows share the margin that lies between them.
enum {
    COSTS_STRIDE = TILE_SIDE + MAX_REACH,
    COSTS_AREA = COSTS_STRIDE * GROUND_SIDE + MAX_REACH,
};

typedef struct {
    double costs[COSTS_AREA];
    Ground ground;
} Workspace;

enum {
    HAS_OBSTACLES = 1 << 0,
    HAS_FACTORS = 1 << 1,
};

typedef struct {
    uint8_t *marks;     // NULL until it is begun
    Workspace *work;    // NULL once it is finished
    float *final_costs; // once it is finished, if the chart keeps them
    unsigned features;  // of its Ground
} Sheet;

typedef struct {
    Workspace *workspaces;
    int used, capacity;
} Slab;

typedef struct {
    const Country *country;
    double ceiling; // the cost of an unreached sample: no way that costs as much is wanted
    bool keeps_costs;
    size_t most_bytes; // of sheets
    Rect tiles;
    Sheet *sheets;
    int *begun; // indices of sheets: first those finished, then those in use
    int begun_count, finished_count;
    int next_tidying; // by begun_count
    Workspace **spares;
    int spare_count;
    Slab *slabs;
    int slab_count;
} Chart;

Chart chart_new(const Country *country, double ceiling, bool keeps_costs);

void chart_free(Chart *chart);

// NULL if the tile cannot be loaded, or the chart is full.
Sheet *chart_begin_sheet(Chart *chart, Cell cell, Error *error);

// Now and then, finishes the sheets that have no open or unreached sample. Call it only when no
// sample that is not open can be bettered.
void chart_tidy(Chart *chart);

// The smallest rectangle that holds every sample reached.
Rect chart_extent(const Chart *chart);

// For a chart that keeps costs. NAN if the sample has not been reached.
float chart_cost(const Chart *chart, Cell cell);

static inline int sheet_index(const Chart *chart, Cell cell) {
    Cell tile = tile_of(cell);
    return tile.y * chart->tiles.x1 + tile.x;
}

static inline Sheet *chart_sheet(const Chart *chart, Cell cell) {
    return &chart->sheets[sheet_index(chart, cell)];
}

// The same, begun if need be; NULL if that fails.
static inline Sheet *chart_reach(Chart *chart, Cell cell, Error *error) {
    Sheet *sheet = chart_sheet(chart, cell);
    return sheet->marks ? sheet : chart_begin_sheet(chart, cell, error);
}

static inline int mark_index(Cell cell) {
    return (cell.y & (TILE_SIDE - 1)) * TILE_SIDE + (cell.x & (TILE_SIDE - 1));
}

static inline int cost_offset(int dx, int dy) {
    return dy * COSTS_STRIDE + dx;
}

static inline int cost_index(Cell cell) {
    return cost_offset((cell.x & (TILE_SIDE - 1)) + MAX_REACH,
                       (cell.y & (TILE_SIDE - 1)) + MAX_REACH);
}
