#include "server/formats/tiff/source.h"

#include "common/base/memory.h"
#include "server/formats/geo/geo_library.h"

#include <math.h>

enum {
    // Overviews and masks come to a few dozen at most.
    MAX_IMAGES_SEARCHED = 100
};

// An image's number in its file; -1 for none.
typedef struct {
    int main, mask;
    bool has_other_pages;
} Contents;

static bool list_contents(TiffFile *file, Contents *contents, Error *error) {
    *contents = (Contents){.main = -1, .mask = -1};
    for (int image = 0; image < MAX_IMAGES_SEARCHED; image++) {
        uint32_t kind = 0;
        TIFFGetField(file->tiff, TIFFTAG_SUBFILETYPE, &kind);
        kind &= FILETYPE_REDUCEDIMAGE | FILETYPE_MASK;
        if (kind == 0 && contents->main >= 0) {
            contents->has_other_pages = true;
            break;
        }
        if (kind == 0) {
            contents->main = image;
        } else if (kind == FILETYPE_MASK && contents->mask < 0) {
            contents->mask = image;
        }
        if (TIFFLastDirectory(file->tiff)) {
            break;
        }
        if (!tiff_check(file, TIFFReadDirectory(file->tiff), error)) {
            return false;
        }
    }
    contents->main = int_max(contents->main, 0);
    return true;
}

static bool open_image(TiffFile *file, int image, Raster *raster, Error *error) {
    bool is_there =
        (int)TIFFCurrentDirectory(file->tiff) == image || TIFFSetDirectory(file->tiff, image);
    return tiff_check(file, is_there, error) && raster_open(raster, file, error);
}

static bool open_mask(TiffSource *source, int image, Error *error) {
    if (!tiff_open(&source->mask_file, source->file.import, error) ||
        !open_image(&source->mask_file, image, &source->mask, error)) {
        return false;
    }
    return (source->mask.width == source->raster.width &&
            source->mask.height == source->raster.height) ||
           fail(error, ERROR_INVALID, "the TIFF is damaged: its mask is not the size of its image");
}

static int find_alpha(const TiffSource *source) {
    uint16_t count = 0;
    const uint16_t *kinds = NULL;
    TIFFGetField(source->file.tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    for (int i = 0; i < count && count < source->raster.channels; i++) {
        if (kinds[i] == EXTRASAMPLE_ASSOCALPHA || kinds[i] == EXTRASAMPLE_UNASSALPHA) {
            return source->raster.channels - count + i;
        }
    }
    return 0;
}

bool tiff_source_open(TiffSource *source, const Import *import, Error *error) {
    Contents contents;
    Raster *raster = &source->raster;
    if (!geo_load(error) || !tiff_open(&source->file, import, error) ||
        !list_contents(&source->file, &contents, error) ||
        !open_image(&source->file, contents.main, raster, error) ||
        !tiff_tags_read(&source->file, raster->width, raster->height, &source->tags, error)) {
        return false;
    }
    if (contents.has_other_pages) {
        notes_add(import->notes, "The TIFF has several images; read the first.");
    }
    source->alpha = find_alpha(source);
    raster->absent_value = source->tags.has_nodata ? NAN : 0;
    if (raster->absent_blocks > 0) {
        notes_add(import->notes,
                  "The TIFF leaves out some of its strips or tiles; took them as %s.",
                  source->tags.has_nodata ? "voids" : "0, which --nodata 0 would make voids");
    }
    return contents.mask < 0 || open_mask(source, contents.mask, error);
}

void tiff_source_close(TiffSource *source) {
    raster_free(&source->raster);
    raster_free(&source->mask);
    tiff_close(&source->file);
    tiff_close(&source->mask_file);
    free(source->mask_row);
}

static bool apply_mask(TiffSource *source, Raster *mask, int channel, uint32_t y, double *row,
                       Error *error) {
    if (!source->mask_row) {
        source->mask_row = memory_new(mask->width, sizeof *source->mask_row);
    }
    if (!raster_read(mask, y, channel, source->mask_row, error)) {
        return false;
    }
    for (uint32_t x = 0; x < mask->width; x++) {
        row[x] = source->mask_row[x] == 0 ? NAN : row[x];
    }
    return true;
}

static void reverse(double *row, uint32_t count) {
    for (uint32_t west = 0, east = count - 1; west < east; west++, east--) {
        double value = row[west];
        row[west] = row[east];
        row[east] = value;
    }
}

bool tiff_source_read(TiffSource *source, uint32_t y, int channel, double *row, Error *error) {
    if (!raster_read(&source->raster, y, channel, row, error) ||
        (source->alpha && !apply_mask(source, &source->raster, source->alpha, y, row, error)) ||
        (source->mask.width && !apply_mask(source, &source->mask, 0, y, row, error))) {
        return false;
    }
    if (source->tags.is_east_first) {
        reverse(row, source->raster.width);
    }
    return true;
}

Run tiff_source_run(const TiffSource *source, uint32_t y) {
    return (Run){.y = (int)(source->tags.is_south_first ? source->raster.height - 1 - y : y),
                 .stride = 1,
                 .count = (int)source->raster.width};
}

bool tiff_source_may_skip(const TiffSource *source, uint32_t y) {
    Rect wanted = intake_wanted(source->file.import->intake);
    int row = tiff_source_run(source, y).y;
    return (row < wanted.y0 || row >= wanted.y1) && !source->raster.is_by_line &&
           !source->mask.is_by_line;
}
