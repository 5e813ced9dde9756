#include "common/ops/underfoot/plot.h"

#include "common/base/memory.h"
#include "common/base/vector.h"
#include "common/terrain/material.h"
#include "common/terrain/samples.h"

#include <string.h>

// As the fields of a Plot, but that `looseness` is run over rise, so that it can be blended.
typedef struct {
    float sinkage, compression, packability, looseness;
} Soil;

// Sand settles above 25 degrees, gravel above 35, and mud and dirt above 63.
static const Soil soils[] = {
    [MATERIAL_GRASS] = {0.004f, 1, 0.6f, 0},         [MATERIAL_ROCK] = {0, 0, 0, 0},
    [MATERIAL_SAND] = {0.01f, 0, 0.3f, 2.1445f},     [MATERIAL_SNOW] = {0.05f, 0.9f, 1, 0},
    [MATERIAL_MUD] = {0.025f, 0.5f, 0.6f, 0.5095f},  [MATERIAL_GRAVEL] = {0.008f, 0, 0.3f, 1.4281f},
    [MATERIAL_DIRT] = {0.005f, 0.7f, 0.8f, 0.5095f}, [MATERIAL_NATURAL] = {0.004f, 1, 0.6f, 0},
};

// A material's compression counts for as much as it sinks: rock under sand takes none of the sand.
static INLINED void add_soil(Soil *sum, Material material, int weight) {
    Soil soil = soils[material];
    sum->sinkage += (float)weight * (soil.sinkage / FULL_COVER);
    sum->compression += (float)weight * (soil.sinkage * soil.compression / FULL_COVER);
    sum->packability += (float)weight * (soil.packability / FULL_COVER);
    sum->looseness += (float)weight * (soil.looseness / FULL_COVER);
}

// Returns the material's weight.
static INLINED int add_paint(Soil *sum, Material material, const Plot *plot, int i) {
    int weight = weight_of(material, plot->paint_a[i], plot->paint_b[i]);
    add_soil(sum, material, weight);
    return weight;
}

_Static_assert(MATERIAL_NATURAL == 7, "each is named below, since a loop would not vectorise");

VECTORISED static void blend_soils(Plot plot) {
    const float hair = 1e-9f;
    INDEPENDENT
    for (int i = 0; i < plot.count; i++) {
        Soil sum = {0};
        int natural = FULL_COVER;
        natural -= add_paint(&sum, MATERIAL_GRASS, &plot, i);
        natural -= add_paint(&sum, MATERIAL_ROCK, &plot, i);
        natural -= add_paint(&sum, MATERIAL_SAND, &plot, i);
        natural -= add_paint(&sum, MATERIAL_SNOW, &plot, i);
        natural -= add_paint(&sum, MATERIAL_MUD, &plot, i);
        natural -= add_paint(&sum, MATERIAL_GRAVEL, &plot, i);
        natural -= add_paint(&sum, MATERIAL_DIRT, &plot, i);
        add_soil(&sum, MATERIAL_NATURAL, natural);
        plot.sinkage[i] = plot.heights[i] == SAMPLE_VOID ? 0 : sum.sinkage;
        plot.compression[i] = sum.compression / (sum.sinkage + hair);
        plot.packability[i] = sum.packability;
        plot.repose[i] = 1 / (sum.looseness + hair);
    }
}

bool plot_read(Plot *plot, const Terrain *terrain, Rect area, Error *error) {
    int count = (int)rect_area(area);
    // In one block: malloc gives several back to the system after each step, and touching fresh
    // pages would take longer than all the rest.
    int32_t *samples = memory_resize(NULL, 15 * count, sizeof *samples);
    float *soil = (void *)(samples + 5 * count);
    *plot = (Plot){
        .area = area,
        .count = count,
        .heights = samples,
        .paint_a = samples + count,
        .paint_b = samples + 2 * count,
        .trodden = samples + 3 * count,
        .change = memset(samples + 4 * count, 0, count * sizeof *samples),
        .sinkage = soil,
        .compression = soil + count,
        .packability = soil + 2 * count,
        .repose = soil + 3 * count,
        .room = soil + 4 * count,
    };
    if (!terrain_read(terrain, LAYER_HEIGHT, area, plot->heights, error) ||
        !terrain_read(terrain, LAYER_PAINT_A, area, plot->paint_a, error) ||
        !terrain_read(terrain, LAYER_PAINT_B, area, plot->paint_b, error) ||
        !terrain_read(terrain, LAYER_TRODDEN, area, plot->trodden, error)) {
        return false;
    }
    blend_soils(*plot);
    return true;
}

// Between each sample and the one `stride` further on: the least and the most by which the first's
// change may exceed the second's, without anything sliding.
typedef struct {
    int stride, count;
    int32_t *least, *most;
} Slopes;

#define NO_LIMIT (1 << 30)

