#include "server/formats/geo/arcinfo_prj.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/formats/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"
#define SOUTHERN_NORTHING 1e7 // metres at the equator, in a southern zone of UTM

enum {
    WORD_SIZE = 32,
    MOST_PARAMETERS = 6,
    UTM_ZONES = 60,
    MOST_FIPS_ZONE = 5400,
};

// EPSG's codes.
enum {
    NAD27 = 4267,
    NAD83 = 4269,
    AXES_IN_METRES = 4400,
    AXES_IN_US_FEET = 4497,
    UTM_NORTH = 16000, // plus the zone, as the next three
    UTM_SOUTH = 16100,
    STATE_PLANE_1927 = 10000,
    STATE_PLANE_1983 = 10030,
};

typedef struct {
    const char *name;
    int epsg;         // of its longitudes and latitudes
    const char *proj; // its part of a PROJ string
} Datum;

static const Datum datums[] = {
    {"WGS84", 4326, "+datum=WGS84"},  {"NAD83", NAD83, "+datum=NAD83"},
    {"NAD27", NAD27, "+datum=NAD27"}, {"WGS72", 4322, "+ellps=WGS72"},
    {"GDA94", 4283, "+ellps=GRS80"},  {"ETRS89", 4258, "+ellps=GRS80"},
    {"ED50", 4230, "+ellps=intl"},
};

typedef struct {
    const char *name, *proj;
    const char *parameters[MOST_PARAMETERS + 1]; // in the file's order
} Projection;

static const Projection projections[] = {
    {"ALBERS", "aea", {"lat_1", "lat_2", "lon_0", "lat_0", "x_0", "y_0"}},
    {"LAMBERT", "lcc", {"lat_1", "lat_2", "lon_0", "lat_0", "x_0", "y_0"}},
    {"TRANSVERSE", "tmerc", {"k", "lon_0", "lat_0", "x_0", "y_0"}},
};

typedef struct {
    char text[WORD_SIZE];
} Word;

// Empty at the end.
static Word next_word(const char **text) {
    Word word;
    *text += strspn(*text, BLANKS);
    size_t length = strcspn(*text, BLANKS);
    text_copy(word.text, length < WORD_SIZE ? length + 1 : WORD_SIZE, *text);
    *text += length;
    return word;
}

static bool word_is(Word word, const char *wanted) {
    return strcasecmp(word.text, wanted) == 0;
}

// NAN if it is none.
static double word_number(Word word) {
    char *end;
    double number = strtod(word.text, &end);
    return end > word.text && !*end && isfinite(number) ? number : NAN;
}

// What follows a keyword; nothing if it is not there.
static const char *after(const char *text, const char *keyword) {
    while (*text && !word_is(next_word(&text), keyword)) {
    }
    return text;
}

static Word value_of(const char *text, const char *keyword) {
    text = after(text, keyword);
    return next_word(&text);
}

static double shift_of(const char *text, const char *keyword) {
    double shift = word_number(value_of(text, keyword));
    return isnan(shift) ? 0 : shift;
}

bool arcinfo_is_prj(const char *text) {
    return word_is(next_word(&text), "Projection");
}

// Many a file names only its spheroid.
static const Datum *find_datum(const char *text) {
    Word name = value_of(text, "Datum");
    name = name.text[0] ? name : value_of(text, "Spheroid");
    for (int i = 0; i < COUNT_OF(datums); i++) {
        if (word_is(name, datums[i].name)) {
            return &datums[i];
        }
    }
    return NULL;
}

// Each is a number, or degrees, minutes and seconds; a line's end or its comment closes it.
static int read_parameters(const char *text, double values[MOST_PARAMETERS]) {
    int count = 0;
    double share = 0; // of the next number, with the parameter's sign; 0 between two
    for (text = after(text, "Parameters"); *text;) {
        bool opens_line = strcspn(text, "\r\n") < strspn(text, BLANKS);
        Word word = next_word(&text);
        double number = word_number(word);
        if (isnan(number)) {
            share = 0;
        } else if (count > 0 && share != 0 && !opens_line) {
            values[count - 1] += share * fabs(number);
            share /= 60;
        } else if (count == MOST_PARAMETERS) {
            return -1;
        } else {
            values[count++] = number;
            share = copysign(1.0 / 60, number);
        }
    }
    return count;
}

