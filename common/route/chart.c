#include "common/route/chart.h"

#include "common/base/memory.h"
#include "common/base/vector.h"

enum {
    SMALL_SLAB = 6, // workspaces
    MAX_MEGABYTES = 1536,
};

_Static_assert(sizeof(Workspace) + TILE_AREA <= (size_t)16 * TILE_AREA, "16 bytes a sample");
_Static_assert((int)MAX_NEIGHBOURS <= (int)MARK_START, "a mark has room for every step");

Chart chart_new(const Country *country, double ceiling, bool keeps_costs) {
    Rect tiles = tiles_covering(grid_area(terrain_grid(country->terrain)));
    return (Chart){
        .country = country,
        .ceiling = ceiling,
        .keeps_costs = keeps_costs,
        .most_bytes = (size_t)MAX_MEGABYTES << 20,
        .tiles = tiles,
        .sheets = memory_new(rect_area(tiles), sizeof(Sheet)),
        .spares = memory_resize(NULL, rect_area(tiles), sizeof(Workspace *)),
    };
}

void chart_free(Chart *chart) {
    for (int i = 0; i < chart->begun_count; i++) {
        free(chart->sheets[chart->begun[i]].marks);
        free(chart->sheets[chart->begun[i]].final_costs);
    }
    for (int i = 0; i < chart->slab_count; i++) {
        for (int used = 0; used < chart->slabs[i].used; used++) {
            ground_clear(&chart->slabs[i].workspaces[used].ground);
        }
        free(chart->slabs[i].workspaces);
    }
    free(chart->sheets);
    free(chart->begun);
    free(chart->spares);
    free(chart->slabs);
}

// A search that outgrows its first slab goes on in huge pages, where the system has them. They come
// with one fault in place of 512, and the frontier's scattered reads need fewer translations.
static Slab slab_new(bool is_first) {
    if (is_first) {
        return (Slab){memory_resize(NULL, SMALL_SLAB, sizeof(Workspace)), .capacity = SMALL_SLAB};
    }
    return (Slab){memory_huge_page(), .capacity = HUGE_PAGE / sizeof(Workspace)};
}

static Workspace *workspace_take(Chart *chart) {
    if (chart->spare_count > 0) {
        return chart->spares[--chart->spare_count];
    }
    int count = chart->slab_count;
    if (count == 0 || chart->slabs[count - 1].used == chart->slabs[count - 1].capacity) {
        chart->slabs = memory_grow(chart->slabs, count, sizeof *chart->slabs);
        chart->slabs[chart->slab_count++] = slab_new(count == 0);
    }
    Slab *slab = &chart->slabs[chart->slab_count - 1];
    Workspace *work = &slab->workspaces[slab->used++];
    work->ground.factors = NULL;
    return work;
}

VECTORISED static void set_unreached(Workspace *work, double ceiling, uint8_t *restrict marks) {
    for (int i = 0; i < COSTS_AREA; i++) {
        work->costs[i] = ceiling;
    }
    for (int y = 0; y < TILE_SIDE; y++) {
        const int32_t *heights = &work->ground.heights[ground_index((Cell){0, y})];
        for (int x = 0; x < TILE_SIDE; x++) {
            marks[y * TILE_SIDE + x] = heights[x] == IMPASSABLE ? MARK_IMPASSABLE : MARK_UNREACHED;
        }
    }
}

// About: ground with factors takes more.
static size_t bytes_held(const Chart *chart) {
    size_t workspaces = (size_t)chart->begun_count - chart->finished_count + chart->spare_count;
    size_t finals = chart->keeps_costs ? (size_t)chart->finished_count : 0;
    return workspaces * sizeof(Workspace) +
           (finals * sizeof(float) + chart->begun_count) * TILE_AREA;
}

