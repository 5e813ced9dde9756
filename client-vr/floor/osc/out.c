#include "client-vr/floor/osc/out.h"

#include "client-vr/floor/osc/udp.h"
#include "common/base/memory.h"

#include <errno.h>
#include <lo/lo.h>
#include <sys/socket.h>
#include <unistd.h>

struct OscOut {
    int socket;
    Layout layout;
};

bool osc_out_open(const OscSettings *settings, const Layout *layout, OscOut **out, Error *error) {
    int descriptor;
    bool is_good = udp_connect(settings->send, "OSC", &descriptor, error);
    *out = descriptor < 0 ? NULL : memory_copy(&(OscOut){descriptor, *layout}, sizeof **out);
    return is_good;
}

void osc_out_close(OscOut *out) {
    if (out) {
        close(out->socket);
        free(out);
    }
}

// Every message ends with the ground. It frees the message.
static void send_with_ground(const OscOut *out, const char *address, lo_message message,
                             const char *material, double packing) {
    lo_message_add_string(message, material);
    lo_message_add_float(message, (float)packing);
    size_t size;
    void *bytes = lo_message_serialise(message, address, NULL, &size);
    // A refusal is news of an earlier message, from before the other program began to listen.
    if (bytes && send(out->socket, bytes, size, 0) < 0 && errno == ECONNREFUSED) {
        send(out->socket, bytes, size, 0);
    }
    free(bytes);
    lo_message_free(message);
}

static void send_foot(const OscOut *out, const char *address, const Foot *foot, double force,
                      const char *material, double packing) {
    if (!out) {
        return;
    }
    int tile = layout_tile_at(&out->layout, foot->at);
    lo_message message = lo_message_new();
    lo_message_add_int32(message, (int32_t)foot->id);
    lo_message_add_int32(message, (int32_t)foot->walker);
    lo_message_add_string(message, side_names[foot->side]);
    lo_message_add_int32(message, tile >= 0 ? tile : layout_tile_at(&out->layout, foot->pressure));
    const double numbers[] = {foot->at.x,       foot->at.y,       foot->heading,
                              foot->velocity.x, foot->velocity.y, force};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        lo_message_add_float(message, (float)numbers[i]);
    }
    send_with_ground(out, address, message, material, packing);
}

void osc_out_down(const OscOut *out, const Foot *foot, const char *material, double packing) {
    send_foot(out, "/knoll/floor/down", foot, foot->force, material, packing);
}

void osc_out_step(const OscOut *out, const Foot *foot, const char *material, double packing) {
    send_foot(out, "/knoll/floor/step", foot, foot->peak, material, packing);
}

void osc_out_tile(const OscOut *out, int tile, double force, const char *material, double packing) {
    if (!out) {
        return;
    }
    lo_message message = lo_message_new();
    lo_message_add_int32(message, tile);
    lo_message_add_float(message, (float)force);
    send_with_ground(out, "/knoll/floor/tile", message, material, packing);
}
