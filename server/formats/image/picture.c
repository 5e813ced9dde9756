#include "server/formats/image/picture.h"

#include "common/base/memory.h"
#include "server/formats/geo/map_tile.h"

#include <inttypes.h>
#include <math.h>

// With no range to go by, an image is this many times as wide as white is high.
#define ASSUMED_ASPECT 8

void picture_range(const Import *import, const Grid *grid, int white, double range[2]) {
    range[0] = import->options->range[0];
    range[1] = import->options->range[1];
    if (isnan(range[0]) && import->aux->has_scale) {
        range[0] = import->aux->offset;
        range[1] = range[0] + white * import->aux->scale;
    } else if (isnan(range[0])) {
        double side = fmax(grid->width * grid->cell_x, grid->height * grid->cell_y);
        double top = side / ASSUMED_ASPECT;
        range[0] = 0;
        range[1] = fmin(top < 1 ? top : round(top), DEFAULT_BOUND);
        notes_add(import->notes,
                  "Assumed that black is 0 m and white %g m; --range MIN,MAX sets their heights.",
                  range[1]);
    }
}

static bool is_encoded(const Picture *picture) {
    int encoding = picture->import->options->encoding;
    return encoding == ENCODING_TERRAIN_RGB || encoding == ENCODING_TERRARIUM;
}

static bool is_by_brightness(const Picture *picture) {
    return !is_encoded(picture) && picture->legend.count == 0;
}

static bool check_options(Picture *picture, Error *error) {
    const ImportOptions *options = picture->import->options;
    if (options->legend[0] && options->encoding >= 0) {
        return fail(error, ERROR_INVALID, "give --legend or --encoding, not both");
    }
    if (is_encoded(picture) && picture->facts.is_lossy) {
        return fail(error, ERROR_INVALID,
                    "JPEG compression ruins heights that are encoded as colours: --encoding needs "
                    "the original PNG");
    }
    return !options->legend[0] || legend_parse(options->legend, &picture->legend, error);
}

static bool find_grid(Picture *picture, Error *error) {
    const Import *import = picture->import;
    PictureFacts facts = picture->facts;
    Georeference tile;
    if (import->options->tile[0]) {
        if (facts.width != facts.height) {
            return fail(error, ERROR_INVALID,
                        "--tile is for one square tile, and the image is %" PRId64 "x%" PRId64,
                        facts.width, facts.height);
        }
        if (!map_tile_place(import->options->tile, facts.width, &tile, error)) {
            return false;
        }
        facts.place = &tile;
    }
    if (facts.place) {
        return import_guessed_grid(import, facts.width, facts.height, *facts.place, false,
                                   &picture->grid, error);
    }
    if (is_encoded(picture) && isnan(import->options->cell[0])) {
        notes_add(import->notes, "For a map's tile, --tile Z/X/Y gives the cells and the place.");
    }
    return import_grid(import, facts.width, facts.height, facts.cell, &picture->grid, error);
}

static int white_of(const Picture *picture) {
    return (1 << picture->facts.depth) - 1;
}

static void scale_brightness(Picture *picture) {
    const Import *import = picture->import;
    double chosen[2];
    const double *range = picture->facts.range;
    if (!range || !isnan(import->options->range[0])) {
        picture_range(import, &picture->grid, white_of(picture), chosen);
        range = chosen;
    }
    picture->values = values_new(import, picture->facts.black_is_void ? 0 : NAN);
    values_stretch(&picture->values, range, white_of(picture));
    import->intake->advice = "give a smaller --range";
    if (picture->facts.depth < 16) {
        notes_add(import->notes, "The image has only %d levels, so slopes may show terraces.",
                  white_of(picture) + 1);
    }
}

bool picture_start(Picture *picture, const Import *import, PictureFacts facts, Error *error) {
    *picture = (Picture){.import = import, .facts = facts, .values = values_of_colours(import)};
    if (!check_options(picture, error) || !find_grid(picture, error)) {
        return false;
    }
    intake_start(import->intake, &picture->grid);
    picture->row = memory_new(picture->grid.width, sizeof *picture->row);
    if (is_by_brightness(picture)) {
        scale_brightness(picture);
        return true;
    }
    import->intake->advice = "check --encoding or --legend";
    if (!isnan(import->options->range[0])) {
        notes_add(import->notes, "Ignored --range, since the colours give the heights.");
    }
    return true;
}

static void tally_colours(Tally *tally, const Pixel *pixels, int count) {
    for (int i = 0; i < count; i++) {
        Pixel pixel = pixels[i];
        tally->transparent += pixel.alpha < FULL_LEVEL;
        if (pixel.alpha == 0 || (pixel.red | pixel.green | pixel.blue) == 0) {
            continue;
        }
        tally->opaque++;
        if (pixel.red == pixel.green && pixel.red == pixel.blue) {
            continue;
        }
        tally->coloured++;
        // The reds of the Earth's heights: from -3,446 m in one, and from -11,008 m in the other.
        int red = pixel.red >> 8;
        tally->like_terrain_rgb += red == 1 || red == 2;
        tally->like_terrarium += red >= 85 && red <= 162;
        Pixel before = pixels[i > 0 && pixels[i - 1].red > 0 ? i - 1 : i];
        tally->red_change += abs(pixel.red - before.red);
        tally->other_change += abs(pixel.green - before.green) + abs(pixel.blue - before.blue);
    }
}