Sheet *chart_begin_sheet(Chart *chart, Cell cell, Error *error) {
    if (bytes_held(chart) > chart->most_bytes) {
        error_set(error, ERROR_TOO_LARGE,
                  "the search needs over %zu MB; go less far, or by way of points between",
                  chart->most_bytes >> 20);
        return NULL;
    }
    Workspace *work = workspace_take(chart);
    if (!ground_read(&work->ground, chart->country, tile_of(cell), error)) {
        return NULL;
    }
    Sheet *sheet = chart_sheet(chart, cell);
    *sheet = (Sheet){.marks = memory_resize(NULL, TILE_AREA, 1),
                     .work = work,
                     .features = (work->ground.has_obstacles ? HAS_OBSTACLES : 0) |
                                 (work->ground.factors ? HAS_FACTORS : 0)};
    set_unreached(work, chart->ceiling, sheet->marks);
    chart->begun = memory_grow(chart->begun, chart->begun_count, sizeof *chart->begun);
    chart->begun[chart->begun_count++] = (int)(sheet - chart->sheets);
    return sheet;
}

VECTORISED static bool is_done_with(const uint8_t *marks) {
    uint8_t any = 0;
    for (int y = 0; y < TILE_SIDE && !any; y++) {
        for (int x = 0; x < TILE_SIDE; x++) {
            any |= marks[y * TILE_SIDE + x] & (MARK_OPEN | MARK_UNREACHED);
        }
    }
    return !any;
}

static void finish_sheet(Chart *chart, Sheet *sheet) {
    if (chart->keeps_costs) {
        sheet->final_costs = memory_resize(NULL, TILE_AREA, sizeof *sheet->final_costs);
        for (int y = 0; y < TILE_SIDE; y++) {
            const double *costs = &sheet->work->costs[cost_index((Cell){0, y})];
            for (int x = 0; x < TILE_SIDE; x++) {
                sheet->final_costs[y * TILE_SIDE + x] = (float)costs[x];
            }
        }
    }
    chart->spares[chart->spare_count++] = sheet->work;
    sheet->work = NULL;
}

void chart_tidy(Chart *chart) {
    if (chart->begun_count < chart->next_tidying) {
        return;
    }
    for (int i = chart->finished_count; i < chart->begun_count; i++) {
        int index = chart->begun[i];
        if (is_done_with(chart->sheets[index].marks)) {
            finish_sheet(chart, &chart->sheets[index]);
            chart->begun[i] = chart->begun[chart->finished_count];
            chart->begun[chart->finished_count++] = index;
        }
    }
    int in_use = chart->begun_count - chart->finished_count;
    chart->next_tidying = chart->begun_count + in_use / 8 + 1;
}

static bool is_reached(uint8_t mark) {
    return mark != MARK_UNREACHED && mark != MARK_IMPASSABLE;
}

static Rect sheet_extent(const Sheet *sheet) {
    Rect extent = {0};
    for (int y = 0; y < TILE_SIDE; y++) {
        const uint8_t *marks = sheet->marks + y * TILE_SIDE;
        Rect row = {0, y, TILE_SIDE, y + 1};
        while (row.x0 < row.x1 && !is_reached(marks[row.x0])) {
            row.x0++;
        }
        while (row.x0 < row.x1 && !is_reached(marks[row.x1 - 1])) {
            row.x1--;
        }
        extent = rect_union(extent, row);
    }
    return extent;
}

Rect chart_extent(const Chart *chart) {
    Rect extent = {0};
    for (int i = 0; i < chart->begun_count; i++) {
        int index = chart->begun[i];
        int west = index % chart->tiles.x1 * TILE_SIDE;
        int north = index / chart->tiles.x1 * TILE_SIDE;
        extent = rect_union(extent, rect_moved(sheet_extent(&chart->sheets[index]), west, north));
    }
    return extent;
}

float chart_cost(const Chart *chart, Cell cell) {
    const Sheet *sheet = chart_sheet(chart, cell);
    if (!sheet->marks || !is_reached(sheet->marks[mark_index(cell)])) {
        return NAN;
    }
    return sheet->work ? (float)sheet->work->costs[cost_index(cell)]
                       : sheet->final_costs[mark_index(cell)];
}
