#include "server/formats/geo/aux_xml.h"

#include "common/base/encoding.h"
#include "common/base/print.h"
#include "common/base/text.h"
#include "server/formats/xml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

// How deep the elements that matter lie, the root being 1.
enum {
    RASTER_DEPTH = 2,
    BAND_DEPTH = 3,
};

// What GDAL writes for a raster that lies nowhere.
static const double no_transform[AUX_TRANSFORM_SIZE] = {[AUX_DX] = 1, [AUX_DY] = 1};

typedef struct {
    Aux *aux;
    bool is_in_first_band;
} Reading;

static bool read_numbers(const char *element, const char *text, double *numbers, int count,
                         Error *error) {
    const char *rest = text;
    int found = 0;
    for (char *end; found < count; found++) {
        numbers[found] = strtod(rest, &end);
        if (end == rest) {
            break;
        }
        rest = end + strspn(end, BLANKS ",");
    }
    return (found == count && !*rest) ||
           fail(error, ERROR_INVALID, "its %s, \"%.40s\", is not %s", element, text,
                count == 1 ? "a number" : "six numbers");
}

static bool read_transform(Aux *aux, const char *text, Error *error) {
    if (!read_numbers("GeoTransform", text, aux->transform, AUX_TRANSFORM_SIZE, error)) {
        return false;
    }
    for (int i = 0; i < AUX_TRANSFORM_SIZE; i++) {
        aux->has_transform |= aux->transform[i] != no_transform[i];
        if (!isfinite(aux->transform[i])) {
            return fail(error, ERROR_INVALID, "its GeoTransform is not six numbers");
        }
    }
    return true;
}

static bool read_raster_element(Aux *aux, const char *name, const char *text, Error *error) {
    if (strcmp(name, "SRS") == 0) {
        text_copy(aux->system, sizeof aux->system, text);
    }
    return strcmp(name, "GeoTransform") != 0 || read_transform(aux, text, error);
}

static bool read_band_element(Aux *aux, const char *name, const char *text, Error *error) {
    if (strcmp(name, "UnitType") == 0) {
        text_copy(aux->unit, sizeof aux->unit, text);
    }
    if (strcmp(name, "NoDataValue") == 0) {
        return read_numbers(name, text, &aux->nodata, 1, error);
    }
    bool is_scale = strcmp(name, "Scale") == 0;
    if (!is_scale && strcmp(name, "Offset") != 0) {
        return true;
    }
    aux->has_scale = true;
    return read_numbers(name, text, is_scale ? &aux->scale : &aux->offset, 1, error);
}

static bool open_element(void *context, const XmlElement *element, Error *error) {
    (void)error;
    Reading *reading = context;
    if (element->depth == RASTER_DEPTH) {
        const char *band = xml_attribute(element, "band");
        reading->is_in_first_band =
            strcmp(element->name, "PAMRasterBand") == 0 && band && strcmp(band, "1") == 0;
    }
    return true;
}

static bool close_element(void *context, const XmlElement *element, Error *error) {
    const Reading *reading = context;
    if (!element->text[0]) {
        return true;
    }
    if (element->depth == RASTER_DEPTH) {
        return read_raster_element(reading->aux, element->name, element->text, error);
    }
    return element->depth != BAND_DEPTH || !reading->is_in_first_band ||
           read_band_element(reading->aux, element->name, element->text, error);
}

static bool read_xml(const char *xml, size_t size, Aux *aux, Error *error) {
    Buffer text = {0};
    buffer_append(&text, xml, size);
    bool is_read = encoding_to_utf8(&text, error) &&
                   (text.size == 0 ||
                    xml_read(&text, open_element, close_element, &(Reading){.aux = aux}, error));
    buffer_free(&text);
    return is_read;
}

static bool check_scale(const Aux *aux, Error *error) {
    return (isfinite(aux->scale + aux->offset) && aux->scale != 0) ||
           fail(error, ERROR_INVALID, "its heights have a scale of %g and an offset of %g",
                aux->scale, aux->offset);
}

bool aux_parse(const char *xml, size_t size, Aux *aux, Error *error) {
    *aux = (Aux){.nodata = NAN, .scale = 1};
    if (size > 0 && !(read_xml(xml, size, aux, error) && check_scale(aux, error))) {
        error_prefix(error, "the .aux.xml file is damaged (--aux '' leaves it out): ");
        return false;
    }
    return true;
}

// What is not said goes as an empty element, or as the transform of a raster that lies nowhere.
char *aux_to_text(const Aux *aux) {
    Buffer xml = {0};
    buffer_print(&xml, "<PAMDataset><SRS>");
    xml_put_text(&xml, aux->system);
    buffer_print(&xml, "</SRS><GeoTransform>");
    const double *terms = aux->has_transform ? aux->transform : no_transform;
    for (int i = 0; i < AUX_TRANSFORM_SIZE; i++) {
        buffer_print(&xml, "%s%.17g", i > 0 ? "," : "", terms[i]);
    }
    buffer_print(&xml, "</GeoTransform><PAMRasterBand band=\"1\"><NoDataValue>%.17g</NoDataValue>",
                 aux->nodata);
    if (aux->has_scale) {
        buffer_print(&xml, "<Scale>%.17g</Scale><Offset>%.17g</Offset>", aux->scale, aux->offset);
    }
    buffer_print(&xml, "<UnitType>");
    xml_put_text(&xml, aux->unit);
    buffer_print(&xml, "</UnitType></PAMRasterBand></PAMDataset>");
    buffer_append(&xml, "", 1);
    return (char *)xml.bytes;
}
