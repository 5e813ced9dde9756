#include "server/formats/raw/hdr.h"

#include "common/base/memory.h"
#include "server/formats/geo/crs.h"
#include "server/formats/text/rows.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define BLANKS " \t\r\n"
#define MOST_BYTES 1e15

enum {
    MOST_BANDS = 256,
    UTM_ZONES = 60,
    EPSG_UTM_NORTH = 32600, // on WGS 84, plus the zone
    EPSG_UTM_SOUTH = 32700,
};

// The fields of ENVI's `map info`. Only UTM has the last two.
enum {
    MAP_PROJECTION,
    MAP_COLUMN, // from 1, which is the first cell's outer corner
    MAP_ROW,
    MAP_X,
    MAP_Y,
    MAP_DX,
    MAP_DY,
    MAP_ZONE,
    MAP_HEMISPHERE,
};

typedef struct {
    const char *text;
    bool is_envi;
    Error fault; // the first; until then, ERROR_NONE
} Parser;

// ESRI has `NROWS 9`, and ENVI `lines = 9` or `map info = {...}`. A value at the end is empty.
static Span value_at(const char *at) {
    at += strspn(at, BLANKS "=");
    return *at == '{' ? span_trim((Span){at + 1, at + strcspn(at, "}")})
                      : (Span){at, at + strcspn(at, BLANKS)};
}

// Empty if the header lacks it.
static Span value_of(const Parser *parser, const char *key) {
    size_t length = strlen(key);
    for (const char *at = parser->text; *at; at += *at == '{' ? strcspn(at, "}") : 1) {
        if ((at == parser->text || is_blank(at[-1])) && strncasecmp(at, key, length) == 0 &&
            (parser->is_envi ? at[length + strspn(at + length, BLANKS)] == '='
                             : is_blank(at[length]))) {
            return value_at(at + length);
        }
    }
    return (Span){parser->text, parser->text};
}

static void find_fault(Parser *parser, const char *key, Span value, const char *wanted) {
    if (parser->fault.code) {
        return;
    }
    if (span_length(value) == 0) {
        error_set(&parser->fault, ERROR_INVALID, "it has no '%s'", key);
    } else {
        error_set(&parser->fault, ERROR_INVALID, "its '%s', \"%s\", is not %s", key,
                  excerpt_of(value).text, wanted);
    }
}

static double number_in(Parser *parser, const char *key, Span value) {
    double number;
    if (number_read(value, number_hint(value).mark, &number) && isfinite(number)) {
        return number;
    }
    find_fault(parser, key, value, "a number");
    return NAN;
}

static double number_of(Parser *parser, const char *key, double fallback) {
    Span value = value_of(parser, key);
    return span_length(value) > 0 ? number_in(parser, key, value) : fallback;
}

// With a `fallback` of NAN it is required. After a fault it is `least`.
static int64_t count_of(Parser *parser, const char *key, double fallback, double least,
                        double most) {
    double count = number_of(parser, key, fallback);
    if (count >= least && count <= most && count == floor(count)) {
        return (int64_t)count;
    }
    find_fault(parser, key, value_of(parser, key), "a count that Knoll can read");
    return (int64_t)least;
}

static double nodata_of(Parser *parser, const char *key, double fallback) {
    return number_is_missing(value_of(parser, key)) ? NAN : number_of(parser, key, fallback);
}

// Where the first band's samples lie among those of the others.
static void read_interleaving(Parser *parser, const char *key, const char *usual,
                              RasterHeader *header) {
    Span name = value_of(parser, key);
    name = span_length(name) > 0 ? name : (Span){usual, usual + strlen(usual)};
    RawLayout *layout = &header->layout;
    layout->stride = span_is(name, "bip") ? (int)header->bands : 1;
    layout->row_size =
        header->width * layout->sample_size * (span_is(name, "bsq") ? 1 : header->bands);
    if (!span_is(name, "bil") && !span_is(name, "bip") && !span_is(name, "bsq")) {
        find_fault(parser, key, name, "BIL, BIP or BSQ");
    }
}

// A .flt's header is that of an ASCII grid, and names no type. Where a .bil's names none, heights
// are signed, as in GTOPO30.
static void read_esri_type(Parser *parser, RawLayout *layout) {
    bool is_flt = span_length(value_of(parser, "cellsize")) > 0;
    Span type = value_of(parser, "pixeltype");
    int64_t bits = count_of(parser, "nbits", is_flt ? 32 : 8, 8, 64);
    layout->sample_size = (int)bits / 8;
    if (span_length(type) == 0) {
        layout->format = is_flt && bits == 32 ? SAMPLES_FLOAT
                         : bits > 8           ? SAMPLES_SIGNED
                                              : SAMPLES_UNSIGNED;
    } else {
        int letter = toupper((unsigned char)*type.start);
        layout->format = letter == 'F'   ? SAMPLES_FLOAT
                         : letter == 'S' ? SAMPLES_SIGNED
                                         : SAMPLES_UNSIGNED;
    }
    if (bits % 8 != 0 || !can_unpack(layout->format, (int)bits)) {
        find_fault(parser, "nbits", value_of(parser, "nbits"), "8, 16, 32 or 64");
    }
}

