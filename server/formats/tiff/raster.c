#include "server/formats/tiff/raster.h"

#include "common/base/memory.h"
#include "server/formats/unpack.h"

enum {
    MAX_WHOLE_STRIP = 4 << 20, // bytes
    MAX_SHELF = 1 << 30,
};

static int plane_count(const Raster *raster) {
    return raster->is_planar ? raster->channels : 1;
}

static bool cannot_decode(const Raster *raster, const char *what, Error *error) {
    return fail(
        error, ERROR_INVALID,
        "the TIFF has %s. Convert it with `gdal_translate -ot Float32 -b 1 -co TILED=YES %s "
        "converted.tif`",
        what, import_name_in_command(raster->file->import));
}

static bool check_samples(const Raster *raster, Error *error) {
    if (!TIFFIsCODECConfigured(tiff_short(raster->file, TIFFTAG_COMPRESSION, COMPRESSION_NONE))) {
        return cannot_decode(raster, "a compression that libtiff does not know here", error);
    }
    return can_unpack(raster->format, raster->bits) ||
           cannot_decode(raster, "a kind of sample that Knoll does not read", error);
}

// libtiff turns JPEG's colours into RGB when asked, but leaves others subsampled.
static bool ask_for_rgb(const Raster *raster, Error *error) {
    if (tiff_short(raster->file, TIFFTAG_PHOTOMETRIC, 0) != PHOTOMETRIC_YCBCR) {
        return true;
    }
    if (tiff_short(raster->file, TIFFTAG_COMPRESSION, 0) != COMPRESSION_JPEG || raster->is_planar) {
        return cannot_decode(raster, "colours in YCbCr", error);
    }
    return tiff_check(raster->file,
                      TIFFSetField(raster->file->tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB),
                      error);
}

static void measure_strips(Raster *raster) {
    TIFF *tiff = raster->file->tiff;
    raster->block_width = raster->width;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &raster->block_height);
    raster->is_by_line = TIFFStripSize64(tiff) > MAX_WHOLE_STRIP && plane_count(raster) == 1 &&
                         raster->absent_blocks == 0;
    if (raster->is_by_line) {
        raster->block_height = 1;
    } else if (raster->block_height > raster->height) {
        raster->block_height = raster->height;
    }
}

static bool measure_blocks(Raster *raster, Error *error) {
    TIFF *tiff = raster->file->tiff;
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &raster->block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &raster->block_height);
    } else {
        measure_strips(raster);
    }
    uint64_t samples = (uint64_t)raster->block_width * (raster->is_planar ? 1 : raster->channels);
    raster->line_size = (samples * raster->bits + 7) / 8;
    uint64_t expected = TIFFIsTiled(tiff) ? TIFFTileRowSize64(tiff) : TIFFScanlineSize64(tiff);
    if (!tiff_check(raster->file,
                    expected > 0 && expected == raster->line_size && raster->block_height > 0,
                    error)) {
        return false;
    }
    raster->blocks_across = (raster->width - 1) / raster->block_width + 1;
    if ((double)raster->line_size * raster->block_height * raster->blocks_across > MAX_SHELF) {
        return cannot_decode(raster, "strips or tiles that are too large to hold", error);
    }
    raster->block_size = raster->line_size * raster->block_height;
    return true;
}

static bool is_absent(TIFF *tiff, uint32_t block) {
    return TIFFGetStrileOffset(tiff, block) == 0 && TIFFGetStrileByteCount(tiff, block) == 0;
}

// Finds a truncated file before any of it is decoded.
static bool survey_blocks(Raster *raster, Error *error) {
    TIFF *tiff = raster->file->tiff;
    uint32_t count = TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    uint64_t size = raster->file->import->size;
    // Each has an offset and a length in the file, of two bytes or more.
    if (count > size / 4) {
        return fail(error, ERROR_INVALID, "the TIFF is truncated, or its size is damaged");
    }
    for (uint32_t block = 0; block < count; block++) {
        uint64_t offset = TIFFGetStrileOffset(tiff, block);
        if (offset > size || TIFFGetStrileByteCount(tiff, block) > size - offset) {
            return fail(error, ERROR_INVALID, "the TIFF is truncated");
        }
        raster->absent_blocks += is_absent(tiff, block);
    }
    return true;
}

