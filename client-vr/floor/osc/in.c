#include "client-vr/floor/osc/in.h"

#include "client-vr/floor/osc/settings.h"
#include "common/base/numeric.h"
#include "common/base/text.h"

#include <arpa/inet.h>
#include <lo/lo.h>
#include <math.h>
#include <string.h>

#define FORCE_ADDRESS "/knoll/floor/force"
#define SEGMENT_PREFIX "/vicon/seg/"

enum {
    MOST_NUMBERS = 12,
    BUNDLE_HEADER_SIZE = 16,
    DEEPEST_BUNDLE = 8
};

const Param osc_params[] = {
    {PARAM(OscSettings, listen, PARAM_TEXT),
     .help = "Where to listen for forces and motion capture: 9000 on this machine alone, or "
             "0.0.0.0:9000 for anyone on the network."},
    {PARAM(OscSettings, send, PARAM_TEXT),
     .help = "Where to send steps, material and packing: 9001 on this machine, or HOST:PORT."},
    {PARAM(OscSettings, hold, PARAM_NUMBER), .unit = "s", .min = 0.05, .max = 10, .fallback = 0.5,
     .help = "How long a force that came over OSC lasts, unless it is sent again."},
    {0},
};

typedef struct {
    int tile_count;
    const PacketSink *sink;
    Error *error;
} Reading;

// liblo aligns 64-bit values to four bytes only, so they are copied out.
static double number_of(char type, const void *argument) {
    lo_arg value = {0};
    memcpy(&value, argument, type == LO_DOUBLE || type == LO_INT64 ? 8 : 4);
    return (double)lo_hires_val((lo_type)type, &value);
}

// How many there are, or -1 unless the message is whole and holds only a few numbers.
static int read_numbers(uint8_t *bytes, size_t size, double *numbers) {
    // The types follow the address, which is padded to four bytes.
    size_t tags = (strlen((char *)bytes) + 4) / 4 * 4;
    if (tags >= size || bytes[tags] != ',' || !memchr(bytes + tags, 0, size - tags)) {
        return -1;
    }
    const char *types = (char *)bytes + tags + 1;
    int count = (int)strspn(types, "ifhd");
    lo_message message =
        types[count] || count > MOST_NUMBERS ? NULL : lo_message_deserialise(bytes, size, NULL);
    if (!message) {
        return -1;
    }
    lo_arg **arguments = lo_message_get_argv(message);
    for (int i = 0; i < count; i++) {
        numbers[i] = number_of(types[i], arguments[i]);
    }
    lo_message_free(message);
    return count;
}

static bool take_force(const Reading *reading, const double *numbers, int count) {
    if (count != 2 && count != 1 + CORNER_COUNT) {
        return fail(reading->error, ERROR_INVALID,
                    FORCE_ADDRESS " takes a tile and its newtons: one number, or nw ne sw se");
    }
    double tile = numbers[0];
    if (!(tile >= 0 && tile < reading->tile_count) || tile != floor(tile)) {
        return fail(reading->error, ERROR_INVALID,
                    FORCE_ADDRESS " names tile %g, and they go from 0 to %d", tile,
                    reading->tile_count - 1);
    }
    float corners[CORNER_COUNT];
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        double force = count == 2 ? numbers[1] / CORNER_COUNT : numbers[1 + corner];
        corners[corner] = isfinite(force) ? (float)clamp(force, 0, CORNER_MOST_FORCE) : 0;
    }
    reading->sink->force(reading->sink->context, (int)tile, corners);
    return true;
}

static bool take_segment(const Reading *reading, const char *name, const double *numbers,
                         int count) {
    if (count != MOST_NUMBERS) {
        return fail(reading->error, ERROR_INVALID,
                    SEGMENT_PREFIX "%s takes 12 numbers: x, y, z and a matrix, row by row", name);
    }
    MarkerPose pose = {.position = {numbers[0], numbers[1], numbers[2]},
                       .x_axis = {numbers[3], numbers[6], numbers[9]}};
    text_copy(pose.name, sizeof pose.name, name);
    reading->sink->pose(reading->sink->context, &pose);
    return true;
}

static bool not_osc(const Reading *reading) {
    return fail(reading->error, ERROR_INVALID,
                "a packet on the OSC port is cut short, or is not OSC");
}

static bool read_message(const Reading *reading, uint8_t *bytes, size_t size) {
    if (size == 0 || bytes[0] != '/' || !memchr(bytes, 0, size)) {
        return not_osc(reading);
    }
    const char *address = (char *)bytes;
    double numbers[MOST_NUMBERS] = {0};
    if (strcmp(address, FORCE_ADDRESS) == 0) {
        return take_force(reading, numbers, read_numbers(bytes, size, numbers));
    }
    if (strncmp(address, SEGMENT_PREFIX, strlen(SEGMENT_PREFIX)) == 0) {
        int count = read_numbers(bytes, size, numbers);
        return take_segment(reading, address + strlen(SEGMENT_PREFIX), numbers, count);
    }
    return true;
}

// liblo unpacks bundles only inside its own server, which cannot be kept to loopback.
static bool read_element(const Reading *reading, uint8_t *bytes, size_t size, int depth) {
    if (size < BUNDLE_HEADER_SIZE || memcmp(bytes, "#bundle", sizeof "#bundle") != 0) {
        return read_message(reading, bytes, size);
    }
    bool is_good = true;
    for (size_t at = BUNDLE_HEADER_SIZE; at < size;) {
        uint32_t length;
        if (depth == DEEPEST_BUNDLE || size - at < sizeof length) {
            return not_osc(reading);
        }
        memcpy(&length, bytes + at, sizeof length);
        length = ntohl(length);
        at += sizeof length;
        if (length > size - at) {
            return not_osc(reading);
        }
        is_good &= read_element(reading, bytes + at, length, depth + 1);
        at += length;
    }
    return is_good;
}

bool osc_read(uint8_t *packet, size_t size, int tile_count, const PacketSink *sink, Error *error) {
    return read_element(&(Reading){tile_count, sink, error}, packet, size, 0);
}
