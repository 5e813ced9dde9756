// A raster of bare numbers that the .hdr beside it describes: ESRI's BIL, BIP, BSQ and FLT, and
// ENVI's.
#include "server/formats/geo/crs.h"
#include "server/formats/raw/hdr.h"

#include <inttypes.h>

static bool find_grid(const Import *import, RasterHeader *header, Grid *grid, Error *error) {
    if (!header->place.known || import->aux->has_transform) {
        return import_grid(import, header->width, header->height, NULL, grid, error);
    }
    double z_unit = 1;
    if (header->system[0] && import->options->epsg == 0 &&
        !crs_set_text(&header->place, header->system, &z_unit, error)) {
        error_prefix(error, "in the .hdr file, ");
        return false;
    }
    import_z_unit(import, z_unit);
    return import_guessed_grid(import, header->width, header->height, header->place, false, grid,
                               error);
}

static void note_assumptions(const Import *import, const RasterHeader *header, const Grid *grid) {
    if (header->bands > 1) {
        notes_add(import->notes, "The raster has %" PRId64 " bands; took the first as the heights.",
                  header->bands);
    }
    if (!header->has_byte_order && header->layout.sample_size > 1 &&
        import->options->byte_order < 0) {
        notes_add(import->notes, "Assumed little-endian numbers; --byte-order sets their order.");
    }
    import_note_feet(import, grid);
}

static bool read_bil(const Import *import, Error *error) {
    if (!import->hdr) {
        return fail(error, ERROR_INVALID,
                    "the file is bare numbers, and needs the .hdr file that came with it");
    }
    RasterHeader header;
    Grid grid;
    if (!hdr_parse(import->hdr, &header, error) || !find_grid(import, &header, &grid, error)) {
        return false;
    }
    note_assumptions(import, &header, &grid);
    Values values = values_new(import, header.nodata);
    if (!import->aux->has_scale) {
        values.scale = header.scale;
        values.offset = header.offset;
    }
    if (!raw_read(&header.layout, &grid, &values, error)) {
        return false;
    }
    values_note_marks(&values);
    return true;
}

const Importer bil_importer = {
    .name = "a raster with an .hdr",
    .extensions = EXTENSIONS("bil", "bip", "bsq", "flt"),
    .uses = USES_BYTE_ORDER | USES_NODATA | USES_FIRST_ROW,
    .read = read_bil,
};
