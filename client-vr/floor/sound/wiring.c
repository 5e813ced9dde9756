#include "client-vr/floor/sound/wiring.h"

#include "client-vr/floor/sound/dsp.h"
#include "common/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"
#define SEPARATORS " \t,;"
#define EN_DASH "\u2013"
#define MINUS_SIGN "\u2212"
#define LEAST_DECIBELS (-60)
#define MOST_DECIBELS 20

// Passes over blanks and then `word`, if that is next.
static bool skip(const char **text, const char *word) {
    const char *next = *text + strspn(*text, BLANKS);
    if (strncasecmp(next, word, strlen(word)) != 0) {
        return false;
    }
    next += strlen(word);
    *text = next + strspn(next, BLANKS);
    return true;
}

static bool skip_dash(const char **text) {
    return skip(text, "-") || skip(text, EN_DASH) || skip(text, MINUS_SIGN);
}

static bool has_more(const char **text) {
    *text += strspn(*text, SEPARATORS);
    return **text != '\0';
}

static bool is_digit(char letter) {
    return isdigit((unsigned char)letter);
}

static bool read_tile(const char **text, int tile_count, int *tile, Error *error) {
    if (!is_digit(**text)) {
        return fail(error, ERROR_INVALID, "a tile's number is wanted %s%s",
                    **text ? "in place of " : "at the end", *text);
    }
    char *end;
    long number = strtol(*text, &end, 10);
    if (number >= tile_count) {
        return fail(error, ERROR_INVALID, "there is no tile %.*s; this floor has 0 to %d",
                    (int)(end - *text), *text, tile_count - 1);
    }
    *text = end;
    *tile = (int)number;
    return true;
}

static bool add_channel(Wiring *wiring, int tile, Error *error) {
    if (wiring->channel_count == WIRING_MOST_CHANNELS) {
        return fail(error, ERROR_INVALID, "a device has at most %d channels", WIRING_MOST_CHANNELS);
    }
    if (tile != WIRING_UNUSED && wiring_plays(wiring, tile)) {
        return fail(error, ERROR_INVALID, "tile %d is there twice", tile);
    }
    wiring->tiles[wiring->channel_count] = tile;
    wiring->gains[wiring->channel_count++] = 1;
    return true;
}

// Upward or downward.
static bool add_channels(Wiring *wiring, int first, int last, Error *error) {
    int step = first <= last ? 1 : -1;
    for (int tile = first; tile != last + step; tile += step) {
        if (!add_channel(wiring, tile, error)) {
            return false;
        }
    }
    return true;
}

static bool read_run(const char **text, int tile_count, Wiring *wiring, Error *error) {
    if (skip(text, "x")) {
        return add_channel(wiring, WIRING_UNUSED, error);
    }
    int first;
    if (!read_tile(text, tile_count, &first, error)) {
        return false;
    }
    int last = first;
    return (!skip_dash(text) || read_tile(text, tile_count, &last, error)) &&
           add_channels(wiring, first, last, error);
}

static bool read_tiles(const char *text, int tile_count, Wiring *wiring, Error *error) {
    if (!has_more(&text)) {
        return add_channels(wiring, 0, tile_count - 1, error);
    }
    if (skip(&text, "stereo")) {
        wiring->stereo = true;
        wiring->channel_count = 2;
        return !has_more(&text) || fail(error, ERROR_INVALID, "nothing may follow stereo");
    }
    while (has_more(&text)) {
        if (!read_run(&text, tile_count, wiring, error)) {
            return false;
        }
    }
    return true;
}

// A comma is a decimal one unless the digits after it are the next tile's.
static bool is_at_fraction(const char *text) {
    if ((*text != '.' && *text != ',') || !is_digit(text[1])) {
        return false;
    }
    const char *after = text + 1 + strspn(text + 1, "0123456789");
    return *text == '.' || !skip(&after, ":");
}

static bool read_decibels(const char **text, double *decibels) {
    double sign = !skip(text, "+") && skip_dash(text) ? -1 : 1;
    if (!is_digit(**text) && !is_at_fraction(*text)) {
        return false;
    }
    double size = 0;
    for (; is_digit(**text); ++*text) {
        size = 10 * size + (**text - '0');
    }
    if (is_at_fraction(*text)) {
        for (int place = 1; is_digit(*++*text); place++) {
            size += (**text - '0') / pow(10, place);
        }
    }
    skip(text, "dB");
    *decibels = sign * size;
    return *decibels >= LEAST_DECIBELS && *decibels <= MOST_DECIBELS;
}

static int channel_of(const Wiring *wiring, int tile) {
    for (int channel = 0; !wiring->stereo && channel < wiring->channel_count; channel++) {
        if (wiring->tiles[channel] == tile) {
            return channel;
        }
    }
    return WIRING_UNUSED;
}

static bool read_gains(const char *text, int tile_count, Wiring *wiring, Error *error) {
    while (has_more(&text)) {
        int tile;
        if (!read_tile(&text, tile_count, &tile, error)) {
            return false;
        }
        double decibels;
        if (!skip(&text, ":") || !read_decibels(&text, &decibels)) {
            return fail(error, ERROR_INVALID,
                        "tile %d needs a colon and from %d to %d decibels, such as %d: -3", tile,
                        LEAST_DECIBELS, MOST_DECIBELS, tile);
        }
        int channel = channel_of(wiring, tile);
        if (channel == WIRING_UNUSED) {
            return fail(error, ERROR_INVALID, "tile %d has no channel of its own here", tile);
        }
        wiring->gains[channel] = gain_of_decibels(decibels);
    }
    return true;
}

bool wiring_read(const OutputSettings *output, int tile_count, Wiring *wiring, Error *error) {
    *wiring = (Wiring){0};
    text_copy(wiring->device, sizeof wiring->device, output->device);
    if (!read_tiles(output->tiles, tile_count, wiring, error)) {
        error_prefix(error, "tiles: ");
        return false;
    }
    if (!read_gains(output->gains, tile_count, wiring, error)) {
        error_prefix(error, "gains: ");
        return false;
    }
    return true;
}

bool wiring_plays(const Wiring *wiring, int tile) {
    return wiring->stereo || channel_of(wiring, tile) != WIRING_UNUSED;
}
