// Any bytes as a packet of Vicon's stream, and as one of OSC. What comes of them is within bounds.
#include "client-vr/floor/osc/in.h"
#include "client-vr/floor/osc/vicon.h"
#include "common/base/memory.h"
#include "tests/fuzz/support/fuzz.h"

#include <math.h>

static void take_force(void *context, int tile, const float corners[CORNER_COUNT]) {
    (void)context;
    assert(tile >= 0 && tile < 36);
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        assert(corners[corner] >= 0 && corners[corner] <= CORNER_MOST_FORCE);
    }
}

static void take_pose(void *context, const MarkerPose *pose) {
    Markers *markers = context;
    Layout layout = layout_default();
    markers_see(markers, &(CaptureSettings){.north = 30, .toe = -360}, &layout, pose, 1);
    for (int i = 0; i < markers->count; i++) {
        const Marker *marker = &markers->items[i];
        assert(isfinite(marker->at.x + marker->at.y + marker->velocity.x + marker->velocity.y));
        assert(marker->heading >= 0 && marker->heading < 360);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Markers markers = {0};
    PacketSink sink = {take_force, take_pose, &markers};
    Error error = {0};
    bool is_good = vicon_read(data, size, &sink, &error);
    assert(is_good || error.message[0]);
    uint8_t *packet = memory_copy(data, size);
    error.message[0] = '\0';
    is_good = osc_read(packet, size, 36, &sink, &error);
    assert(is_good || error.message[0]);
    free(packet);
    return 0;
}
