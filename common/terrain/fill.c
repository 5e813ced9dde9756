// Laplace's equation by multigrid: relaxing removes the rough part of the error, and the smooth
// part is solved for on a level with half the samples a side.
#include "common/terrain/fill.h"

#include "common/base/memory.h"
#include "common/base/parallel.h"
#include "common/terrain/samples.h"

#include <math.h>

enum {
    MAX_LEVELS = 16,
    MAX_CYCLES = 30,
    SWEEPS = 2,
    SHARES = 64, // that a large level's spans are dealt out in
};

// How near to exact the result has to be, as a share of the range of heights.
#define TOLERANCE 1e-5

// Unknown samples of one row, from x0 up to x1.
typedef struct {
    uint16_t y, x0, x1;
} Span;

// The arrays are touched only near voids, and so take no memory elsewhere.
typedef struct {
    int width, height;
    Span *spans; // north first
    size_t span_count;
    size_t unknowns;
    float *values; // heights above the mean, in steps; on coarser levels, corrections to the last
    float *loads;  // by how much four times a value should exceed its neighbours; NULL for 0
} Level;

static size_t index_of(const Level *level, int x, int y) {
    return (size_t)y * level->width + x;
}

// Samples are added row by row, from the west.
static void add_unknown(Level *level, int x, int y) {
    level->unknowns++;
    Span *last = level->span_count ? &level->spans[level->span_count - 1] : NULL;
    if (last && last->y == y && last->x1 == x) {
        last->x1++;
        return;
    }
    level->spans = memory_grow(level->spans, level->span_count, sizeof(Span));
    level->spans[level->span_count++] = (Span){(uint16_t)y, (uint16_t)x, (uint16_t)(x + 1)};
}

// A coarse sample is unknown where all that it covers is.
static Level coarsen(const Level *fine) {
    Level coarse = {.width = (fine->width + 1) / 2, .height = (fine->height + 1) / 2};
    coarse.values = memory_new(index_of(&coarse, 0, coarse.height), sizeof(float));
    coarse.loads = memory_new(index_of(&coarse, 0, coarse.height), sizeof(float));
    for (const Span *span = fine->spans; span < fine->spans + fine->span_count; span++) {
        bool is_last_row = span->y % 2 == 1 || span->y == fine->height - 1;
        for (int x = span->x0; x < span->x1; x++) {
            float *count = &coarse.loads[index_of(&coarse, x / 2, span->y / 2)];
            *count += 1;
            int covered = int_min(2, fine->width - x / 2 * 2) * (span->y % 2 + 1);
            if (is_last_row && *count == (float)covered) {
                add_unknown(&coarse, x / 2, span->y / 2);
            }
        }
    }
    return coarse;
}

// How far a value is from balance, times four. The ground leaves the world's edge level.
static inline double imbalance(const Level *level, int x, int y) {
    size_t index = index_of(level, x, y);
    const float *value = &level->values[index];
    double around = (double)value[x > 0 ? -1 : 0] + value[x + 1 < level->width ? 1 : 0] +
                    value[y > 0 ? -level->width : 0] +
                    value[y + 1 < level->height ? level->width : 0];
    return around - 4.0 * *value + (level->loads ? level->loads[index] : 0);
}

// Returns the size of something, of which the caller wants the largest.
typedef double SpanTask(const Level *level, Span span, int colour);

typedef struct {
    const Level *level;
    SpanTask *task;
    int colour;
    int share_count;
    double largest[SHARES];
} Pass;

static bool do_share(void *context, int index, Error *error) {
    (void)error;
    Pass *pass = context;
    const Level *level = pass->level;
    size_t end = level->span_count * (index + 1) / pass->share_count;
    double largest = 0;
    for (size_t i = level->span_count * index / pass->share_count; i < end; i++) {
        double size = pass->task(level, level->spans[i], pass->colour);
        largest = size > largest ? size : largest;
    }
    pass->largest[index] = largest;
    return true;
}

// In no set order, so no span's task may read what another's writes.
static double each_span(const Level *level, SpanTask *task, int colour) {
    bool is_large = level->unknowns > PARALLEL_SAMPLES / 4;
    Pass pass = {level, task, colour, .share_count = is_large ? SHARES : 1};
    Error never;
    parallel_if(is_large, pass.share_count, do_share, &pass, &never);
    double largest = 0;
    for (int i = 0; i < pass.share_count; i++) {
        largest = fmax(largest, pass.largest[i]);
    }
    return largest;
}

static double relax_span(const Level *level, Span span, int colour) {
    for (int x = span.x0 + (span.x0 + span.y + colour) % 2; x < span.x1; x += 2) {
        level->values[index_of(level, x, span.y)] += (float)(imbalance(level, x, span.y) / 4);
    }
    return 0;
}

// The white squares of a chessboard, and then the black.
static void relax(const Level *level) {
    for (int colour = 0; colour < 2 * SWEEPS; colour++) {
        each_span(level, relax_span, colour);
    }
}

// From the level before.
static double pass_down(const Level *coarse, Span span, int colour) {
    (void)colour;
    const Level *fine = coarse - 1;
    for (int x = span.x0; x < span.x1; x++) {
        double load = 0;
        for (int y = 2 * span.y; y < int_min(2 * span.y + 2, fine->height); y++) {
            load += imbalance(fine, 2 * x, y);
            load += 2 * x + 1 < fine->width ? imbalance(fine, 2 * x + 1, y) : 0;
        }
        coarse->loads[index_of(coarse, x, span.y)] = (float)load;
        coarse->values[index_of(coarse, x, span.y)] = 0;
    }
    return 0;
}

