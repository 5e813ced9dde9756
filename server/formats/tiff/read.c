// Reads a TIFF or a BigTIFF, with or without a place on Earth, as GDAL would read its first band.
#include "common/base/memory.h"
#include "server/formats/image/picture.h"
#include "server/formats/tiff/colours.h"

#include <math.h>
#include <string.h>

static bool check_colours(const TiffSource *source, Error *error) {
    int model = tiff_short(&source->file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    return model <= PHOTOMETRIC_PALETTE || model == PHOTOMETRIC_YCBCR ||
           fail(error, ERROR_INVALID,
                "the TIFF's colours are CMYK, Lab or the like: save it as grey or RGB");
}

static bool find_grid(const TiffSource *source, Grid *grid, Error *error) {
    const Import *import = source->file.import;
    const Raster *raster = &source->raster;
    const TiffTags *tags = &source->tags;
    bool found = tags->place.known
                     ? import_guessed_grid(import, raster->width, raster->height, tags->place,
                                           false, grid, error)
                     : import_grid(import, raster->width, raster->height, NULL, grid, error);
    if (found && tags->z_unit == 0) {
        import_note_feet(import, grid);
    }
    return found;
}

static void note_what_is_left_out(const TiffSource *source) {
    const Import *import = source->file.import;
    const ImportOptions *options = import->options;
    int bands = source->raster.channels - (source->alpha != 0);
    if (bands > 1) {
        notes_add(import->notes, "The TIFF has %d bands; took the first as the heights.", bands);
    }
    if (options->encoding >= 0 || options->legend[0] || options->tile[0]) {
        notes_add(import->notes, "Ignored --encoding, --legend and --tile: the TIFF holds heights, "
                                 "not colours.");
    } else if (tiff_short(&source->file, TIFFTAG_PHOTOMETRIC, 0) == PHOTOMETRIC_PALETTE) {
        notes_add(import->notes,
                  "Took the palette's indices as heights. To go by its colours, give "
                  "--legend or --encoding grey.");
    }
}

static bool survey_for_fractions(TiffSource *source, Values *values, double *row, Error *error) {
    for (uint32_t y = 0; y < source->raster.height && values_are_fractions(values); y++) {
        if (!tiff_source_read(source, y, 0, row, error)) {
            return false;
        }
        values_survey(values, row, (int)source->raster.width);
    }
    values_stretch_fractions(values);
    return true;
}

static bool choose_scale(TiffSource *source, Values *values, double *row, Error *error) {
    const Import *import = source->file.import;
    const Raster *raster = &source->raster;
    bool is_image = raster->format == SAMPLEFORMAT_UINT && raster->bits <= 16;
    values->scale = source->tags.scale;
    values->offset = source->tags.offset;
    if (isnan(import->options->range[0])) {
        if (is_image && values->scale == 1 && (!source->tags.place.known || raster->bits <= 8)) {
            notes_add(import->notes,
                      "Took the stored values as heights; --range MIN,MAX sets those "
                      "of black and white.");
        }
        return true;
    }
    if (is_image) {
        values_stretch(values, import->options->range, (1 << raster->bits) - 1);
        return true;
    }
    return survey_for_fractions(source, values, row, error);
}

static bool read_heights(TiffSource *source, Error *error) {
    const Import *import = source->file.import;
    Grid grid;
    if (!find_grid(source, &grid, error)) {
        return false;
    }
    intake_start(import->intake, &grid);
    import->intake->advice = "if that marks a void, give --nodata with that value";
    note_what_is_left_out(source);
    Values values = values_new(import, source->tags.nodata);
    double *row = memory_new(source->raster.width, sizeof *row);
    bool read = choose_scale(source, &values, row, error);
    for (uint32_t y = 0; read && y < source->raster.height; y++) {
        read = tiff_source_may_skip(source, y) ||
               (tiff_source_read(source, y, 0, row, error) &&
                values_put(&values, tiff_source_run(source, y), row, error));
    }
    free(row);
    if (isnan(import->options->range[0]) || source->raster.format != SAMPLEFORMAT_UINT) {
        values_note_doubts(&values);
    }
    return read;
}

static bool read_tiff(const Import *import, Error *error) {
    TiffSource source = {0};
    bool read = tiff_source_open(&source, import, error) && check_colours(&source, error);
    if (read) {
        import_z_unit(import, source.tags.z_unit != 0 ? source.tags.z_unit : 1);
        read = tiff_is_picture(&source) ? tiff_read_picture(&source, error)
                                        : read_heights(&source, error);
    }
    tiff_source_close(&source);
    return read;
}

// In either byte order, classic or big.
static bool is_tiff(const char *head) {
    return memcmp(head, "II*\0", 4) == 0 || memcmp(head, "MM\0*", 4) == 0 ||
           memcmp(head, "II+\0", 4) == 0 || memcmp(head, "MM\0+", 4) == 0;
}

const Importer tiff_importer = {
    .name = "a TIFF",
    .recognise = is_tiff,
    .uses = USES_PICTURE,
    .read = read_tiff,
};
