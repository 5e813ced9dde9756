#include "common/ops/parts/slump.h"

#include "common/base/angle.h"
#include "common/base/memory.h"
#include "common/base/parallel.h"
#include "common/base/vector.h"
#include "common/ops/parts/sheet.h"

#include <math.h>
#include <string.h>

enum {
    BORDER = 2,      // a sample's change depends on its neighbours' neighbours
    FEW_BLOCKS = 64, // not worth starting threads for
};

// What a sample gives away in one step: four times the amount, plus its direction.
typedef uint32_t Gift;

enum {
    EAST,
    WEST,
    SOUTH,
    NORTH,
    DIRECTION_MASK = 3,
};

typedef struct {
    double cell_x, cell_y;
    uint32_t stable_x, stable_y; // the greatest drops, in height steps, that stay
} Rule;

// The sheet is cut into blocks of a tile's size, and those at rest are skipped. A block that a step
// left unchanged is the same in both sheets.
typedef struct {
    Rule rule;
    Sheet now, next;
    Rect blocks;
    bool *awake; // by block: whether this step may change it
    bool *gave;  // and whether one of its samples gave anything
} Slide;

static Rule rule_for(double angle, const Grid *grid) {
    // Two sines make it exactly 1 at 45 degrees.
    double tangent = sine_of_degrees(angle) / sine_of_degrees(90 - angle);
    double steps_per_cell_metre = tangent * grid_steps_per_metre(grid);
    return (Rule){
        .cell_x = grid->cell_x,
        .cell_y = grid->cell_y,
        .stable_x = (uint32_t)fmin(steps_per_cell_metre * grid->cell_x, UINT32_MAX),
        .stable_y = (uint32_t)fmin(steps_per_cell_metre * grid->cell_y, UINT32_MAX),
    };
}

// A void is the lowest of all numbers, so it never gives. Less one it is the highest, so it is
// never the lowest neighbour.
static INLINED int32_t less_one(int32_t height) {
    return (int32_t)((uint32_t)height - 1);
}

static INLINED uint32_t drop_to(int32_t height, int32_t neighbour_less_one) {
    return height > neighbour_less_one ? (uint32_t)height - (uint32_t)neighbour_less_one - 1 : 0;
}

static INLINED Gift gift_of(const int32_t *height, int stride, Rule rule, bool is_square) {
    int32_t east = less_one(height[1]);
    int32_t west = less_one(height[-1]);
    int32_t south = less_one(height[stride]);
    int32_t north = less_one(height[-stride]);
    uint32_t drop_x = drop_to(*height, int_min(east, west));
    uint32_t drop_y = drop_to(*height, int_min(south, north));
    Gift along_x = (drop_x & ~DIRECTION_MASK) | (west < east ? WEST : EAST);
    Gift along_y = (drop_y & ~DIRECTION_MASK) | (north < south ? NORTH : SOUTH);
    along_x = drop_x > rule.stable_x ? along_x : 0;
    along_y = drop_y > rule.stable_y ? along_y : 0;
    bool is_x_steeper = is_square ? drop_x >= drop_y : drop_x * rule.cell_y >= drop_y * rule.cell_x;
    return is_x_steeper ? along_x : along_y;
}

VECTORISED static void choose_gifts(const int32_t *heights, int stride, int count, Rule rule,
                                    Gift *restrict gifts) {
    if (rule.cell_x == rule.cell_y) {
        for (int i = 0; i < count; i++) {
            gifts[i] = gift_of(heights + i, stride, rule, true);
        }
    } else {
        for (int i = 0; i < count; i++) {
            gifts[i] = gift_of(heights + i, stride, rule, false);
        }
    }
}

static INLINED uint32_t amount_going(Gift gift, Gift direction) {
    return (gift & DIRECTION_MASK) == direction ? gift >> 2 : 0;
}

// Three rows of gifts. Each begins one sample west of the run of heights.
typedef struct {
    Gift *north, *own, *south;
} GiftRows;

// The result lies between the heights of the neighbours, so it fits. `gave` is by block.
VECTORISED static void exchange_gifts(const int32_t *heights, GiftRows rows, int count,
                                      int32_t *restrict result, bool *gave) {
    for (int first = 0; first < count; first += TILE_SIDE) {
        uint32_t any = 0;
        for (int i = first, end = int_min(first + TILE_SIDE, count); i < end; i++) {
            uint32_t given = rows.own[i + 1] >> 2;
            uint32_t got = amount_going(rows.own[i], EAST) + amount_going(rows.own[i + 2], WEST) +
                           amount_going(rows.north[i + 1], SOUTH) +
                           amount_going(rows.south[i + 1], NORTH);
            result[i] = (int32_t)((uint32_t)heights[i] - given + got);
            any |= given;
        }
        gave[first / TILE_SIDE] |= any != 0;
    }
}

