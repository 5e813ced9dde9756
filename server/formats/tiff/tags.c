#include "server/formats/tiff/tags.h"

#include "common/base/text.h"
#include "server/formats/geo/geo_library.h"
#include "server/formats/geo/sidecar.h"
#include "server/formats/tiff/keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TIE_SIZE = 6, // column, row and value, then x, y and z
    MATRIX_SIZE = 16,
};

static bool refuse_to_warp(const TiffFile *file, const char *how, Error *error) {
    return fail(error, ERROR_INVALID,
                "the raster is %s. Turn it north up with `gdalwarp -r cubic -ot Float32 -dstnodata "
                "nan %s north-up.tif`",
                how, import_name_in_command(file->import));
}

static void read_tie(const TiffFile *file, const double *tie, const double *scale, TiffTags *tags) {
    if (scale[1] < 0) {
        notes_add(file->import->notes,
                  "The file's pixel height is negative; took it as north up, as GDAL does.");
    }
    Georeference *place = &tags->place;
    place->known = true;
    place->dx = scale[0];
    place->dy = -fabs(scale[1]);
    place->x = tie[3] - tie[0] * place->dx;
    place->y = tie[4] - tie[1] * place->dy;
}

static bool take_transform(const TiffFile *file, const double terms[AUX_TRANSFORM_SIZE],
                           const uint32_t size[2], Georeference *place, Error *error) {
    place->known = true;
    place->dx = terms[AUX_DX];
    place->dy = terms[AUX_DY];
    place->x = terms[AUX_X];
    place->y = terms[AUX_Y];
    return !transform_is_rotated(terms, size[0], size[1]) || refuse_to_warp(file, "rotated", error);
}

// Leaves `place` at the origin of the raster, as it is stored.
static bool read_transform(const TiffFile *file, const GeoKeys *keys, const uint32_t size[2],
                           TiffTags *tags, Error *error) {
    uint32_t ties;
    uint32_t scales;
    uint32_t entries;
    const double *tie = tiff_list(file, TIFFTAG_GEOTIEPOINTS, TIFF_DOUBLE, &ties);
    const double *scale = tiff_list(file, TIFFTAG_GEOPIXELSCALE, TIFF_DOUBLE, &scales);
    const double *matrix = tiff_list(file, TIFFTAG_GEOTRANSMATRIX, TIFF_DOUBLE, &entries);
    Georeference *place = &tags->place;
    if (file->import->aux->has_transform) {
        return take_transform(file, file->import->aux->transform, size, place, error);
    }
    if (ties >= TIE_SIZE && scales >= 2 && scale[0] != 0 && scale[1] != 0) {
        read_tie(file, tie, scale, tags);
        if (keys->has_vertical && scales >= 3 && scale[2] != 0) {
            tags->scale = scale[2];
            tags->offset = tie[5] - tie[2] * scale[2];
        }
    } else if (entries == MATRIX_SIZE) {
        const double terms[] = {
            [AUX_X] = matrix[3], [AUX_DX] = matrix[0],           [AUX_X_PER_ROW] = matrix[1],
            [AUX_Y] = matrix[7], [AUX_Y_PER_COLUMN] = matrix[4], [AUX_DY] = matrix[5]};
        if (!take_transform(file, terms, size, place, error)) {
            return false;
        }
    } else if (ties > TIE_SIZE) {
        return refuse_to_warp(file, "placed by control points", error);
    }
    return isfinite(place->x + place->y + place->dx + place->dy) ||
           fail(error, ERROR_INVALID, "the TIFF is damaged: its position is not a number");
}

static void turn_north_up(const GeoKeys *keys, const uint32_t size[2], TiffTags *tags) {
    Georeference *place = &tags->place;
    double to_centre = keys->is_point ? 0 : 0.5;
    tags->is_east_first = place->dx < 0;
    tags->is_south_first = place->dy > 0;
    place->x += place->dx * (to_centre + (tags->is_east_first ? size[0] - 1 : 0));
    place->y += place->dy * (to_centre + (tags->is_south_first ? size[1] - 1 : 0));
    place->dx = fabs(place->dx);
    place->dy = -fabs(place->dy);
}

