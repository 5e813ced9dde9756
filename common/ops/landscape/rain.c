#include "common/ops/landscape/rain.h"

#include "common/base/numeric.h"
#include "common/base/parallel.h"
#include "common/base/vector.h"

#include <math.h>
#include <string.h>

enum {
    // Drops that move in lock step, so that their arithmetic is done side by side.
    FLOCK = 32,
    // Rain falls block by block, which keeps the ground in the cache. Drops from blocks that have
    // another between them cannot meet, so those blocks are done at the same time.
    BLOCK_SIDE = 80,
    FEW_BLOCKS = 4, // not worth starting threads for
};

_Static_assert(BLOCK_SIDE >= 2 * (RAIN_DROP_STEPS + 4), "drops on two threads could meet");

// How much of its heading a drop keeps at each step.
#define INERTIA 0.3f
// What it can carry at full force, as a multiple of its fall in one step.
#define CAPACITY 2.4f
// The shares of its spare capacity that it cuts in a step, and of its excess load that it sheds.
#define CUTTING (1 / 30.0f)
#define SHEDDING 0.08f
// The share of what it sheds that stays. The rest is too fine, and is washed away.
#define STAYING 0.5f

typedef float Four __attribute__((vector_size(4 * sizeof(float))));

// A drop feels and shapes the 4x4 samples round it through a cubic B-spline. That is smooth, so it
// leaves no spikes, and favours no direction of the grid.
typedef struct {
    int corner[FLOCK];                      // from the flock's origin
    float across[4][FLOCK], down[4][FLOCK]; // the weights of the columns and of the rows
    float across_slope[4][FLOCK], down_slope[4][FLOCK];
} Touches;

// Places are in samples from `origin`, so that they are as exact far out as near.
typedef struct {
    float *origin;
    int stride;
    float x[FLOCK], y[FLOCK];
    float heading_x[FLOCK], heading_y[FLOCK];
    float height[FLOCK], last_height[FLOCK];
    float slope_x[FLOCK], slope_y[FLOCK];
    float load[FLOCK];
    float change[FLOCK]; // to the ground at its last place
} Flock;

static INLINED float spline(int knot, float t) {
    const float cubic[] = {-1 / 6.0f, 0.5f, -0.5f, 1 / 6.0f};
    const float square[] = {0.5f, -1, 0.5f, 0};
    const float linear[] = {-0.5f, 0, 0.5f, 0};
    const float constant[] = {1 / 6.0f, 4 / 6.0f, 1 / 6.0f, 0};
    return ((cubic[knot] * t + square[knot]) * t + linear[knot]) * t + constant[knot];
}

static INLINED float spline_slope(int knot, float t) {
    const float square[] = {-0.5f, 1.5f, -1.5f, 0.5f};
    const float linear[] = {1, -2, 1, 0};
    const float constant[] = {-0.5f, 0, 0.5f, 0};
    return (square[knot] * t + linear[knot]) * t + constant[knot];
}

static INLINED Four four_at(const float *heights) {
    Four four;
    memcpy(&four, heights, sizeof four);
    return four;
}

static INLINED void put_four(float *heights, Four four) {
    memcpy(heights, &four, sizeof four);
}

static INLINED Four blend_rows(const float *corner, int stride, float weights[4][FLOCK], int i) {
    return (four_at(corner) * weights[0][i] + four_at(corner + stride) * weights[1][i]) +
           (four_at(corner + 2 * stride) * weights[2][i] +
            four_at(corner + 3 * stride) * weights[3][i]);
}

static INLINED float blend_columns(const float *row, float weights[4][FLOCK], int i) {
    return (row[0] * weights[0][i] + row[2] * weights[2][i]) +
           (row[1] * weights[1][i] + row[3] * weights[3][i]);
}

static INLINED void find_touches(const Flock *restrict flock, Touches *restrict touches) {
    for (int i = 0; i < FLOCK; i++) {
        int column = (int)flock->x[i];
        int row = (int)flock->y[i];
        float u = flock->x[i] - (float)column;
        float v = flock->y[i] - (float)row;
        touches->corner[i] = (row - 1) * flock->stride + column - 1;
#pragma GCC unroll 4
        for (int knot = 0; knot < 4; knot++) {
            touches->across[knot][i] = spline(knot, u);
            touches->down[knot][i] = spline(knot, v);
            touches->across_slope[knot][i] = spline_slope(knot, u);
            touches->down_slope[knot][i] = spline_slope(knot, v);
        }
    }
}

// Only the middle loop, which reads the ground, has to go drop by drop.
static INLINED void feel_ground(Flock *restrict flock, Touches *restrict touches) {
    find_touches(flock, touches);
    float heights[FLOCK][4];
    float slopes[FLOCK][4];
    for (int i = 0; i < FLOCK; i++) {
        const float *corner = flock->origin + touches->corner[i];
        put_four(heights[i], blend_rows(corner, flock->stride, touches->down, i));
        put_four(slopes[i], blend_rows(corner, flock->stride, touches->down_slope, i));
    }
    for (int i = 0; i < FLOCK; i++) {
        flock->height[i] = blend_columns(heights[i], touches->across, i);
        flock->slope_x[i] = blend_columns(heights[i], touches->across_slope, i);
        flock->slope_y[i] = blend_columns(slopes[i], touches->across, i);
    }
}