static void read_esri_place(Parser *parser, int64_t height, Georeference *place) {
    double cell = number_of(parser, "cellsize", 1);
    place->dx = number_of(parser, "xdim", cell);
    place->dy = -number_of(parser, "ydim", cell);
    double west = number_of(parser, "xllcorner", NAN) + place->dx / 2;
    double south = number_of(parser, "yllcorner", NAN) - place->dy / 2;
    double north = number_of(parser, "yllcenter", south) - (double)(height - 1) * place->dy;
    place->x = number_of(parser, "ulxmap", number_of(parser, "xllcenter", west));
    place->y = number_of(parser, "ulymap", north);
    place->known = !isnan(place->x + place->y);
}

static void read_esri(Parser *parser, RasterHeader *header) {
    header->width = count_of(parser, "ncols", NAN, 1, INT32_MAX);
    header->height = count_of(parser, "nrows", NAN, 1, INT32_MAX);
    header->bands = count_of(parser, "nbands", 1, 1, MOST_BANDS);
    header->nodata = nodata_of(parser, "nodata", nodata_of(parser, "nodata_value", NAN));
    RawLayout *layout = &header->layout;
    read_esri_type(parser, layout);
    read_interleaving(parser, "layout", "bil", header);
    layout->start = count_of(parser, "skipbytes", 0, 0, MOST_BYTES);
    if (!span_is(value_of(parser, "layout"), "bsq")) {
        double tight = (double)layout->row_size;
        layout->row_size = count_of(parser, "totalrowbytes", tight, tight, tight + INT16_MAX);
    }
    // M is for Motorola, or MSBFIRST.
    Span order = value_of(parser, "byteorder");
    header->has_byte_order = span_length(order) > 0;
    layout->byte_order = header->has_byte_order && toupper((unsigned char)*order.start) == 'M'
                             ? BYTES_BIG
                             : BYTES_LITTLE;
    read_esri_place(parser, header->height, &header->place);
}

static void read_envi_type(Parser *parser, RawLayout *layout) {
    static const struct {
        int format, size;
    } types[] = {
        [1] = {SAMPLES_UNSIGNED, 1},  [2] = {SAMPLES_SIGNED, 2},  [3] = {SAMPLES_SIGNED, 4},
        [4] = {SAMPLES_FLOAT, 4},     [5] = {SAMPLES_FLOAT, 8},   [12] = {SAMPLES_UNSIGNED, 2},
        [13] = {SAMPLES_UNSIGNED, 4}, [14] = {SAMPLES_SIGNED, 8}, [15] = {SAMPLES_UNSIGNED, 8},
    };
    int64_t type = count_of(parser, "data type", NAN, 1, COUNT_OF(types) - 1);
    layout->format = types[type].format;
    layout->sample_size = types[type].size;
    if (layout->sample_size == 0) {
        find_fault(parser, "data type", value_of(parser, "data type"), "one of real numbers");
    }
}

// For a header with no WKT. Others than these two need --epsg.
static void name_envi_system(Parser *parser, const Fields *map, RasterHeader *header) {
    int epsg = 0;
    if (span_is(fields_at(map, MAP_PROJECTION), "Geographic Lat/Lon") &&
        span_is(fields_at(map, MAP_DY + 1), "WGS-84")) {
        epsg = EPSG_WGS84;
    } else if (span_is(fields_at(map, MAP_PROJECTION), "UTM") &&
               span_is(fields_at(map, MAP_HEMISPHERE + 1), "WGS-84")) {
        double zone = number_in(parser, "map info", fields_at(map, MAP_ZONE));
        bool is_south = span_is(fields_at(map, MAP_HEMISPHERE), "South");
        epsg = zone >= 1 && zone <= UTM_ZONES
                   ? (is_south ? EPSG_UTM_SOUTH : EPSG_UTM_NORTH) + (int)zone
                   : 0;
    }
    if (epsg != 0 && !header->system[0]) {
        snprintf(header->system, sizeof header->system, "EPSG:%d", epsg);
    }
}

