// Reads any PNG as a picture: its stored values, with no gamma.
#include "common/base/memory.h"
#include "server/formats/image/picture.h"
#include "server/formats/image/png_scale.h"

#include <math.h>
#include <png.h>

typedef struct {
    const Import *import;
    Error *error;
    png_structp png;
    png_infop info;
    PngScale scale;
    bool has_scale; // the file gave one
    Picture picture;
    Pixel *pixels;     // of one row
    png_byte *indices; // of one row, if there is a palette
    Pixel palette[PNG_MAX_PALETTE_LENGTH];
    int palette_size;
} Reader;

static void on_error(png_structp png, const char *message) {
    const Reader *reader = png_get_error_ptr(png);
    error_set(reader->error, ERROR_INVALID, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
    const Reader *reader = png_get_io_ptr(png);
    if (!import_read(reader->import, bytes, size, reader->error)) {
        png_longjmp(png, 1);
    }
}

// libpng warns about colour profiles and the like, which have no bearing on heights.
static void on_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

// GDAL marks voids by transparency, but an artist's transparent grey is ground like any other.
static bool is_from_gdal(const Reader *reader) {
    return reader->import->aux->has_transform || reader->import->aux->has_scale;
}

static bool has_palette(const Reader *reader) {
    return png_get_color_type(reader->png, reader->info) == PNG_COLOR_TYPE_PALETTE;
}

static bool start_picture(Reader *reader) {
    PictureFacts facts = {
        .width = png_get_image_width(reader->png, reader->info),
        .height = png_get_image_height(reader->png, reader->info),
        .depth = has_palette(reader) ? 8 : png_get_bit_depth(reader->png, reader->info),
        .black_is_void = reader->scale.black_is_void,
        .transparent_is_void = is_from_gdal(reader),
        .range = reader->has_scale ? reader->scale.range : NULL,
        .cell = reader->has_scale ? reader->scale.cell : NULL,
    };
    return picture_start(&reader->picture, reader->import, facts, reader->error);
}

static void note_transparent_grey(const Reader *reader) {
    png_color_16p key;
    if (png_get_color_type(reader->png, reader->info) == PNG_COLOR_TYPE_GRAY &&
        png_get_tRNS(reader->png, reader->info, NULL, NULL, &key) && !reader->scale.black_is_void &&
        isnan(reader->import->options->nodata) && !is_from_gdal(reader)) {
        notes_add(reader->import->notes,
                  "The level %d is transparent. If it marks voids, give --nodata %d.", key->gray,
                  key->gray);
    }
}

static void expand_to_pixels(Reader *reader) {
    png_set_expand_16(reader->png);
    png_set_gray_to_rgb(reader->png);
    png_set_add_alpha(reader->png, FULL_LEVEL, PNG_FILLER_AFTER);
    png_set_swap(reader->png);
    png_read_update_info(reader->png, reader->info);
    reader->pixels = memory_new(png_get_rowbytes(reader->png, reader->info), 1);
}

// libpng's own expansion makes black of an index that the palette lacks, without a word.
static void expand_to_indices(Reader *reader) {
    const int per_byte = FULL_LEVEL / UINT8_MAX;
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_PLTE(reader->png, reader->info, &colours, &reader->palette_size);
    png_get_tRNS(reader->png, reader->info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < reader->palette_size; i++) {
        reader->palette[i] = (Pixel){colours[i].red * per_byte, colours[i].green * per_byte,
                                     colours[i].blue * per_byte,
                                     i < alpha_count ? alphas[i] * per_byte : FULL_LEVEL};
    }
    png_set_packing(reader->png);
    png_read_update_info(reader->png, reader->info);
    size_t width = png_get_rowbytes(reader->png, reader->info);
    reader->indices = memory_new(width, 1);
    reader->pixels = memory_new(width, sizeof *reader->pixels);
}

static void read_through_palette(Reader *reader, int count) {
    png_read_row(reader->png, reader->indices, NULL);
    for (int i = 0; i < count; i++) {
        if (reader->indices[i] >= reader->palette_size) {
            png_error(reader->png, "a pixel's colour is not in the palette");
        }
        reader->pixels[i] = reader->palette[reader->indices[i]];
    }
}

static bool read_run(Reader *reader, Run run) {
    if (reader->indices) {
        read_through_palette(reader, run.count);
    } else {
        png_read_row(reader->png, (png_bytep)reader->pixels, NULL);
    }
    return picture_put(&reader->picture, run, reader->pixels, reader->error);
}

// Reads the rows from that of `run` down, `row_stride` apart.
static bool read_pass(Reader *reader, const Grid *grid, Run run, int row_stride) {
    run.count = (grid->width - run.x + run.stride - 1) / run.stride;
    for (; run.count > 0 && run.y < grid->height; run.y += row_stride) {
        if (!read_run(reader, run)) {
            return false;
        }
    }
    return true;
}

static bool read_pixels(Reader *reader, const Grid *grid) {
    if (png_get_interlace_type(reader->png, reader->info) == PNG_INTERLACE_NONE) {
        return read_pass(reader, grid, (Run){.stride = 1}, 1);
    }
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        Run first = {.x = PNG_PASS_START_COL(pass),
                     .y = PNG_PASS_START_ROW(pass),
                     .stride = PNG_PASS_COL_OFFSET(pass)};
        if (!read_pass(reader, grid, first, PNG_PASS_ROW_OFFSET(pass))) {
            return false;
        }
    }
    return true;
}

// libpng may jump out of this, so whatever it allocates is kept in the Reader.
static bool read_image(Reader *reader) {
    png_structp png = reader->png;
    png_set_read_fn(png, reader, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    // By default a damaged tRNS is dropped with a warning, which would make ground of the voids.
    if (reader->has_scale || is_from_gdal(reader)) {
        png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    }
    png_read_info(png, reader->info);
    if (!start_picture(reader)) {
        return false;
    }
    note_transparent_grey(reader);
    if (has_palette(reader)) {
        expand_to_indices(reader);
    } else {
        expand_to_pixels(reader);
    }
    if (!read_pixels(reader, &reader->picture.grid)) {
        return false;
    }
    png_read_end(png, NULL);
    return picture_finish(&reader->picture, reader->error);
}

static bool try_read_image(Reader *reader) {
    if (setjmp(png_jmpbuf(reader->png))) {
        return false;
    }
    return read_image(reader);
}

static bool read_png(const Import *import, Error *error) {
    Reader reader = {.import = import, .error = error};
    if (!png_scale_find(import, &reader.scale, &reader.has_scale, error)) {
        return false;
    }
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    reader.info = png_create_info_struct(reader.png);
    bool read =
        reader.info ? try_read_image(&reader) : fail(error, ERROR_INTERNAL, "libpng did not start");
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    free(reader.pixels);
    free(reader.indices);
    picture_free(&reader.picture);
    return read;
}

const Importer png_importer = {
    .name = "a PNG",
    .extensions = EXTENSIONS("png"),
    .signature = PNG_SIGNATURE,
    .uses = USES_PICTURE,
    .read = read_png,
};
