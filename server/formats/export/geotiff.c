// GeoTIFF: float32 metres, or an analysis, in deflated strips, each sample at the centre of its
// pixel.
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/formats/export/analysis.h"
#include "server/formats/geo/crs.h"
#include "server/formats/geo/geo_library.h"

enum {
    STRIP_ROWS = 16,
    DEFLATE_LEVEL = 1, // after the predictor, more effort gains little
};

typedef struct {
    const Export *export;
    TIFF *tiff;
    Error failure; // the first, since libtiff reports each several times over
    float nodata;
    Field field; // in place of the heights, if it has values
    float *strip;
    int row;
} Writer;

static tmsize_t on_read(thandle_t handle, void *bytes, tmsize_t size) {
    return (tmsize_t)fread(bytes, 1, size, ((Writer *)handle)->export->file);
}

static tmsize_t on_write(thandle_t handle, void *bytes, tmsize_t size) {
    Writer *writer = handle;
    return output_write(writer->export->file, bytes, size, &writer->failure) ? size : 0;
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence) {
    Writer *writer = handle;
    if (fseeko(writer->export->file, (off_t)offset, whence) != 0) {
        output_fail(&writer->failure);
        return (toff_t)-1;
    }
    return ftello(writer->export->file);
}

static int on_close(thandle_t handle) {
    (void)handle;
    return 0;
}

// libtiff expects the position to stay.
static toff_t on_size(thandle_t handle) {
    toff_t position = on_seek(handle, 0, SEEK_CUR);
    toff_t size = on_seek(handle, 0, SEEK_END);
    on_seek(handle, position, SEEK_SET);
    return size;
}

static int PRINTF_LIKE(4, 0)
    on_error(TIFF *tiff, void *context, const char *module, const char *format, va_list arguments) {
    (void)tiff;
    (void)module;
    Writer *writer = context;
    if (writer->failure.code == ERROR_NONE) {
        char *message = text_vformat(format, arguments);
        error_set(&writer->failure, ERROR_INTERNAL, "cannot make the TIFF: %s", message);
        free(message);
    }
    return 1;
}

static bool check(const Writer *writer, bool succeeded, Error *error) {
    if (writer->failure.code != ERROR_NONE) {
        *error = writer->failure;
        return false;
    }
    return succeeded || fail(error, ERROR_INTERNAL, "cannot make the TIFF");
}

static bool open_tiff(Writer *writer, Error *error) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, writer);
    writer->tiff = TIFFClientOpenExt("export", "w", writer, on_read, on_write, on_seek, on_close,
                                     on_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return check(writer, writer->tiff, error);
}

static void set_layout(const Writer *writer) {
    static const TIFFFieldInfo nodata_field = {
        TIFFTAG_GDAL_NODATA, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_ASCII,
        FIELD_CUSTOM,        true,          false,         "GDALNoDataValue"};
    TIFF *tiff = writer->tiff;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, writer->export->grid->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, writer->export->grid->height);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, STRIP_ROWS);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, DEFLATE_LEVEL);
    TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_FLOATINGPOINT);
    TIFFSetField(tiff, TIFFTAG_SOFTWARE, "Knoll");
    char nodata[32];
    snprintf(nodata, sizeof nodata, "%.0f", writer->nodata);
    TIFFMergeFieldInfo(tiff, &nodata_field, 1);
    TIFFSetField(tiff, TIFFTAG_GDAL_NODATA, nodata);
}

static void set_key(GTIF *keys, geokey_t key, int value) {
    geo->GTIFKeySet(keys, key, TYPE_SHORT, 1, value);
}

// A system that has no code goes as WKT in a citation, which GDAL and ArcGIS both read.
static bool set_system(GTIF *keys, const Georeference *place, Error *error) {
    CrsFacts facts;
    if (!crs_describe(place, &facts, error)) {
        return false;
    }
    if (place->epsg > 0 && place->epsg < KvUserDefined) {
        set_key(keys, GTModelTypeGeoKey,
                facts.is_geographic ? ModelTypeGeographic : ModelTypeProjected);
        set_key(keys, facts.is_geographic ? GeographicTypeGeoKey : ProjectedCSTypeGeoKey,
                place->epsg);
        return true;
    }
    char *wkt = crs_to_wkt(place, WKT_ESRI, error);
    if (!wkt) {
        return false;
    }
    char *citation = text_format("ESRI PE String = %s", wkt);
    set_key(keys, GTModelTypeGeoKey, KvUserDefined);
    geo->GTIFKeySet(keys, PCSCitationGeoKey, TYPE_ASCII, 0, citation);
    free(citation);
    free(wkt);
    return true;
}