static INLINED void shape_ground(const Flock *flock, const Touches *touches) {
    float changes[FLOCK][4];
    for (int i = 0; i < FLOCK; i++) {
#pragma GCC unroll 4
        for (int column = 0; column < 4; column++) {
            changes[i][column] = touches->across[column][i] * flock->change[i];
        }
    }
    float *origin = flock->origin;
    int stride = flock->stride;
    for (int i = 0; i < FLOCK; i++) {
        float *corner = origin + touches->corner[i];
#pragma GCC unroll 4
        for (int row = 0; row < 4; row++) {
            float *heights = corner + row * stride;
            put_four(heights, four_at(heights) + four_at(changes[i]) * touches->down[row][i]);
        }
    }
}

// A drop cuts toward the load that its fall can carry, or sheds what is more than that.
static INLINED void trade_load(Flock *flock, Rain rain) {
    for (int i = 0; i < FLOCK; i++) {
        float fall = greater(flock->last_height[i], rain.base_level) -
                     greater(flock->height[i], rain.base_level);
        float excess = flock->load[i] - CAPACITY * rain.force * greater(fall, 0);
        float change = excess * (excess > 0 ? SHEDDING : CUTTING);
        change = isnan(flock->last_height[i] + flock->height[i]) ? 0 : change;
        flock->load[i] -= change;
        flock->change[i] = change > 0 ? STAYING * change : change;
    }
}

// A drop that has met a void stays there.
static INLINED void run_downhill(Flock *flock, Rain rain) {
    const float tiny = 1e-20f;
    for (int i = 0; i < FLOCK; i++) {
        float east = -flock->slope_x[i] * rain.step_x;
        float south = -flock->slope_y[i] * rain.step_y;
        float pull = (1 - INERTIA) / sqrtf(east * east + south * south + tiny);
        east = INERTIA * flock->heading_x[i] + pull * east;
        south = INERTIA * flock->heading_y[i] + pull * south;
        float scale = 1 / sqrtf(east * east + south * south + tiny);
        flock->heading_x[i] = isnan(scale) ? 0 : east * scale;
        flock->heading_y[i] = isnan(scale) ? 0 : south * scale;
        flock->x[i] += flock->heading_x[i] * rain.step_x;
        flock->y[i] += flock->heading_y[i] * rain.step_y;
        flock->last_height[i] = flock->height[i];
    }
}

VECTORISED static void run_flock(Flock *flock, Rain rain) {
    Touches touches[2];
    feel_ground(flock, &touches[0]);
    for (int step = 0; step < RAIN_DROP_STEPS; step++) {
        run_downhill(flock, rain);
        feel_ground(flock, &touches[(step + 1) % 2]);
        trade_load(flock, rain);
        shape_ground(flock, &touches[step % 2]);
    }
}

// A quarter of the blocks: every other one, across and down.
typedef struct {
    const Rain *rain;
    const Relief *relief;
    const Progress *progress;
    Rect wet;   // where rain falls
    Rect first; // block
    int across;
    uint64_t seed;
} Quarter;

static bool rain_on_block(void *context, int index, Error *error) {
    const Quarter *quarter = context;
    const Relief *relief = quarter->relief;
    Rect block = rect_moved(quarter->first, index % quarter->across * 2 * BLOCK_SIDE,
                            index / quarter->across * 2 * BLOCK_SIDE);
    block = rect_intersection(block, quarter->wet);
    int west = int_max(block.x0 - BLOCK_SIDE, relief->padded.x0);
    int north = int_max(block.y0 - BLOCK_SIDE, relief->padded.y0);
    uint64_t random = mix64(quarter->seed + (uint64_t)index);
    // Rounded up or down by chance, so that part of a block gets its fair share.
    double flocks = (double)rect_area(block) / (RAIN_SAMPLES_PER_DROP * FLOCK);
    for (int left = (int)(flocks + random_fraction(&random)); left > 0; left--) {
        Flock flock = {.origin = relief_at(relief, west, north),
                       .stride = rect_width(relief->padded)};
        for (int i = 0; i < FLOCK; i++) {
            flock.x[i] = (float)(block.x0 - west + random_fraction(&random) * rect_width(block));
            flock.y[i] = (float)(block.y0 - north + random_fraction(&random) * rect_height(block));
        }
        run_flock(&flock, *quarter->rain);
    }
    return progress_check(quarter->progress, error);
}

bool rain_fall(const Rain *rain, const Relief *relief, const Progress *progress, Error *error) {
    uint64_t random = rain->seed;
    Rect wet = rect_grown((Rect){0, 0, relief->width, relief->height}, RELIEF_APRON, RELIEF_APRON);
    // Each shower has its blocks elsewhere, so their borders leave no mark.
    int west = wet.x0 - (int)(random_next(&random) % BLOCK_SIDE);
    int north = wet.y0 - (int)(random_next(&random) % BLOCK_SIDE);
    for (int i = 0; i < 4; i++) {
        int x = west + i % 2 * BLOCK_SIDE;
        int y = north + i / 2 * BLOCK_SIDE;
        Quarter quarter = {
            .rain = rain,
            .relief = relief,
            .progress = progress,
            .wet = wet,
            .first = {x, y, x + BLOCK_SIDE, y + BLOCK_SIDE},
            .across = (wet.x1 - x + 2 * BLOCK_SIDE - 1) / (2 * BLOCK_SIDE),
            .seed = random_next(&random),
        };
        int count = quarter.across * ((wet.y1 - y + 2 * BLOCK_SIDE - 1) / (2 * BLOCK_SIDE));
        if (!parallel_if(count > FEW_BLOCKS, count, rain_on_block, &quarter, error)) {
            return false;
        }
    }
    return true;
}
