#include "server/formats/tiff/keys.h"

#include "common/base/text.h"
#include "server/formats/geo/crs.h"
#include "server/formats/geo/geo_library.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define GREATEST_PARAMETER 1e10

enum {
    SCALE_PARAMETER = 4, // its place in a GTIFDefn's ProjParm
    MAX_CITATION = 4096,
};

typedef struct {
    GTIF *keys;
    PJ_CONTEXT *context;
    GTIFDefn definition;
    Notes *notes;
} Reader;

static void say_nothing(GTIF *keys, int level, const char *format, ...) {
    (void)keys;
    (void)level;
    (void)format;
}

// 0 if it is missing.
static int short_key(const Reader *reader, geokey_t key) {
    unsigned short value = 0;
    geo->GTIFKeyGetSHORT(reader->keys, key, &value, 0, 1);
    return value;
}

// 0 unless it is one of EPSG's.
static int code_key(const Reader *reader, geokey_t key) {
    int code = short_key(reader, key);
    return code == KvUserDefined ? 0 : code;
}

// Negative for depths; 0 if it does not say.
static double read_z_unit(const Reader *reader) {
    char text[32];
    double of_system = 0;
    int vertical = code_key(reader, VerticalCSTypeGeoKey);
    if (vertical) {
        snprintf(text, sizeof text, "EPSG:%d+%d", EPSG_WGS84, vertical);
        crs_set_text(&(Georeference){0}, text, &of_system, &(Error){0});
    }
    double metres = 0;
    const char *category = "";
    snprintf(text, sizeof text, "%d", code_key(reader, VerticalUnitsGeoKey));
    bool is_given = geo->proj_uom_get_info_from_database(reader->context, "EPSG", text, NULL,
                                                         &metres, &category) &&
                    strcmp(category, "linear") == 0;
    return is_given ? copysign(metres, of_system) : of_system;
}

// A file may give a code, and then another unit than the code's.
static bool adopt_projected_code(const Reader *reader, Georeference *place) {
    Georeference coded = *place;
    CrsFacts facts;
    Error ignored;
    int code = code_key(reader, ProjectedCSTypeGeoKey);
    if (!code || !crs_set_epsg(&coded, code, NULL, &ignored) ||
        !crs_describe(&coded, &facts, &ignored)) {
        return false;
    }
    // Writers mix up the two feet, which differ by two parts in a million.
    if (!facts.is_geographic && code_key(reader, ProjLinearUnitsGeoKey) &&
        fabs(reader->definition.UOMLengthInMeters / facts.unit - 1) > 1e-5) {
        return false;
    }
    *place = coded;
    return true;
}

// What the keys cannot express, ArcGIS and GDAL write as WKT in a citation.
static bool adopt_citation(const Reader *reader, geokey_t key, Georeference *place) {
    const char *label = "ESRI PE String = ";
    char citation[MAX_CITATION] = "";
    geo->GTIFKeyGetASCII(reader->keys, key, citation, sizeof citation);
    char *wkt = strstr(citation, label);
    char *end = wkt ? strrchr(wkt, ']') : NULL;
    if (!end) {
        return false;
    }
    end[1] = '\0';
    return crs_set_text(place, wkt + strlen(label), NULL, &(Error){0});
}

// libgeotiff prints these in full into a buffer of a fixed size, which absurd ones would overrun.
static bool has_sane_numbers(const GTIFDefn *definition) {
    double sum = fabs(definition->SemiMajor) + fabs(definition->SemiMinor) +
                 fabs(definition->UOMLengthInMeters);
    for (int i = 0; i < MAX_GTIF_PROJPARMS; i++) {
        sum += fabs(definition->ProjParm[i]);
    }
    return sum < GREATEST_PARAMETER;
}

// The caller frees it. libgeotiff rounds the scale factor to six places; this does not.
static char *projection_text(Reader *reader) {
    char *rough = geo->GTIFGetProj4Defn(&reader->definition);
    const char *text = rough ? rough : "";
    const char *scale = strstr(text, " +k");
    const char *after = scale ? strchr(scale + 1, ' ') : NULL;
    char *exact = after ? text_format("%.*s +k_0=%.15g%s +type=crs", (int)(scale - text), text,
                                      reader->definition.ProjParm[SCALE_PARAMETER], after)
                        : text_format("%s +type=crs", text);
    geo->GTIFFreeMemory(rough);
    return exact;
}

// A PROJ string has the ellipsoid, but not the datum, which may lie hundreds of metres off.
static PJ *on_its_datum(const Reader *reader, const PJ *projected) {
    char name[32];
    snprintf(name, sizeof name, "EPSG:%d", reader->definition.GCS);
    PJ *geographic = geo->proj_create(reader->context, name);
    PJ *whole = geographic
                    ? geo->proj_crs_alter_geodetic_crs(reader->context, projected, geographic)
                    : NULL;
    geo->proj_destroy(geographic);
    return whole;
}

