#include "client-vr/floor/osc/vicon.h"

#include "common/base/text.h"

#include <math.h>
#include <string.h>

enum {
    HEADER_SIZE = 5,
    ITEM_HEADER_SIZE = 3,
    KIND_OBJECT = 0,
    NAME_BYTES = 24,
    OBJECT_SIZE = NAME_BYTES + 6 * sizeof(double),
};

static void read_object(const uint8_t *bytes, const PacketSink *sink) {
    MarkerPose pose = {0};
    double turns[3];
    memcpy(pose.name, bytes, NAME_BYTES);
    text_make_printable(pose.name);
    memcpy(pose.position, bytes + NAME_BYTES, sizeof pose.position);
    memcpy(turns, bytes + NAME_BYTES + sizeof pose.position, sizeof turns);
    // The first column of Rx Ry Rz.
    double x = turns[0], y = turns[1], z = turns[2];
    pose.x_axis[0] = cos(y) * cos(z);
    pose.x_axis[1] = cos(x) * sin(z) + sin(x) * sin(y) * cos(z);
    pose.x_axis[2] = sin(x) * sin(z) - cos(x) * sin(y) * cos(z);
    sink->pose(sink->context, &pose);
}

static bool refuse(Error *error) {
    return fail(error, ERROR_INVALID,
                "a packet on the Vicon port is cut short, or is not of the UDP object stream");
}

bool vicon_read(const uint8_t *packet, size_t size, const PacketSink *sink, Error *error) {
    if (size < HEADER_SIZE) {
        return refuse(error);
    }
    size_t at = HEADER_SIZE;
    for (int left = packet[HEADER_SIZE - 1]; left > 0; left--) {
        if (size - at < ITEM_HEADER_SIZE) {
            return refuse(error);
        }
        bool is_object = packet[at] == KIND_OBJECT;
        size_t item_size = packet[at + 1] | packet[at + 2] << 8;
        at += ITEM_HEADER_SIZE;
        if (size - at < item_size || (is_object && item_size < OBJECT_SIZE)) {
            return refuse(error);
        }
        if (is_object) {
            read_object(packet + at, sink);
        }
        at += item_size;
    }
    return true;
}
