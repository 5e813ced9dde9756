#include "server/formats/raw/raw.h"

#include "common/base/memory.h"

#include <inttypes.h>
#include <math.h>

int64_t raw_square_side(const Import *import, const RawLayout *layout) {
    int64_t side = llround(sqrt((double)import->size / layout->sample_size));
    return side * side * layout->sample_size == import->size ? side : 0;
}

bool raw_grid(const Import *import, const RawLayout *layout, Grid *grid, Error *error) {
    const int *size = import->options->size;
    if (size[0] != 0) {
        return import_grid(import, size[0], size[1], NULL, grid, error);
    }
    if (import->size % layout->sample_size != 0) {
        return fail(error, ERROR_INVALID,
                    "the file is truncated, or of another format: its %" PRId64
                    " bytes are not a whole number of %d-byte samples",
                    import->size, layout->sample_size);
    }
    int64_t side = raw_square_side(import, layout);
    if (side == 0) {
        return fail(error, ERROR_INVALID,
                    "the file's %" PRId64 " samples do not make a square: give its shape with "
                    "--size WxH, unless it is truncated",
                    import->size / layout->sample_size);
    }
    notes_add(import->notes, "Assumed a square of %" PRId64 "x%" PRId64 "; --size sets the shape.",
              side, side);
    return import_grid(import, side, side, NULL, grid, error);
}

static bool check_length(const Import *import, const RawLayout *layout, const Grid *grid,
                         Error *error) {
    if (layout->has_header) {
        double needed = (double)layout->start + (double)layout->row_size * grid->height;
        return needed <= (double)import->size ||
               fail(error, ERROR_INVALID,
                    "the file is truncated, or the .hdr file is another's: by that it has %.0f "
                    "bytes or more, not %" PRId64,
                    needed, import->size);
    }
    int64_t expected = rect_area(grid_area(grid)) * layout->sample_size;
    return import->size == expected ||
           fail(error, ERROR_INVALID,
                "%dx%d samples take %" PRId64 " bytes, but the file has %" PRId64 ": %s",
                grid->width, grid->height, expected, import->size,
                import->size < expected ? "it is truncated, or --size is wrong"
                                        : "--size is wrong, or it has a header");
}

static void reverse_bytes(uint8_t *samples, size_t count, int size) {
    for (uint8_t *sample = samples; sample < samples + count * size; sample += size) {
        for (int low = 0, high = size - 1; low < high; low++, high--) {
            uint8_t byte = sample[low];
            sample[low] = sample[high];
            sample[high] = byte;
        }
    }
}

bool raw_visit(const Import *import, const RawLayout *layout, const Grid *grid, RawVisitor *visit,
               void *context, Error *error) {
    if (!check_length(import, layout, grid, error) || !import_seek(import, layout->start, error)) {
        return false;
    }
    const ImportOptions *options = import->options;
    ByteOrder order = options->byte_order < 0 ? layout->byte_order : (ByteOrder)options->byte_order;
    Packing packing = {layout->format, 8 * layout->sample_size, 0, int_max(layout->stride, 1)};
    size_t row_size = layout->has_header ? layout->row_size : grid->width * layout->sample_size;
    uint8_t *samples = memory_resize(NULL, row_size, 1);
    double *stored = memory_resize(NULL, grid->width, sizeof *stored);
    bool read = true;
    for (int y = 0; read && y < grid->height; y++) {
        Run run = {.y = options->first_row == ROW_SOUTH ? grid->height - 1 - y : y,
                   .stride = 1,
                   .count = grid->width};
        read = import_read(import, samples, row_size, error);
        if (read) {
            if (order == BYTES_BIG) {
                reverse_bytes(samples, run.count * packing.stride, layout->sample_size);
            }
            unpack(packing, samples, run.count, stored);
            read = visit(context, run, stored, error);
        }
    }
    free(samples);
    free(stored);
    return read;
}

static bool put(void *values, Run run, double *stored, Error *error) {
    return values_put(values, run, stored, error);
}

bool raw_read(const RawLayout *layout, const Grid *grid, Values *values, Error *error) {
    const Import *import = values->import;
    intake_start(import->intake, grid);
    import->intake->advice = "if that marks a void, give --nodata; else check --byte-order";
    return raw_visit(import, layout, grid, put, values, error);
}