// Only a plain image goes by this tag.
static bool read_orientation(const TiffFile *file, TiffTags *tags, Error *error) {
    int corner = tiff_short(file, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    tags->is_east_first = corner == ORIENTATION_TOPRIGHT || corner == ORIENTATION_BOTRIGHT;
    tags->is_south_first = corner == ORIENTATION_BOTLEFT || corner == ORIENTATION_BOTRIGHT;
    return corner <= ORIENTATION_BOTLEFT ||
           fail(error, ERROR_INVALID, "the TIFF is stored on its side: save it upright");
}

// Of the first band, in GDAL's <Item name="SCALE" sample="0" role="scale">0.1</Item>. The caller
// frees it. NULL if there is none.
static char *metadata_item(const char *xml, const char *role) {
    for (const char *item = strstr(xml, "<Item"); item; item = strstr(item + 1, "<Item")) {
        size_t length = strcspn(item + 1, "<>") + 1;
        char *opening = text_format("%.*s", (int)length, item);
        bool is_it =
            item[length] == '>' && strcasestr(opening, role) && strstr(opening, "sample=\"0\"");
        free(opening);
        if (is_it) {
            const char *value = item + length + 1;
            return text_format("%.*s", (int)strcspn(value, "<"), value);
        }
    }
    return NULL;
}

// Frees the text. If that is NULL, `number` stays as it is.
static bool take_number(char *text, const char *what, double *number, Error *error) {
    if (!text) {
        return true;
    }
    char *comma = strchr(text, ',');
    if (comma) {
        *comma = '.';
    }
    char *end;
    *number = strtod(text, &end);
    // Old programs on Windows print infinity as 1.#INF, and NaN as 1.#QNAN.
    if (*end == '#') {
        *number = NAN;
    }
    bool is_number = end > text && strchr("# \t\r\n", *end);
    if (!is_number) {
        error_set(error, ERROR_INVALID, "the TIFF's %s, \"%.40s\", is not a number", what, text);
    }
    free(text);
    return is_number;
}

static void read_unit(const Import *import, const char *xml, TiffTags *tags) {
    char *name = metadata_item(xml, "role=\"unittype\"");
    double metres = name ? metres_in_unit(name, strlen(name)) : 0;
    if (metres > 0) {
        tags->z_unit = copysign(metres, tags->z_unit);
    } else if (name && name[0] && tags->z_unit == 0 && import->options->z_unit < 0) {
        notes_add(import->notes, "Took heights in \"%.40s\" as metres; --z-unit sets their unit.",
                  name);
    }
    free(name);
}

static bool read_metadata(const TiffFile *file, TiffTags *tags, Error *error) {
    char *xml = tiff_text(file, TIFFTAG_GDAL_METADATA);
    if (!xml) {
        return true;
    }
    read_unit(file->import, xml, tags);
    bool read = take_number(metadata_item(xml, "role=\"scale\""), "scale", &tags->scale, error) &&
                take_number(metadata_item(xml, "role=\"offset\""), "offset", &tags->offset, error);
    free(xml);
    return read;
}

static bool read_nodata(const TiffFile *file, TiffTags *tags, Error *error) {
    char *text = tiff_text(file, TIFFTAG_GDAL_NODATA);
    tags->has_nodata = text && text[0] && strcasecmp(text, "none") != 0;
    if (!tags->has_nodata) {
        free(text);
        return true;
    }
    return take_number(text, "nodata value", &tags->nodata, error);
}

bool tiff_tags_read(const TiffFile *file, uint32_t width, uint32_t height, TiffTags *tags,
                    Error *error) {
    *tags = (TiffTags){.nodata = NAN, .scale = 1};
    const uint32_t size[2] = {width, height};
    GeoKeys keys;
    if (!geokeys_read(file, &keys, &tags->place, error) ||
        !read_transform(file, &keys, size, tags, error)) {
        return false;
    }
    const Aux *aux = file->import->aux;
    keys.is_point &= !aux->has_transform;
    tags->z_unit = keys.z_unit;
    if (tags->place.known) {
        turn_north_up(&keys, size, tags);
    } else if (!read_orientation(file, tags, error)) {
        return false;
    }
    if (!read_metadata(file, tags, error) || !read_nodata(file, tags, error)) {
        return false;
    }
    if (aux->has_scale) {
        tags->scale = aux->scale;
        tags->offset = aux->offset;
    }
    return (isfinite(tags->scale + tags->offset) && tags->scale != 0) ||
           fail(error, ERROR_INVALID,
                "the TIFF is damaged: its heights have a scale of %g and an offset of %g",
                tags->scale, tags->offset);
}
