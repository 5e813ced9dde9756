#include "server/formats/framing.h"

#include "common/terrain/resample.h"
#include "server/formats/geo/crs.h"

#include <inttypes.h>
#include <math.h>

static bool choose_crop(const ImportOptions *options, const Grid *file, Rect *crop, Error *error) {
    const double *box = options->crop;
    if (isnan(box[0])) {
        *crop = grid_area(file);
        return true;
    }
    bool is_whole = true;
    for (int i = 0; i < 4; i++) {
        is_whole = is_whole && box[i] == floor(box[i]);
    }
    if (!is_whole || box[2] < GRID_MIN_SIDE || box[3] < GRID_MIN_SIDE ||
        box[0] + box[2] > file->width || box[1] + box[3] > file->height) {
        return fail(error, ERROR_INVALID,
                    "--crop takes the first column and row, from 0, and a width and height of at "
                    "least %d, all whole and within the file's %dx%d samples",
                    GRID_MIN_SIDE, file->width, file->height);
    }
    *crop = (Rect){(int)box[0], (int)box[1], (int)(box[0] + box[2]), (int)(box[1] + box[3])};
    return true;
}

// A degree's length changes with the latitude, so a part may have other cells than the whole.
static bool measure_part(Grid *file, Rect crop, Error *error) {
    Georeference part = file->place;
    part.y += crop.y0 * part.dy;
    double whole_cell[2];
    double part_cell[2];
    if (!crs_cell_size(&file->place, file->height, whole_cell, error) ||
        !crs_cell_size(&part, rect_height(crop), part_cell, error)) {
        return false;
    }
    file->cell_x *= part_cell[0] / whole_cell[0];
    file->cell_y *= part_cell[1] / whole_cell[1];
    return true;
}

static int64_t side_for(int side, double cell, int wanted_side, double wanted_cell) {
    if (!isnan(wanted_cell)) {
        return llround(fmax((side - 1) * cell / wanted_cell, 1)) + 1;
    }
    return wanted_side ? wanted_side : side;
}

static bool refuse_size(const ImportOptions *options, int64_t width, int64_t height, Error *error) {
    bool is_shaped = !isnan(options->crop[0]) || !isnan(options->resample_cell[0]);
    return fail(error, ERROR_INVALID,
                "a world has %d to %d samples a side, not %" PRId64 "x%" PRId64 ": take a %spart "
                "with --crop COLUMN,ROW,WIDTH,HEIGHT, or make it coarser with --resample WxH or "
                "--resample-cell M",
                GRID_MIN_SIDE, GRID_MAX_SIDE, width, height, is_shaped ? "smaller " : "");
}

bool framing_of(const ImportOptions *options, const Grid *file, Framing *framing, Error *error) {
    if (options->resample[0] != 0 && !isnan(options->resample_cell[0])) {
        return fail(error, ERROR_INVALID, "give --resample or --resample-cell, but not both");
    }
    Rect crop;
    if (!choose_crop(options, file, &crop, error)) {
        return false;
    }
    Grid source = *file;
    bool is_measured = file->place.known && isnan(options->cell[0]);
    if (is_measured && rect_height(crop) < file->height && !measure_part(&source, crop, error)) {
        return false;
    }
    int64_t width =
        side_for(rect_width(crop), source.cell_x, options->resample[0], options->resample_cell[0]);
    int64_t height =
        side_for(rect_height(crop), source.cell_y, options->resample[1], options->resample_cell[1]);
    if (width > GRID_MAX_SIDE || height > GRID_MAX_SIDE) {
        return refuse_size(options, width, height, error);
    }
    framing->crop = crop;
    return grid_resample(&source, crop, width, height, &framing->grid, error);
}

static int64_t at_most_a_world(int64_t side) {
    return side < GRID_MAX_SIDE ? side : GRID_MAX_SIDE;
}

bool framing_file_grid(const ImportOptions *options, int64_t width, int64_t height,
                       const double cell[2], Grid *file, Error *error) {
    if (width > FILE_MAX_SIDE || height > FILE_MAX_SIDE) {
        return fail(error, ERROR_INVALID,
                    "a world has %d to %d samples a side, not %" PRId64 "x%" PRId64
                    ", and a file of over %d a side is too large even to crop",
                    GRID_MIN_SIDE, GRID_MAX_SIDE, width, height, FILE_MAX_SIDE);
    }
    if (!grid_init(file, at_most_a_world(width), at_most_a_world(height), cell[0], cell[1],
                   error)) {
        return false;
    }
    file->width = (int)width;
    file->height = (int)height;
    return framing_of(options, file, &(Framing){0}, error);
}