static bool set_place(const Writer *writer, Error *error) {
    Georeference place = export_place(writer->export);
    double scale[] = {place.dx, -place.dy, 0};
    double tiepoint[] = {0, 0, 0, place.x - place.dx / 2, place.y - place.dy / 2, 0};
    TIFFSetField(writer->tiff, TIFFTAG_GEOPIXELSCALE, COUNT_OF(scale), scale);
    TIFFSetField(writer->tiff, TIFFTAG_GEOTIEPOINTS, COUNT_OF(tiepoint), tiepoint);
    if (!crs_is_known(&place)) {
        notes_add(writer->export->notes,
                  "The world has no reference system, so the file has none.");
        return true;
    }
    GTIF *keys = geo->GTIFNewEx(writer->tiff, NULL, NULL);
    if (!keys) {
        return check(writer, false, error);
    }
    set_key(keys, GTRasterTypeGeoKey, RasterPixelIsArea);
    if (!writer->field.values) {
        // Said outright, since a reader may take the map's feet for the heights' too.
        set_key(keys, VerticalUnitsGeoKey, Linear_Meter);
    }
    bool is_set = set_system(keys, &place, error) && check(writer, geo->GTIFWriteKeys(keys), error);
    geo->GTIFFree(keys);
    return is_set;
}

static void fill_row(const Writer *writer, int row, const int32_t *heights, float *values) {
    const Export *export = writer->export;
    if (!writer->field.values) {
        export_metres(export, heights, writer->nodata, values);
        return;
    }
    for (int x = 0; x < export->grid->width; x++) {
        float value = field_at(&writer->field, export->area.x0 + x, export->area.y0 + row);
        values[x] = isnan(value) ? writer->nodata : value;
    }
}

static bool compute_field(Writer *writer, Error *error) {
    const Export *export = writer->export;
    if (!map_is_analysis(export->options->map)) {
        return true;
    }
    notes_add(export->notes, "The values are %s.",
              export_is_of_reach(export->options) ? "seconds of walking" : "degrees");
    return analysis_compute(export, &writer->field, error);
}

static bool write_row(void *context, const int32_t *heights, Error *error) {
    Writer *writer = context;
    const Grid *grid = writer->export->grid;
    int row = writer->row++;
    int rows = row % STRIP_ROWS + 1;
    fill_row(writer, row, heights, writer->strip + (rows - 1) * grid->width);
    if (rows < STRIP_ROWS && writer->row < grid->height) {
        return true;
    }
    tmsize_t size = (tmsize_t)sizeof(float) * rows * grid->width;
    return check(writer,
                 TIFFWriteEncodedStrip(writer->tiff, row / STRIP_ROWS, writer->strip, size) >= 0,
                 error);
}

static bool write_geotiff(const Export *export, Error *error) {
    Writer writer = {.export = export, .nodata = export_nodata(export)};
    bool written = compute_field(&writer, error) && geo_load(error) && open_tiff(&writer, error);
    if (written) {
        writer.strip = memory_new(STRIP_ROWS * export->grid->width, sizeof(float));
        set_layout(&writer);
        export_note_cells(export);
        written = set_place(&writer, error) &&
                  export_rows(export, NORTH_FIRST, write_row, &writer, error) &&
                  check(&writer, TIFFWriteDirectory(writer.tiff), error);
    }
    if (writer.tiff) {
        TIFFClose(writer.tiff);
    }
    free(writer.strip);
    free(writer.field.values);
    return written;
}

const Exporter geotiff_exporter = {
    .media_type = "image/tiff", .takes = TAKES_MAP, .write = write_geotiff};
