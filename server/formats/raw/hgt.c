// SRTM .hgt: one degree by one of big-endian int16 metres, with no header. Its name, such as
// N44W072, gives the latitude and longitude of its south-west sample.
#include "server/formats/geo/crs.h"
#include "server/formats/raw/raw.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

enum {
    HGT_VOID = -32768,
    SECONDS_PER_DEGREE = 3600,
};

static const RawLayout layout = {
    .format = SAMPLES_SIGNED, .sample_size = sizeof(int16_t), .byte_order = BYTES_BIG};

// Tiles have whole arc-seconds to a cell, or whole cells to an arc-second.
static bool is_tile_side(int64_t side) {
    int64_t cells = side - 1;
    return cells > 0 && (SECONDS_PER_DEGREE % cells == 0 || cells % SECONDS_PER_DEGREE == 0);
}

static bool find_size(const Import *import, int64_t *width, int64_t *height, Error *error) {
    *width = import->options->size[0];
    *height = import->options->size[1];
    if (*width != 0) {
        return true;
    }
    // Beyond 50 degrees, some one-second tiles have half the columns.
    *width = SECONDS_PER_DEGREE / 2 + 1;
    *height = SECONDS_PER_DEGREE + 1;
    if (import->size == *width * *height * layout.sample_size) {
        return true;
    }
    *width = *height = raw_square_side(import, &layout);
    return is_tile_side(*width) ||
           fail(error, ERROR_INVALID,
                "the file is truncated or damaged: it has %" PRId64 " bytes, and an .hgt tile has "
                "2884802 (1201x1201) or 25934402 (3601x3601). For another shape give --size WxH",
                import->size);
}

// Reads the likes of "W072" and returns what follows it; NULL if that is not there.
static const char *read_degrees(const char *text, const char signs[2], int digits, int *degrees) {
    int letter = toupper((unsigned char)*text++);
    if (letter != signs[0] && letter != signs[1]) {
        return NULL;
    }
    int value = 0;
    for (int i = 0; i < digits; i++, text++) {
        if (!isdigit((unsigned char)*text)) {
            return NULL;
        }
        value = 10 * value + (*text - '0');
    }
    *degrees = letter == signs[0] ? value : -value;
    return isdigit((unsigned char)*text) ? NULL : text;
}

// Finds the corner anywhere in a name: "n44w072.SRTMGL3.hgt", "Copy of N44_W072.hgt".
static bool find_corner(const char *name, int *south, int *west) {
    for (; *name; name++) {
        const char *rest = read_degrees(name, "NS", 2, south);
        if (rest && read_degrees(rest + (*rest == '_'), "EW", 3, west) && *south >= -90 &&
            *south < 90 && *west >= -180 && *west < 180) {
            return true;
        }
    }
    return false;
}

static void note_no_place(const Import *import, const Grid *grid) {
    notes_add(import->notes,
              "The name does not say where the tile lies, so the world has no place on Earth. "
              "Name the file after its south-west corner, such as N44W072.hgt.");
    if (isnan(import->options->cell[0])) {
        notes_add(import->notes,
                  "Assumed cells of %.4g by %.4g m, as on the equator; --cell sets their size.",
                  grid->cell_x, grid->cell_y);
    }
}

static bool find_grid(const Import *import, int64_t width, int64_t height, Grid *grid,
                      Error *error) {
    Georeference place = {.epsg = EPSG_WGS84,
                          .y = 0.5,
                          .dx = 1.0 / (double)(width - 1),
                          .dy = -1.0 / (double)(height - 1)};
    int south;
    int west;
    if (find_corner(import->name, &south, &west)) {
        place.x = west;
        place.y = south + 1;
        return import_placed_grid(import, width, height, &place, grid, error);
    }
    double on_equator[2];
    if (!crs_cell_size(&place, height, on_equator, error) ||
        !import_grid(import, width, height, on_equator, grid, error)) {
        return false;
    }
    note_no_place(import, grid);
    return true;
}

static bool read_hgt(const Import *import, Error *error) {
    int64_t width;
    int64_t height;
    if (!find_size(import, &width, &height, error)) {
        return false;
    }
    Grid grid;
    Values values = values_new(import, HGT_VOID);
    if (!find_grid(import, width, height, &grid, error) ||
        !raw_read(&layout, &grid, &values, error)) {
        return false;
    }
    values_note_doubts(&values);
    return true;
}

const Importer hgt_importer = {
    .name = "an .hgt",
    .extensions = EXTENSIONS("hgt"),
    .uses = USES_RAW,
    .read = read_hgt,
};
