#include "server/formats/tiff/colours.h"

#include "common/base/memory.h"
#include "server/formats/image/picture.h"

#include <math.h>

typedef struct {
    TiffSource *source;
    Picture picture;
    const uint16_t *palette[3]; // or NULLs
    double *channels[3];        // of one row
    Pixel *pixels;
} Reader;

static bool is_rgb(const TiffSource *source) {
    int model = tiff_short(&source->file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    return (model == PHOTOMETRIC_RGB || model == PHOTOMETRIC_YCBCR) && source->raster.channels >= 3;
}

bool tiff_is_picture(const TiffSource *source) {
    const ImportOptions *options = source->file.import->options;
    bool is_asked = options->encoding >= 0 || options->legend[0] || options->tile[0];
    return source->raster.format == SAMPLEFORMAT_UINT && source->raster.bits <= 16 &&
           (is_rgb(source) || is_asked);
}

static Pixel pixel_at(const Reader *reader, uint32_t x) {
    const TiffSource *source = reader->source;
    double per_level = (double)FULL_LEVEL / ((1 << source->raster.bits) - 1);
    uint16_t levels[3];
    int marked = 0;
    for (int i = 0; i < 3; i++) {
        double value = reader->channels[i][x];
        if (isnan(value)) {
            return (Pixel){0};
        }
        marked += value == source->tags.nodata || value == source->file.import->aux->nodata;
        levels[i] = reader->palette[i] ? reader->palette[i][(int)value]
                                       : (uint16_t)round_even(value * per_level);
    }
    return (Pixel){levels[0], levels[1], levels[2], marked == 3 ? 0 : FULL_LEVEL};
}

static bool read_row(Reader *reader, uint32_t y, Error *error) {
    TiffSource *source = reader->source;
    bool has_three = source->raster.channels >= 3 && !reader->palette[0];
    for (int i = 0; i < 3; i++) {
        if (!tiff_source_read(source, y, has_three ? i : 0, reader->channels[i], error)) {
            return false;
        }
    }
    for (uint32_t x = 0; x < source->raster.width; x++) {
        reader->pixels[x] = pixel_at(reader, x);
    }
    return picture_put(&reader->picture, tiff_source_run(source, y), reader->pixels, error);
}

static bool read_rows(Reader *reader, Error *error) {
    const Raster *raster = &reader->source->raster;
    for (int i = 0; i < 3; i++) {
        reader->channels[i] = memory_new(raster->width, sizeof(double));
    }
    reader->pixels = memory_new(raster->width, sizeof *reader->pixels);
    bool read = true;
    for (uint32_t y = 0; read && y < raster->height; y++) {
        read = read_row(reader, y, error);
    }
    for (int i = 0; i < 3; i++) {
        free(reader->channels[i]);
    }
    free(reader->pixels);
    return read;
}

bool tiff_read_picture(TiffSource *source, Error *error) {
    Reader reader = {.source = source};
    if (tiff_short(&source->file, TIFFTAG_PHOTOMETRIC, 0) == PHOTOMETRIC_PALETTE) {
        TIFFGetField(source->file.tiff, TIFFTAG_COLORMAP, &reader.palette[0], &reader.palette[1],
                     &reader.palette[2]);
    }
    PictureFacts facts = {
        .width = source->raster.width,
        .height = source->raster.height,
        .depth = reader.palette[0] ? 8 : source->raster.bits,
        .is_lossy = tiff_short(&source->file, TIFFTAG_COMPRESSION, 0) == COMPRESSION_JPEG,
        .transparent_is_void = true,
        .place = source->tags.place.known ? &source->tags.place : NULL,
    };
    bool read = picture_start(&reader.picture, source->file.import, facts, error) &&
                read_rows(&reader, error) && picture_finish(&reader.picture, error);
    picture_free(&reader.picture);
    return read;
}