// Rec. 601 luma, in the image's own levels. It is exact for a grey.
static void read_brightness(Picture *picture, const Pixel *pixels, int count) {
    double white = white_of(picture);
    bool transparent_is_void = picture->facts.transparent_is_void;
    for (int i = 0; i < count; i++) {
        Pixel pixel = pixels[i];
        double luma = 299 * pixel.red + 587 * pixel.green + 114 * pixel.blue;
        picture->row[i] =
            transparent_is_void && pixel.alpha == 0 ? NAN : luma * white / (1000.0 * FULL_LEVEL);
    }
}

static void read_encoded(Picture *picture, const Pixel *pixels, int count) {
    bool is_terrarium = picture->import->options->encoding == ENCODING_TERRARIUM;
    for (int i = 0; i < count; i++) {
        Pixel pixel = pixels[i];
        double code = (pixel.red >> 8) * 65536 + (pixel.green >> 8) * 256 + (pixel.blue >> 8);
        double metres = is_terrarium ? code / 256 - 32768 : code / 10 - 10000;
        picture->row[i] = pixel.alpha == 0 ? NAN : metres;
    }
}

static void read_by_legend(Picture *picture, const Pixel *pixels, int count) {
    const double per_byte = FULL_LEVEL / 255.0;
    for (int i = 0; i < count; i++) {
        Pixel pixel = pixels[i];
        double rgb[3] = {pixel.red / per_byte, pixel.green / per_byte, pixel.blue / per_byte};
        picture->row[i] = pixel.alpha == 0 ? NAN : legend_height(&picture->legend, rgb);
        picture->off_legend += pixel.alpha != 0 && isnan(picture->row[i]);
    }
}

bool picture_put(Picture *picture, Run run, const Pixel *pixels, Error *error) {
    tally_colours(&picture->tally, pixels, run.count);
    if (is_by_brightness(picture)) {
        read_brightness(picture, pixels, run.count);
    } else if (is_encoded(picture)) {
        read_encoded(picture, pixels, run.count);
    } else {
        read_by_legend(picture, pixels, run.count);
    }
    return values_put(&picture->values, run, picture->row, error);
}

// In both encodings red is the leading digit: it keeps to a few values, and seldom changes.
static const char *likely_encoding(const Tally *tally) {
    if (tally->red_change * 8 >= tally->other_change) {
        return NULL;
    }
    int64_t nearly_all = tally->opaque - tally->opaque / 20;
    if (tally->like_terrain_rgb >= nearly_all) {
        return encoding_names[ENCODING_TERRAIN_RGB];
    }
    return tally->like_terrarium >= nearly_all ? encoding_names[ENCODING_TERRARIUM] : NULL;
}

static bool finish_brightness(const Picture *picture, Error *error) {
    const Import *import = picture->import;
    const char *likely = likely_encoding(&picture->tally);
    if (import->options->encoding < 0 && likely && !picture->facts.is_lossy) {
        return fail(error, ERROR_INVALID,
                    "the image's colours look like encoded heights: give --encoding %s, or "
                    "--encoding grey to go by their brightness",
                    likely);
    }
    if (import->options->encoding < 0 && picture->tally.coloured > 0) {
        notes_add(import->notes, "The image is in colour; took its brightness (Rec. 601 luma) as "
                                 "the height. For a coloured map, give --legend.");
    }
    PictureFacts facts = picture->facts;
    if (picture->tally.transparent > 0 && !facts.black_is_void && !facts.transparent_is_void &&
        isnan(picture->values.given_nodata)) {
        notes_add(import->notes, "Ignored the image's transparency.");
    }
    return true;
}

static void finish_encoded(const Picture *picture) {
    const Import *import = picture->import;
    const char *likely = likely_encoding(&picture->tally);
    if (likely && likely != encoding_names[import->options->encoding]) {
        notes_add(import->notes, "The colours look more like those of --encoding %s.", likely);
    } else if (picture->tally.opaque > 0 && picture->tally.coloured == 0) {
        notes_add(import->notes, "The image is grey, so --encoding is probably a mistake.");
    }
    values_note_doubts(&picture->values);
}

bool picture_finish(const Picture *picture, Error *error) {
    if (is_by_brightness(picture)) {
        return finish_brightness(picture, error);
    }
    if (is_encoded(picture)) {
        finish_encoded(picture);
    } else if (picture->off_legend > 0) {
        notes_add(picture->import->notes,
                  "%" PRId64 " pixels are far from every colour of --legend, and became voids.",
                  picture->off_legend);
    }
    return true;
}

void picture_free(Picture *picture) {
    free(picture->row);
}