// `blocks` lie side by side.
static void step_blocks(const Slide *slide, Rect blocks) {
    Rect all = slide->now.area;
    Rect area = {blocks.x0 * TILE_SIDE, blocks.y0 * TILE_SIDE, blocks.x1 * TILE_SIDE,
                 blocks.y1 * TILE_SIDE};
    area = rect_intersection(rect_moved(area, all.x0, all.y0), all);
    int count = rect_width(area) + 2;
    Gift *gifts = memory_resize(NULL, 3 * count, sizeof *gifts);
    GiftRows rows = {gifts, gifts + count, gifts + 2 * count};
    for (int y = area.y0 - 2; y < area.y1; y++) {
        rows = (GiftRows){.north = rows.own, .own = rows.south, .south = rows.north};
        choose_gifts(sheet_at(&slide->now, area.x0 - 1, y + 1), rect_width(slide->now.padded),
                     count, slide->rule, rows.south);
        if (y >= area.y0) {
            exchange_gifts(sheet_at(&slide->now, area.x0, y), rows, rect_width(area),
                           sheet_at(&slide->next, area.x0, y),
                           slide->gave + rect_index(slide->blocks, blocks.x0, blocks.y0));
        }
    }
    free(gifts);
}

static bool step_band(void *context, int y, Error *error) {
    (void)error;
    const Slide *slide = context;
    const bool *awake = slide->awake + rect_index(slide->blocks, 0, y);
    for (int first = 0, end = 0; first < slide->blocks.x1; first = end) {
        while (end < slide->blocks.x1 && awake[end] == awake[first]) {
            end++;
        }
        if (awake[first]) {
            step_blocks(slide, (Rect){first, y, end, y + 1});
        }
    }
    return true;
}

static bool is_near_a_gift(const Slide *slide, int x, int y) {
    Rect around = rect_intersection((Rect){x - 1, y - 1, x + 2, y + 2}, slide->blocks);
    bool found = false;
    for (int row = around.y0; row < around.y1; row++) {
        for (int column = around.x0; column < around.x1; column++) {
            found |= slide->gave[rect_index(slide->blocks, column, row)];
        }
    }
    return found;
}

// Returns how many blocks the next step may change.
static int wake_blocks(const Slide *slide) {
    int total = (int)rect_area(slide->blocks);
    int count = 0;
    for (int i = 0; i < total; i++) {
        slide->awake[i] = is_near_a_gift(slide, i % slide->blocks.x1, i / slide->blocks.x1);
        count += slide->awake[i];
    }
    memset(slide->gave, false, rect_area(slide->blocks));
    return count;
}

static bool run_steps(Slide *slide, int steps, Progress *progress, Error *error) {
    memset(slide->gave, true, rect_area(slide->blocks));
    for (int step = 0, awake; step < steps && (awake = wake_blocks(slide)); step++) {
        if (!progress_report(progress, (double)step / steps, error) ||
            !parallel_if(awake > FEW_BLOCKS, slide->blocks.y1, step_band, slide, error)) {
            return false;
        }
        Sheet spare = slide->now;
        slide->now = slide->next;
        slide->next = spare;
    }
    return true;
}

static void wall_in(const Sheet *sheet, const Capsule *within, const Grid *grid) {
    for (int y = sheet->area.y0; y < sheet->area.y1; y++) {
        for (int x = sheet->area.x0; x < sheet->area.x1; x++) {
            if (capsule_distance(within, x * grid->cell_x, y * grid->cell_y) > within->radius) {
                *sheet_at(sheet, x, y) = SAMPLE_VOID;
            }
        }
    }
}

bool slump_apply(const Slump *slump, Terrain *terrain, Progress *progress, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    Rect area = slump->within ? capsule_area(slump->within, grid) : grid_area(grid);
    Rect blocks = tiles_covering(rect_moved(area, -area.x0, -area.y0));
    Slide slide = {
        .rule = rule_for(slump->angle, grid),
        .now = sheet_new(area, BORDER),
        .next = sheet_new(area, BORDER),
        .blocks = blocks,
        .awake = memory_new(rect_area(blocks), sizeof(bool)),
        .gave = memory_new(rect_area(blocks), sizeof(bool)),
    };
    bool done = sheet_read(&slide.now, terrain, error);
    if (done && slump->within) {
        wall_in(&slide.now, slump->within, grid);
    }
    done = done && run_steps(&slide, slump->steps, progress, error);
    sheet_free(&slide.next);
    done = done && sheet_write(&slide.now, terrain, error);
    sheet_free(&slide.now);
    free(slide.awake);
    free(slide.gave);
    return done;
}
