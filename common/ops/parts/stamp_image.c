#include "common/ops/parts/stamp_image.h"

#include "common/base/memory.h"
#include "common/terrain/samples.h"

#include <string.h>

static int shrunk_side(int side, int longer_side) {
    if (longer_side <= STAMP_MAX_SIDE) {
        return side;
    }
    return int_max((side * STAMP_MAX_SIDE + longer_side / 2) / longer_side, GRID_MIN_SIDE);
}

// What one of `from` cells gives to `to` larger ones that span the same length: it lies in the cell
// `index`, and perhaps in the next.
typedef struct {
    int index;
    double shares[2];
} Overlap;

static Overlap overlap_of(int cell, int from, int to) {
    int index = cell * to / from;
    int inside = int_min((index + 1) * from - cell * to, to);
    return (Overlap){index, {(double)inside / from, (double)(to - inside) / from}};
}

typedef struct {
    int width, height;
    double *sums; // 0 to 1; with a spare row and column, whose shares are 0
} Canvas;

static void add_row(const Canvas *canvas, const Grid *grid, HeightStats range, int y,
                    const int32_t *heights) {
    Overlap down = overlap_of(y, grid->height, canvas->height);
    for (int x = 0; x < grid->width; x++) {
        Overlap across = overlap_of(x, grid->width, canvas->width);
        double metres = heights[x] == SAMPLE_VOID ? range.min : grid_metres(grid, heights[x]);
        double level = (metres - range.min) / (range.max - range.min);
        for (int i = 0; i < 2; i++) {
            double *sums = canvas->sums + (down.index + i) * (canvas->width + 1) + across.index;
            sums[0] += level * down.shares[i] * across.shares[0];
            sums[1] += level * down.shares[i] * across.shares[1];
        }
    }
}

static bool add_rows(const Canvas *canvas, const Terrain *terrain, HeightStats range,
                     Progress *progress, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    int32_t *row = memory_new(grid->width, sizeof *row);
    bool is_going = true;
    for (int y = 0; is_going && y < grid->height; y++) {
        is_going =
            progress_report(progress, (double)y / grid->height, error) &&
            terrain_read(terrain, LAYER_HEIGHT, (Rect){0, y, grid->width, y + 1}, row, error);
        add_row(canvas, grid, range, y, row);
    }
    free(row);
    return is_going;
}

static void append_image(const Canvas *canvas, Buffer *bytes) {
    StampImage header = {.width = (uint16_t)canvas->width, .height = (uint16_t)canvas->height};
    buffer_append(bytes, &header, sizeof header);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            double sum = clamp(canvas->sums[y * (canvas->width + 1) + x], 0, 1);
            uint16_t level = (uint16_t)round_even(sum * STAMP_WHITE);
            buffer_append(bytes, &level, sizeof level);
        }
    }
}

bool stamp_image_make(const Terrain *terrain, Buffer *bytes, Progress *progress, Error *error) {
    HeightStats range = terrain_height_stats(terrain);
    if (!(range.min < range.max)) {
        return fail(error, ERROR_INVALID,
                    "the image is one shade all over, so it has no shape to stamp (transparency "
                    "does not count)");
    }
    const Grid *grid = terrain_grid(terrain);
    int longer_side = int_max(grid->width, grid->height);
    Canvas canvas = {.width = shrunk_side(grid->width, longer_side),
                     .height = shrunk_side(grid->height, longer_side)};
    canvas.sums = memory_new((canvas.width + 1) * (canvas.height + 1), sizeof *canvas.sums);
    bool is_made = add_rows(&canvas, terrain, range, progress, error);
    if (is_made) {
        append_image(&canvas, bytes);
    }
    free(canvas.sums);
    return is_made;
}

static bool is_valid_side(int side) {
    return side >= GRID_MIN_SIDE && side <= STAMP_MAX_SIDE;
}

const StampImage *stamp_image_in(const Buffer *bytes, Error *error) {
    const StampImage *image = (const StampImage *)bytes->bytes;
    if (bytes->size < sizeof *image || !is_valid_side(image->width) ||
        !is_valid_side(image->height) ||
        bytes->size != sizeof *image + sizeof(uint16_t) * image->width * image->height) {
        error_set(error, ERROR_DAMAGED, "a stamp's image is damaged");
        return NULL;
    }
    return image;
}

bool stamp_is_hash(const char *text) {
    return strlen(text) == STAMP_HASH_LENGTH &&
           strspn(text, "0123456789abcdef") == STAMP_HASH_LENGTH;
}
