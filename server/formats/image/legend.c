#include "server/formats/image/legend.h"

#include "common/base/memory.h"
#include "common/base/numeric.h"
#include "common/terrain/grid.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SPACES " \t\r\n"

// In RGB of 0 to 255. It allows for JPEG, and for a ramp that bends between its listed colours.
#define FARTHEST_MATCH 64

static const char *read_colour(const char *text, double rgb[3]) {
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (digits != 3 && digits != 6) {
        return NULL;
    }
    size_t each = digits / 3;
    for (size_t i = 0; i < 3; i++) {
        char pair[] = {text[i * each], text[i * each + each - 1], '\0'};
        rgb[i] = (double)strtol(pair, NULL, 16);
    }
    return text + digits;
}

// Returns what follows it; NULL if it is malformed.
static const char *read_swatch(const char *text, Swatch *swatch) {
    text = read_colour(text, swatch->rgb);
    if (!text) {
        return NULL;
    }
    text += strspn(text, SPACES);
    if (*text != '=' && *text != ':') {
        return NULL;
    }
    char *end;
    swatch->height = strtod(text + 1, &end);
    bool is_height = end > text + 1 && fabs(swatch->height) <= MAX_HEIGHT;
    return is_height && strchr(",;" SPACES, *end) ? end : NULL;
}

// In order of height, and after any that is as high.
static bool insert(Legend *legend, Swatch swatch, Error *error) {
    if (legend->count == COUNT_OF(legend->swatches)) {
        return fail(error, ERROR_INVALID, "--legend has too many colours");
    }
    for (int i = 0; i < legend->count; i++) {
        const Swatch *other = &legend->swatches[i];
        if (other->rgb[0] == swatch.rgb[0] && other->rgb[1] == swatch.rgb[1] &&
            other->rgb[2] == swatch.rgb[2] && other->height != swatch.height) {
            return fail(error, ERROR_INVALID, "--legend gives one colour two heights, %g and %g",
                        other->height, swatch.height);
        }
    }
    int at = legend->count++;
    for (; at > 0 && legend->swatches[at - 1].height > swatch.height; at--) {
        legend->swatches[at] = legend->swatches[at - 1];
    }
    legend->swatches[at] = swatch;
    return true;
}

// Where semicolons part the entries, a comma between digits is a decimal one.
static void mend_decimal_commas(char *text) {
    if (!strchr(text, ';')) {
        return;
    }
    for (char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        if (comma[1] >= '0' && comma[1] <= '9') {
            *comma = '.';
        }
    }
}

bool legend_parse(const char *text, Legend *legend, Error *error) {
    char mended[LONG_TEXT_SIZE];
    snprintf(mended, sizeof mended, "%s", text);
    mend_decimal_commas(mended);
    legend->count = 0;
    for (const char *at = mended; *(at += strspn(at, ",;" SPACES));) {
        Swatch swatch;
        const char *rest = read_swatch(at, &swatch);
        if (!rest) {
            return fail(error, ERROR_INVALID,
                        "--legend lists colours and heights, such as #0000ff=0,#ffff00=20, and "
                        "cannot be read from \"%.20s\" on",
                        at);
        }
        if (!insert(legend, swatch, error)) {
            return false;
        }
        at = rest;
    }
    return legend->count >= 2 || fail(error, ERROR_INVALID, "--legend needs two colours or more");
}

// Returns the squared distance to the nearest blend, and sets how much of `high` is in that.
static double match(const Swatch *low, const Swatch *high, const double rgb[3], double *share) {
    double along = 0;
    double length = 0;
    for (int i = 0; i < 3; i++) {
        double step = high->rgb[i] - low->rgb[i];
        along += (rgb[i] - low->rgb[i]) * step;
        length += step * step;
    }
    *share = length > 0 ? clamp(along / length, 0, 1) : 0;
    double distance = 0;
    for (int i = 0; i < 3; i++) {
        double miss = low->rgb[i] + *share * (high->rgb[i] - low->rgb[i]) - rgb[i];
        distance += miss * miss;
    }
    return distance;
}

double legend_height(const Legend *legend, const double rgb[3]) {
    double nearest = FARTHEST_MATCH * FARTHEST_MATCH;
    double height = NAN;
    for (int i = 0; i + 1 < legend->count; i++) {
        const Swatch *low = &legend->swatches[i];
        const Swatch *high = low + 1;
        double share;
        double distance = match(low, high, rgb, &share);
        if (distance < nearest) {
            nearest = distance;
            height = low->height + share * (high->height - low->height);
        }
    }
    return height;
}