// The coarse sample that is second nearest to a fine one, along one axis.
static int second_nearest(int fine, int coarse_count) {
    return int_min(int_max(fine / 2 + (fine % 2 ? 1 : -1), 0), coarse_count - 1);
}

// From the level after. Returns the largest correction.
static double pass_up(const Level *fine, Span span, int colour) {
    (void)colour;
    const Level *coarse = fine + 1;
    const float *near = &coarse->values[index_of(coarse, 0, span.y / 2)];
    const float *far = &coarse->values[index_of(coarse, 0, second_nearest(span.y, coarse->height))];
    float largest = 0;
    for (int x = span.x0; x < span.x1; x++) {
        int other = second_nearest(x, coarse->width);
        float change = (9 * near[x / 2] + 3 * (near[other] + far[x / 2]) + far[other]) / 16;
        fine->values[index_of(fine, x, span.y)] += change;
        largest = fabsf(change) > largest ? fabsf(change) : largest;
    }
    return largest;
}

// Returns the largest correction from the coarser levels. Going twice round those makes up for
// their holes being a little too small.
static double cycle(const Level *level) {
    double largest = 0;
    relax(level);
    if (level[1].span_count > 0) {
        each_span(level + 1, pass_down, 0);
        cycle(level + 1);
        cycle(level + 1);
        largest = each_span(level, pass_up, 0);
    }
    relax(level);
    return largest;
}

static bool has_void_near(const Terrain *terrain, int tile_x, int tile_y) {
    const Grid *grid = terrain_grid(terrain);
    Rect near = rect_grown(grid_tile_area(grid, tile_x, tile_y), 1, 1);
    return terrain_has_voids(terrain, rect_intersection(near, grid_area(grid)));
}

static bool load(const Terrain *terrain, double mean, Level *level, Error *error) {
    for (int y = 0; y < level->height; y++) {
        for (int x0 = 0; x0 < level->width; x0 += TILE_SIDE) {
            if (!has_void_near(terrain, x0 / TILE_SIDE, y / TILE_SIDE)) {
                continue;
            }
            Rect run = {x0, y, int_min(x0 + TILE_SIDE, level->width), y + 1};
            int32_t samples[TILE_SIDE];
            if (!terrain_read(terrain, LAYER_HEIGHT, run, samples, error)) {
                return false;
            }
            for (int x = x0; x < run.x1; x++) {
                if (samples[x - x0] == SAMPLE_VOID) {
                    add_unknown(level, x, y);
                } else {
                    level->values[index_of(level, x, y)] = (float)(samples[x - x0] - mean);
                }
            }
        }
    }
    return true;
}

static double largest_imbalance(const Level *level, Span span, int colour) {
    (void)colour;
    double largest = 0;
    for (int x = span.x0; x < span.x1; x++) {
        double size = fabs(imbalance(level, x, span.y));
        largest = size > largest ? size : largest;
    }
    return largest;
}

// Until a cycle moves nothing by more than `tolerance`.
static bool solve(Level *levels, double tolerance, const Progress *progress, Error *error) {
    for (Level *level = levels; level->span_count > 0; level++) {
        level[1] = coarsen(level);
    }
    double change = INFINITY;
    for (int i = 0; i < MAX_CYCLES && change > tolerance; i++) {
        change = cycle(levels);
        change = fmax(change, each_span(levels, largest_imbalance, 0));
        if (!progress_check(progress, error)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    const Level *level;
    double mean, min, max; // of the ground; steps
} Solution;

static void fill_run(void *context, int x, int y, int count, int32_t *samples) {
    const Solution *solution = context;
    const float *values = &solution->level->values[index_of(solution->level, x, y)];
    for (int i = 0; i < count; i++) {
        if (samples[i] == SAMPLE_VOID) {
            samples[i] =
                sample_from_steps(clamp(solution->mean + values[i], solution->min, solution->max));
        }
    }
}

static bool store(Terrain *terrain, Solution *solution, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    Rect tiles = tiles_covering(grid_area(grid));
    for (int y = 0; y < tiles.y1; y++) {
        for (int x = 0; x < tiles.x1; x++) {
            if (terrain_tile(terrain, LAYER_HEIGHT, x, y)->summary.voids > 0 &&
                !terrain_edit(terrain, LAYER_HEIGHT, grid_tile_area(grid, x, y), fill_run, solution,
                              error)) {
                return false;
            }
        }
    }
    return true;
}

bool terrain_fill_voids(Terrain *terrain, const Progress *progress, Error *error) {
    HeightStats stats = terrain_height_stats(terrain);
    if (stats.voids == 0 || isnan(stats.mean)) {
        return true;
    }
    const Grid *grid = terrain_grid(terrain);
    double steps = grid_steps_per_metre(grid);
    Level levels[MAX_LEVELS] = {{.width = grid->width, .height = grid->height}};
    levels->values = memory_new(rect_area(grid_area(grid)), sizeof(float));
    Solution solution = {levels, stats.mean * steps, stats.min * steps, stats.max * steps};
    double tolerance = fmax(0.25, TOLERANCE * (solution.max - solution.min));
    bool solved =
        load(terrain, solution.mean, levels, error) && solve(levels, tolerance, progress, error);
    for (int i = 0; i < MAX_LEVELS; i++) {
        free(levels[i].spans);
        free(levels[i].loads);
        free(i > 0 ? levels[i].values : NULL);
    }
    bool stored = solved && store(terrain, &solution, error);
    free(levels->values);
    return stored;
}