static bool adopt_parameters(Reader *reader, Georeference *place) {
    char *text = projection_text(reader);
    PJ *projected = strstr(text, "+proj=") ? geo->proj_create(reader->context, text) : NULL;
    PJ *whole = projected ? on_its_datum(reader, projected) : NULL;
    const char *wkt = whole ? geo->proj_as_wkt(reader->context, whole, PJ_WKT2_2019, NULL) : NULL;
    bool adopted = projected && crs_set_text(place, wkt ? wkt : text, NULL, &(Error){0});
    geo->proj_destroy(whole);
    geo->proj_destroy(projected);
    free(text);
    return adopted;
}

// Keeps the unit of a map that is tied to nothing.
static bool adopt_unit(const Reader *reader, Georeference *place, Error *error) {
    double unit = reader->definition.UOMLengthInMeters;
    char wkt[96];
    snprintf(wkt, sizeof wkt, "LOCAL_CS[\"Local\",UNIT[\"unit\",%.17g]]", unit);
    return unit == 1 || !(unit > 0) || crs_set_text(place, wkt, NULL, error);
}

static bool adopt_degrees(const Reader *reader, Georeference *place, Error *error) {
    int code = code_key(reader, GeographicTypeGeoKey);
    if (code && crs_set_epsg(place, code, NULL, &(Error){0})) {
        return true;
    }
    const GTIFDefn *definition = &reader->definition;
    if (!(definition->SemiMajor > 0 && definition->SemiMinor > 0)) {
        notes_add(reader->notes,
                  "Assumed that the degrees are of WGS 84; --epsg N names a system.");
        return crs_set_epsg(place, EPSG_WGS84, NULL, error);
    }
    char text[128];
    snprintf(text, sizeof text, "+proj=longlat +a=%.17g +b=%.17g +pm=%.17g", definition->SemiMajor,
             definition->SemiMinor, definition->PMLongToGreenwich);
    return crs_set_text(place, text, NULL, error);
}

static bool read_system(Reader *reader, Georeference *place, Error *error) {
    int model = short_key(reader, GTModelTypeGeoKey);
    bool is_projected = model == ModelTypeProjected ||
                        (model != ModelTypeGeographic && short_key(reader, ProjectedCSTypeGeoKey));
    geo->GTIFGetDefn(reader->keys, &reader->definition);
    if ((is_projected && adopt_projected_code(reader, place)) ||
        adopt_citation(reader, PCSCitationGeoKey, place) ||
        adopt_citation(reader, GTCitationGeoKey, place)) {
        return true;
    }
    if (model == ModelTypeGeographic ||
        (model == 0 && !is_projected && short_key(reader, GeographicTypeGeoKey))) {
        return adopt_degrees(reader, place, error);
    }
    if (is_projected) {
        reader->definition.Model = ModelTypeProjected;
        if (has_sane_numbers(&reader->definition) && adopt_parameters(reader, place)) {
            return true;
        }
        notes_add(reader->notes, "The file's projection is unknown here; --epsg N names one.");
    }
    return adopt_unit(reader, place, error);
}

static bool read_keys(Reader *reader, const Import *import, GeoKeys *keys, Georeference *place,
                      Error *error) {
    geo->GTIFAttachPROJContext(reader->keys, reader->context);
    keys->is_point = short_key(reader, GTRasterTypeGeoKey) == RasterPixelIsPoint;
    keys->has_vertical = short_key(reader, VerticalCSTypeGeoKey) != 0;
    keys->z_unit = read_z_unit(reader);
    return import->options->epsg != 0 || read_system(reader, place, error);
}

bool geokeys_read(const TiffFile *file, GeoKeys *keys, Georeference *place, Error *error) {
    *keys = (GeoKeys){0};
    uint32_t count;
    if (!tiff_list(file, TIFFTAG_GEOKEYDIRECTORY, TIFF_SHORT, &count)) {
        return true;
    }
    Reader reader = {.context = geo_context_new(error), .notes = file->import->notes};
    if (!reader.context) {
        return false;
    }
    reader.keys = geo->GTIFNewEx(file->tiff, say_nothing, NULL);
    bool read = reader.keys
                    ? read_keys(&reader, file->import, keys, place, error)
                    : file->import->options->epsg != 0 ||
                          fail(error, ERROR_INVALID,
                               "the TIFF's coordinate system is damaged; --epsg N names it");
    if (reader.keys) {
        geo->GTIFFree(reader.keys);
    }
    geo->proj_context_destroy(reader.context);
    return read;
}