bool raster_open(Raster *raster, TiffFile *file, Error *error) {
    int format = tiff_short(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    *raster = (Raster){
        .file = file,
        .channels = tiff_short(file, TIFFTAG_SAMPLESPERPIXEL, 1),
        .bits = tiff_short(file, TIFFTAG_BITSPERSAMPLE, 1),
        .format = format == SAMPLEFORMAT_VOID ? SAMPLEFORMAT_UINT : format,
        .is_planar = tiff_short(file, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE,
    };
    TIFFGetField(file->tiff, TIFFTAG_IMAGEWIDTH, &raster->width);
    TIFFGetField(file->tiff, TIFFTAG_IMAGELENGTH, &raster->height);
    if (!check_samples(raster, error) || !ask_for_rgb(raster, error) ||
        !survey_blocks(raster, error) || !measure_blocks(raster, error)) {
        return false;
    }
    raster->shelves = memory_new(plane_count(raster), sizeof *raster->shelves);
    return true;
}

void raster_free(Raster *raster) {
    for (int plane = 0; raster->shelves && plane < plane_count(raster); plane++) {
        free(raster->shelves[plane].bytes);
        free(raster->shelves[plane].is_absent);
    }
    free(raster->shelves);
}

static bool decode_block(const Raster *raster, int plane, uint32_t column) {
    TIFF *tiff = raster->file->tiff;
    const Shelf *shelf = &raster->shelves[plane];
    uint8_t *bytes = shelf->bytes + column * raster->block_size;
    uint32_t y = (uint32_t)shelf->first_row;
    if (raster->is_by_line) {
        return TIFFReadScanline(tiff, bytes, y, 0) > 0;
    }
    uint32_t block = TIFFIsTiled(tiff)
                         ? TIFFComputeTile(tiff, column * raster->block_width, y, 0, plane)
                         : TIFFComputeStrip(tiff, y, plane);
    shelf->is_absent[column] = is_absent(tiff, block);
    if (shelf->is_absent[column]) {
        return true;
    }
    // Some writers end the last tiles with the image, as all do the last strip.
    uint32_t rows =
        raster->height - y < raster->block_height ? raster->height - y : raster->block_height;
    tmsize_t size = (tmsize_t)(rows * raster->line_size);
    return size == (TIFFIsTiled(tiff) ? TIFFReadEncodedTile(tiff, block, bytes, size)
                                      : TIFFReadEncodedStrip(tiff, block, bytes, size));
}

static bool stock_shelf(Raster *raster, int plane, uint32_t first_row, Error *error) {
    Shelf *shelf = &raster->shelves[plane];
    if (!shelf->bytes) {
        shelf->bytes = memory_new(raster->blocks_across, raster->block_size);
        shelf->is_absent = memory_new(raster->blocks_across, sizeof *shelf->is_absent);
    } else if (shelf->first_row == first_row) {
        return true;
    }
    shelf->first_row = first_row;
    for (uint32_t column = 0; column < raster->blocks_across; column++) {
        if (!tiff_check(raster->file, decode_block(raster, plane, column), error)) {
            return false;
        }
    }
    return true;
}

bool raster_read(Raster *raster, uint32_t y, int channel, double *row, Error *error) {
    int plane = raster->is_planar ? channel : 0;
    uint32_t line = y % raster->block_height;
    if (!stock_shelf(raster, plane, y - line, error)) {
        return false;
    }
    const Shelf *shelf = &raster->shelves[plane];
    Packing packing = {.format = raster->format,
                       .bits = raster->bits,
                       .first = raster->is_planar ? 0 : channel,
                       .stride = raster->is_planar ? 1 : raster->channels};
    for (uint32_t column = 0; column < raster->blocks_across; column++) {
        uint32_t x = column * raster->block_width;
        size_t count =
            raster->width - x < raster->block_width ? raster->width - x : raster->block_width;
        if (shelf->is_absent[column]) {
            for (size_t i = 0; i < count; i++) {
                row[x + i] = raster->absent_value;
            }
        } else {
            unpack(packing, shelf->bytes + column * raster->block_size + line * raster->line_size,
                   count, row + x);
        }
    }
    return true;
}