VECTORISED static void limit_slopes(Plot plot, Slopes slopes, float cell_in_steps) {
    INDEPENDENT
    for (int i = 0; i < slopes.count; i++) {
        int32_t here = plot.heights[i];
        int32_t there = plot.heights[i + slopes.stride];
        float repose_here = plot.repose[i];
        float repose_there = plot.repose[i + slopes.stride];
        float stable = (repose_here > repose_there ? repose_here : repose_there) * cell_in_steps;
        float drop = (float)(int32_t)((uint32_t)here - (uint32_t)there);
        bool is_walled = (here == SAMPLE_VOID) | (there == SAMPLE_VOID);
        stable = is_walled ? 4.0f * NO_LIMIT : stable;
        slopes.least[i] = -(int32_t)clamp_float(stable + drop, 0, NO_LIMIT);
        slopes.most[i] = (int32_t)clamp_float(stable - drop, 0, NO_LIMIT);
    }
}

static Slopes slopes_of(const Plot *plot, int stride, double cell_in_steps, int32_t *room) {
    Slopes slopes = {
        .stride = stride, .count = plot->count - stride, .least = room, .most = room + plot->count};
    limit_slopes(*plot, slopes, (float)cell_in_steps);
    return slopes;
}

// `flows` has zeros for a stride before it. Returns whether anything slid.
VECTORISED static bool slide(Slopes slopes, int32_t *restrict change, int32_t *restrict flows) {
    int32_t any = 0;
    for (int i = 0; i < slopes.count; i++) {
        int32_t drop = change[i] - change[i + slopes.stride];
        flows[i] = (drop - int_min(int_max(drop, slopes.least[i]), slopes.most[i])) / 2;
        any |= flows[i];
    }
    memset(flows + slopes.count, 0, slopes.stride * sizeof *flows);
    for (int i = 0, count = any ? slopes.count + slopes.stride : 0; i < count; i++) {
        change[i] += flows[i - slopes.stride] - flows[i];
    }
    return any != 0;
}

void plot_settle(const Plot *plot, const Grid *grid, int rounds) {
    int width = rect_width(plot->area);
    int32_t *room = plot->room;
    int32_t *flows = (int32_t *)memset(room + 4 * plot->count, 0, width * sizeof *room) + width;
    double per_metre = grid_steps_per_metre(grid);
    Slopes east = slopes_of(plot, 1, grid->cell_x * per_metre, room);
    Slopes south = slopes_of(plot, width, grid->cell_y * per_metre, room + 2 * plot->count);
    // The end of a row is no neighbour of the start of the next.
    for (int i = width - 1; i < east.count; i += width) {
        east.least[i] = -INT32_MAX;
        east.most[i] = INT32_MAX;
    }
    for (bool is_sliding = true; is_sliding && rounds > 0; rounds--) {
        is_sliding = slide(east, plot->change, flows);
        is_sliding |= slide(south, plot->change, flows);
    }
}

// A height that does not fit is left outside the bounds.
VECTORISED static void add_run(void *context, int x, int y, int count, int32_t *restrict samples) {
    const Plot *plot = context;
    const int32_t *change = plot->change + rect_index(plot->area, x, y);
    for (int i = 0; i < count; i++) {
        int32_t lowest = -INT32_MAX - int_min(change[i], 0);
        int32_t highest = INT32_MAX - int_max(change[i], 0);
        int32_t sum = int_min(int_max(samples[i], lowest), highest) + change[i];
        samples[i] = change[i] ? sum : samples[i];
    }
}

VECTORISED static bool has_moved(const Plot *plot, Rect part) {
    int32_t any = 0;
    for (int y = part.y0; y < part.y1 && !any; y++) {
        const int32_t *change = plot->change + rect_index(plot->area, part.x0, y);
        for (int i = 0; i < rect_width(part); i++) {
            any |= change[i];
        }
    }
    return any != 0;
}

// `part` lies in one tile.
static bool write_packing(const Plot *plot, Rect part, Terrain *terrain, Error *error) {
    int32_t samples[TILE_AREA];
    if (!terrain_read(terrain, LAYER_PAINT_B, part, samples, error)) {
        return false;
    }
    bool has_changed = false;
    size_t size = rect_width(part) * sizeof *samples;
    for (int y = part.y0; y < part.y1; y++) {
        int32_t *row = samples + rect_index(part, part.x0, y);
        const int32_t *packed = plot->paint_b + rect_index(plot->area, part.x0, y);
        has_changed = has_changed || memcmp(row, packed, size) != 0;
        memcpy(row, packed, size);
    }
    return !has_changed || terrain_write(terrain, LAYER_PAINT_B, part, samples, error);
}

static bool write_heights(const Plot *plot, Rect part, Terrain *terrain, Error *error) {
    return !has_moved(plot, part) ||
           (terrain_edit(terrain, LAYER_HEIGHT, part, add_run, (void *)plot, error) &&
            terrain_edit(terrain, LAYER_TRODDEN, part, add_run, (void *)plot, error));
}

// A print leaves many of its plot's tiles as they were, and making a tile is the dearest part.
bool plot_write(const Plot *plot, Terrain *terrain, Error *error) {
    Rect tiles = tiles_covering(plot->area);
    for (int y = tiles.y0; y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++) {
            Rect part = rect_intersection(plot->area, grid_tile_area(terrain_grid(terrain), x, y));
            if (!write_heights(plot, part, terrain, error) ||
                !write_packing(plot, part, terrain, error)) {
                return false;
            }
        }
    }
    return true;
}

void plot_free(Plot *plot) {
    free(plot->heights);
}