static void read_envi_place(Parser *parser, Span info, RasterHeader *header) {
    Fields map = {0};
    fields_split(&map, info, ',');
    double terms[MAP_DY + 1];
    for (int i = MAP_COLUMN; i <= MAP_DY; i++) {
        terms[i] = number_in(parser, "map info", fields_at(&map, i));
    }
    header->place = (Georeference){.known = true,
                                   .x = terms[MAP_X] + (1.5 - terms[MAP_COLUMN]) * terms[MAP_DX],
                                   .y = terms[MAP_Y] - (1.5 - terms[MAP_ROW]) * terms[MAP_DY],
                                   .dx = terms[MAP_DX],
                                   .dy = -terms[MAP_DY]};
    const char *rotation = strcasestr(info.start, "rotation");
    if (rotation && rotation < info.end &&
        strtod(value_at(rotation + strlen("rotation")).start, NULL) != 0) {
        header->place.dx = 0;
    }
    name_envi_system(parser, &map, header);
    free(map.items);
}

// Of a list with one for each band.
static double first_of(Parser *parser, const char *key, double fallback) {
    Span list = value_of(parser, key);
    const char *comma = memchr(list.start, ',', span_length(list));
    Span first = span_trim((Span){list.start, comma ? comma : list.end});
    return span_length(list) > 0 ? number_in(parser, key, first) : fallback;
}

static void read_envi(Parser *parser, RasterHeader *header) {
    header->width = count_of(parser, "samples", NAN, 1, INT32_MAX);
    header->height = count_of(parser, "lines", NAN, 1, INT32_MAX);
    header->bands = count_of(parser, "bands", 1, 1, MOST_BANDS);
    header->nodata = nodata_of(parser, "data ignore value", NAN);
    header->scale = first_of(parser, "data gain values", 1);
    header->offset = first_of(parser, "data offset values", 0);
    RawLayout *layout = &header->layout;
    read_envi_type(parser, layout);
    read_interleaving(parser, "interleave", "bsq", header);
    layout->start = count_of(parser, "header offset", 0, 0, MOST_BYTES);
    header->has_byte_order = span_length(value_of(parser, "byte order")) > 0;
    layout->byte_order = count_of(parser, "byte order", 0, 0, 1) ? BYTES_BIG : BYTES_LITTLE;

    Span wkt = value_of(parser, "coordinate system string");
    snprintf(header->system, sizeof header->system, "%.*s", span_length(wkt), wkt.start);
    Span info = value_of(parser, "map info");
    if (span_length(info) > 0) {
        read_envi_place(parser, info, header);
    }
}

static bool check_place(const Georeference *place, Error *error) {
    return !place->known || (place->dx > 0 && place->dy < 0 && isfinite(place->x + place->y)) ||
           fail(error, ERROR_INVALID,
                "the raster is rotated or mirrored. Turn it north up with `gdalwarp -r cubic FILE "
                "north-up.tif`");
}

static bool is_envi(const char *text) {
    return strncasecmp(text + strspn(text, BLANKS), "ENVI", 4) == 0;
}

bool hdr_is_of_raster(const char *text) {
    return is_envi(text) || strcasestr(text, "ncols");
}

// Whether the text up to `brace` ends in `key =`.
static bool is_list_of(const char *text, const char *brace, const char *key) {
    while (brace > text && strchr(BLANKS "=", brace[-1])) {
        brace--;
    }
    size_t length = strlen(key);
    return (size_t)(brace - text) >= length && strncasecmp(brace - length, key, length) == 0;
}

// How many bytes after `brace` are read.
static size_t needed_of_list(const char *text, const char *brace) {
    if (is_list_of(text, brace, "map info") ||
        is_list_of(text, brace, "coordinate system string")) {
        return strcspn(brace + 1, "}");
    }
    return is_list_of(text, brace, "values") ? strcspn(brace + 1, ",}") : 0;
}

void hdr_shorten(char *text) {
    for (char *brace = strchr(text, '{'); brace; brace = strchr(brace + 1, '{')) {
        const char *end = brace + strcspn(brace, "}");
        brace += needed_of_list(text, brace);
        memmove(brace + 1, end, strlen(end) + 1);
    }
}

bool hdr_parse(const char *text, RasterHeader *header, Error *error) {
    *header = (RasterHeader){.scale = 1};
    if (strlen(text) >= MAX_HDR_SIZE) {
        return fail(error, ERROR_INVALID, "the .hdr file is over 1 MB: take its comments out");
    }
    Parser parser = {.text = text, .is_envi = is_envi(text)};
    (parser.is_envi ? read_envi : read_esri)(&parser, header);
    header->layout.has_header = true;
    if (parser.fault.code) {
        *error = parser.fault;
        error_prefix(error, "the .hdr file cannot be read: ");
        return false;
    }
    return check_place(&header->place, error);
}
