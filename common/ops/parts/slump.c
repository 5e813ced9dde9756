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
    MARGIN = 16,     // as wide as keeps the arrays aligned
    SWEEP_WIDTH = 36 * TILE_SIDE,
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
    bool *gave;  // and whether a sample in it, or just north or south of it, gave anything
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

static INLINED uint32_t mask_if(bool condition) {
    return 0u - condition;
}

static INLINED uint32_t drop_to(int32_t height, int32_t neighbour_less_one) {
    return ((uint32_t)height + ~(uint32_t)neighbour_less_one) &
           mask_if(height > neighbour_less_one);
}

// What a sample gives away in one step. All of it goes one way.
typedef struct {
    uint32_t all, east, west, south, north;
} Gift;

static INLINED Gift gift_of(const int32_t *height, int stride, Rule rule, bool is_square) {
    int32_t east = less_one(height[1]);
    int32_t west = less_one(height[-1]);
    int32_t south = less_one(height[stride]);
    int32_t north = less_one(height[-stride]);
    int32_t lowest_x = int_min(east, west);
    int32_t lowest_y = int_min(south, north);
    bool is_y_steeper = is_square ? lowest_y < lowest_x
                                  : drop_to(*height, lowest_y) * rule.cell_x >
                                        drop_to(*height, lowest_x) * rule.cell_y;
    uint32_t drop = drop_to(*height, is_y_steeper ? lowest_y : lowest_x);
    uint32_t stable = is_y_steeper && !is_square ? rule.stable_y : rule.stable_x;
    uint32_t all = drop >> 2 & mask_if(drop > stable);
    uint32_t along_y = all & mask_if(is_y_steeper);
    Gift gift = {.all = all,
                 .west = (all - along_y) & mask_if(west < east),
                 .north = along_y & mask_if(north < south)};
    gift.east = all - along_y - gift.west;
    gift.south = along_y - gift.north;
    return gift;
}

// What is carried from one row of a sweep to the next. Sums wrap on the way, but a new height lies
// between those of its neighbours, so it fits.
typedef struct {
    uint32_t held[SWEEP_WIDTH];  // the new heights, but for what comes from the south
    uint32_t south[SWEEP_WIDTH]; // on its way there
    // On their way too. These have margins, for the sample beyond each end.
    uint32_t east[MARGIN + SWEEP_WIDTH], west[SWEEP_WIDTH + MARGIN];
} Sweep;

// The processor does not look far enough ahead by itself when the sheets are not in its cache.
static INLINED void prefetch_block_row(const int32_t *row, int rows_on, int stride) {
    const int cache_line = 64; // bytes
    // As a number, since it may lie beyond the sheet.
    uintptr_t address = (uintptr_t)row + sizeof *row * rows_on * stride;
    for (size_t offset = 0; offset < TILE_SIDE * sizeof *row; offset += cache_line) {
        __builtin_prefetch((const void *)(address + offset)); // NOLINT(performance-no-int-to-ptr)
    }
}

// Takes in a row of heights, which completes the new heights of the row above. `gave` is by block.
static INLINED void sweep_cells(Sweep *restrict sweep, const int32_t *heights, int stride,
                                int count, Rule rule, bool is_square, int32_t *restrict above,
                                bool *gave) {
    uint32_t *east = sweep->east + MARGIN;
    east[-1] = gift_of(heights - 1, stride, rule, is_square).east;
    sweep->west[count] = gift_of(heights + count, stride, rule, is_square).west;
    for (int first = 0; first < count; first += TILE_SIDE) {
        prefetch_block_row(heights + first, 2, stride);
        prefetch_block_row(above + first, 1, stride);
        uint32_t any = 0;
        INDEPENDENT
        for (int i = first, end = int_min(first + TILE_SIDE, count); i < end; i++) {
            Gift gift = gift_of(heights + i, stride, rule, is_square);
            above[i] = (int32_t)(sweep->held[i] + gift.north);
            sweep->held[i] = (uint32_t)heights[i] - gift.all + sweep->south[i];
            sweep->south[i] = gift.south;
            east[i] = gift.east;
            sweep->west[i] = gift.west;
            any |= gift.all;
        }
        gave[first / TILE_SIDE] |= any != 0;
    }
    for (int i = 0; i < count; i++) {
        sweep->held[i] += east[i - 1] + sweep->west[i + 1];
    }
}

// `area` is of blocks that lie side by side, and `gave` is theirs.
VECTORISED static void sweep_area(const Slide *slide, Rect area, bool *gave) {
    Rule rule = slide->rule;
    int stride = rect_width(slide->now.padded);
    int count = rect_width(area);
    _Alignas(64) Sweep sweep;
    int32_t unwanted[SWEEP_WIDTH];
    memset(sweep.held, 0, count * sizeof *sweep.held);
    memset(sweep.south, 0, count * sizeof *sweep.south);
    for (int y = area.y0 - 1; y <= area.y1; y++) {
        const int32_t *heights = sheet_at(&slide->now, area.x0, y);
        int32_t *above = y > area.y0 ? sheet_at(&slide->next, area.x0, y - 1) : unwanted;
        if (rule.cell_x == rule.cell_y) {
            sweep_cells(&sweep, heights, stride, count, rule, true, above, gave);
        } else {
            sweep_cells(&sweep, heights, stride, count, rule, false, above, gave);
        }
    }
}

static void step_blocks(const Slide *slide, Rect blocks) {
    Rect all = slide->now.area;
    Rect area = {blocks.x0 * TILE_SIDE, blocks.y0 * TILE_SIDE, blocks.x1 * TILE_SIDE,
                 blocks.y1 * TILE_SIDE};
    sweep_area(slide, rect_intersection(rect_moved(area, all.x0, all.y0), all),
               slide->gave + rect_index(slide->blocks, blocks.x0, blocks.y0));
}

static bool step_band(void *context, int y, Error *error) {
    (void)error;
    const Slide *slide = context;
    const bool *awake = slide->awake + rect_index(slide->blocks, 0, y);
    for (int first = 0, end = 0; first < slide->blocks.x1; first = end) {
        int limit = int_min(slide->blocks.x1, first + SWEEP_WIDTH / TILE_SIDE);
        while (end < limit && awake[end] == awake[first]) {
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
