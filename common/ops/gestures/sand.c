#include "common/ops/gestures/sand.h"

#include "common/base/memory.h"
#include "common/ops/parts/slump.h"
#include "common/terrain/samples.h"

#include <math.h>

enum {
    LEAST_MARGIN_CELLS = 4,
    SETTLING_STEPS = 200,
};

const Param sand_params[] = {
    GESTURE_PARAMS,
    {PARAM(SandGesture, settle, PARAM_FLAG), .fallback = true,
     .help = "Whether steep sand slides afterwards"},
    {0},
};

double sand_reach(const Capsule *path, const Grid *grid) {
    return path->radius + fmax(path->radius, LEAST_MARGIN_CELLS * grid_larger_cell(grid));
}

static Capsule with_margin(Capsule capsule, const Grid *grid) {
    capsule.radius = sand_reach(&capsule, grid);
    return capsule;
}

static Rect area_of(const SandGesture *gesture, const Grid *grid) {
    Capsule reach = with_margin(gesture->path, grid);
    return capsule_area(&reach, grid);
}

bool sand_check(const void *args, const Grid *grid, Error *error) {
    return gesture_check_size(args, area_of(args, grid), grid, error);
}

Footprint sand_footprint(const void *args, const Grid *grid) {
    return (Footprint){.writes = region_of_samples(LAYER_HEIGHT, area_of(args, grid))};
}

// Returns the volume, in height steps.
static int64_t dig(const Sand *sand, const Capsule *scoop) {
    const Grid *grid = sand->grid;
    double steps_per_metre = grid_steps_per_metre(grid);
    Rect area = capsule_area(scoop, grid);
    int64_t volume = 0;
    for (int y = area.y0; y < area.y1; y++) {
        for (int x = area.x0; x < area.x1; x++) {
            int64_t i = rect_index(sand->area, x, y);
            if (sand->heights[i] == SAMPLE_VOID) {
                continue;
            }
            Chord chord = capsule_chord(scoop, x * grid->cell_x, y * grid->cell_y);
            double most = fmin((chord.top - chord.bottom) * steps_per_metre, UINT32_MAX);
            double depth = clamp(sand->heights[i] - chord.bottom * steps_per_metre, 0, most);
            sand->dug[i] = (uint32_t)round_even(depth);
            volume += sand->dug[i];
        }
    }
    return volume;
}

static double weight_of(const Sand *sand, int64_t i) {
    return sand->heights[i] == SAMPLE_VOID ? 0 : sand->weights[i];
}

static double total_weight(const Sand *sand) {
    double total = 0;
    for (int64_t i = 0; i < rect_area(sand->area); i++) {
        total += weight_of(sand, i);
    }
    return total;
}

// It is the running total that is rounded, so the remainders are handed out along the way.
static bool put_back(const Sand *sand, int64_t volume, double total, Error *error) {
    double weight_so_far = 0;
    int64_t given = 0;
    for (int64_t i = 0; i < rect_area(sand->area); i++) {
        if (sand->heights[i] == SAMPLE_VOID) {
            continue;
        }
        weight_so_far += sand->weights[i];
        int64_t due = (int64_t)((double)volume * (weight_so_far / total));
        due = weight_so_far < total && due < volume ? due : volume;
        int64_t height = (int64_t)sand->heights[i] - sand->dug[i] + (due - given);
        if (height <= -INT32_MAX || height >= INT32_MAX) {
            return fail(error, ERROR_OUT_OF_BOUNDS,
                        "the gesture would take the ground beyond the world's height bounds");
        }
        sand->heights[i] = (int32_t)height;
        given = due;
    }
    return true;
}

static bool settle_round(const Capsule *capsule, Terrain *terrain, Progress *progress,
                         Error *error) {
    Capsule reach = with_margin(*capsule, terrain_grid(terrain));
    Slump slump = {.angle = SAND_ANGLE, .steps = SETTLING_STEPS, .within = &reach};
    return slump_apply(&slump, terrain, progress, error);
}

static bool settle(const SandMove *move, Terrain *terrain, Progress *progress, Error *error) {
    progress_phase(progress, 0, move->heap ? 0.5 : 1);
    if (!settle_round(&move->scoop, terrain, progress, error)) {
        return false;
    }
    progress_phase(progress, 0.5, 1);
    return !move->heap || settle_round(move->heap, terrain, progress, error);
}

static bool rearrange(const SandGesture *gesture, const SandMove *move, const Sand *sand,
                      Terrain *terrain, Progress *progress, Error *error) {
    int64_t volume = dig(sand, &move->scoop);
    if (!progress_check(progress, error)) {
        return false;
    }
    move->place(&gesture->path, sand);
    double total = total_weight(sand);
    if (volume == 0 || total == 0) {
        return true;
    }
    return put_back(sand, volume, total, error) &&
           terrain_write(terrain, LAYER_HEIGHT, sand->area, sand->heights, error) &&
           (!gesture->settle || settle(move, terrain, progress, error));
}

bool sand_move(const SandGesture *gesture, const SandMove *move, Terrain *terrain,
               Progress *progress, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    Rect area = area_of(gesture, grid);
    Sand sand = {
        .grid = grid,
        .area = area,
        .heights = memory_new(rect_area(area), sizeof *sand.heights),
        .dug = memory_new(rect_area(area), sizeof *sand.dug),
        .weights = memory_new(rect_area(area), sizeof *sand.weights),
    };
    bool done = terrain_read(terrain, LAYER_HEIGHT, area, sand.heights, error) &&
                rearrange(gesture, move, &sand, terrain, progress, error);
    free(sand.heights);
    free(sand.dug);
    free(sand.weights);
    return done;
}