static char *with_parameters(const char *text, const Projection *projection, const Datum *datum,
                             bool is_in_feet) {
    double values[MOST_PARAMETERS];
    int count = read_parameters(text, values);
    if (count < 1 || !projection->parameters[count - 1] || projection->parameters[count]) {
        return NULL;
    }
    char *whole = text_format("+proj=%s %s +units=%s", projection->proj, datum->proj,
                              is_in_feet ? "us-ft" : "m");
    for (int i = 0; i < count; i++) {
        char *longer = text_format("%s +%s=%.15g", whole, projection->parameters[i], values[i]);
        free(whole);
        whole = longer;
    }
    return whole;
}

static bool is_zone(double zone, int most) {
    return zone >= 1 && zone <= most && zone == floor(zone);
}

// EPSG's code for the projection of a zone of UTM or of the state planes; else 0.
static int zone_code(const char *text, const Datum *datum) {
    Word name = value_of(text, "Projection");
    double shift = shift_of(text, "Yshift");
    double zone = word_number(value_of(text, "Zone"));
    if (word_is(name, "UTM") && is_zone(fabs(zone), UTM_ZONES) &&
        (shift == 0 || shift == SOUTHERN_NORTHING)) {
        return (zone < 0 || shift != 0 ? UTM_SOUTH : UTM_NORTH) + (int)fabs(zone);
    }
    zone = word_number(value_of(text, "Fipszone"));
    if (word_is(name, "STATEPLANE") && is_zone(zone, MOST_FIPS_ZONE) && shift == 0 &&
        (datum->epsg == NAD27 || datum->epsg == NAD83)) {
        return (datum->epsg == NAD27 ? STATE_PLANE_1927 : STATE_PLANE_1983) + (int)zone;
    }
    return 0;
}

// NULL if it is beyond what is known here.
static char *translate(const char *text, const Datum *datum) {
    Word name = value_of(text, "Projection");
    Word units = value_of(text, "Units");
    if (word_is(name, "GEOGRAPHIC")) {
        return word_is(units, "DD") || word_is(units, "") ? text_format("EPSG:%d", datum->epsg)
                                                          : NULL;
    }
    bool is_in_feet = word_is(units, "FEET");
    if (!(is_in_feet || word_is(units, "METERS") || word_is(units, "")) ||
        shift_of(text, "Xshift") != 0) {
        return NULL;
    }
    int code = zone_code(text, datum);
    if (code != 0) {
        return text_format("urn:ogc:def:crs,crs:EPSG::%d,cs:EPSG::%d,coordinateOperation:EPSG::%d",
                           datum->epsg, is_in_feet ? AXES_IN_US_FEET : AXES_IN_METRES, code);
    }
    for (int i = 0; i < COUNT_OF(projections); i++) {
        if (word_is(name, projections[i].name) && shift_of(text, "Yshift") == 0) {
            return with_parameters(text, &projections[i], datum, is_in_feet);
        }
    }
    return NULL;
}

char *arcinfo_to_proj(const char *text, double *z_unit, Error *error) {
    const Datum *datum = find_datum(text);
    char *translated = datum ? translate(text, datum) : NULL;
    if (!translated) {
        error_set(error, ERROR_INVALID,
                  "ArcInfo's %s has a datum, a unit or parameters that Knoll does not know; "
                  "--epsg N names the system",
                  value_of(text, "Projection").text);
    } else if (z_unit && word_is(value_of(text, "Zunits"), "FEET")) {
        *z_unit = METRES_PER_US_FOOT;
    }
    return translated;
}
