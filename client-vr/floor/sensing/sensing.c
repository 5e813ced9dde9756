#include "client-vr/floor/sensing/sensing.h"

#include "client-vr/floor/osc/in.h"
#include "client-vr/floor/osc/udp.h"
#include "client-vr/floor/osc/vicon.h"
#include "client-vr/floor/sensing/boards.h"
#include "client-vr/floor/sensing/gauges.h"
#include "common/base/memory.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define STEP_SECONDS 0.002   // nine boards wake this thread far more often than feet need
#define FAULT_SECONDS 1.0    // between looks at the sensors' health
#define COMPLAINT_SECONDS 10 // between lines about bad packets

enum {
    SOCKET_OSC,
    SOCKET_VICON,
    SOCKET_COUNT,
    MOST_PACKETS = 64, // from a socket in one wait, so that a flood cannot starve the boards
};

struct Sensing {
    SensingSettings settings;
    Listener listener;
    Calibration calibration;
    Boards *boards;
    Gauges gauges[LAYOUT_MOST_TILES];
    SensorFault told_faults[LAYOUT_MOST_TILES][CORNER_COUNT];
    Forces from_boards, from_osc;
    double osc_until[LAYOUT_MOST_TILES]; // seconds
    int sockets[SOCKET_COUNT];           // -1 when not listening
    Markers markers;
    Steps *steps;
    double next_step, next_faults, next_complaint; // seconds
    Sensed sensed;
    uint8_t packet[UINT16_MAX];
};

void sensing_settings_reset(SensingSettings *settings) {
    *settings = (SensingSettings){0};
    params_reset(layout_params, &settings->layout);
    params_reset(board_params, &settings->sensors);
    params_reset(step_params, &settings->steps);
    params_reset(capture_params, &settings->capture);
    params_reset(osc_params, &settings->osc);
}

static bool open_sources(Sensing *sensing, Error *error) {
    const SensingSettings *settings = &sensing->settings;
    if (!calibration_load(settings->sensors.calibration, &settings->layout, &sensing->calibration,
                          error) ||
        !udp_listen(settings->osc.listen, "OSC", &sensing->sockets[SOCKET_OSC], error) ||
        !udp_listen(settings->capture.vicon, "Vicon", &sensing->sockets[SOCKET_VICON], error)) {
        return false;
    }
    sensing->boards = boards_open(&settings->sensors, &settings->layout, sensing->listener, error);
    for (int i = 0; sensing->boards && i < SOCKET_COUNT; i++) {
        boards_wake_for(sensing->boards, sensing->sockets[i]);
    }
    return sensing->boards != NULL;
}

Sensing *sensing_open(const SensingSettings *settings, Notify *notify, void *context,
                      Error *error) {
    Sensing *sensing = memory_new(1, sizeof *sensing);
    sensing->settings = *settings;
    sensing->listener = (Listener){notify, context};
    sensing->sockets[SOCKET_OSC] = sensing->sockets[SOCKET_VICON] = -1;
    sensing->steps = steps_new(&settings->layout, &settings->steps);
    if (!open_sources(sensing, error)) {
        sensing_close(sensing);
        return NULL;
    }
    return sensing;
}

void sensing_close(Sensing *sensing) {
    if (!sensing) {
        return;
    }
    for (int i = 0; i < SOCKET_COUNT; i++) {
        if (sensing->sockets[i] >= 0) {
            close(sensing->sockets[i]);
        }
    }
    boards_close(sensing->boards);
    steps_free(sensing->steps);
    free(sensing);
}

static void take_frame(void *context, const BoardFrame *frame) {
    Sensing *sensing = context;
    for (int place = 0; place < BOARD_TILES; place++) {
        int tile = board_tile(&sensing->settings.layout, frame->board, place);
        if (tile >= 0) {
            gauges_read(&sensing->gauges[tile], sensing->calibration.curves[tile],
                        frame->readings + place * CORNER_COUNT, sensing->from_boards.corners[tile]);
        }
    }
}

static void take_force(void *context, int tile, const float corners[CORNER_COUNT]) {
    Sensing *sensing = context;
    memcpy(sensing->from_osc.corners[tile], corners, CORNER_COUNT * sizeof *corners);
    sensing->osc_until[tile] = sensing->sensed.time + sensing->settings.osc.hold;
}

static void take_pose(void *context, const MarkerPose *pose) {
    Sensing *sensing = context;
    markers_see(&sensing->markers, &sensing->settings.capture, &sensing->settings.layout, pose,
                sensing->sensed.time);
}

static void read_packets(Sensing *sensing, int which) {
    PacketSink sink = {take_force, take_pose, sensing};
    int tiles = layout_tile_count(&sensing->settings.layout);
    for (int i = 0; i < MOST_PACKETS && sensing->sockets[which] >= 0; i++) {
        ssize_t size = recv(sensing->sockets[which], sensing->packet, sizeof sensing->packet, 0);
        if (size < 0) {
            return;
        }
        Error error;
        bool is_good = which == SOCKET_OSC ? osc_read(sensing->packet, size, tiles, &sink, &error)
                                           : vicon_read(sensing->packet, size, &sink, &error);
        if (!is_good && sensing->sensed.time >= sensing->next_complaint) {
            sensing->next_complaint = sensing->sensed.time + COMPLAINT_SECONDS;
            listener_tell(&sensing->listener, "%s", error.message);
        }
    }
}

static void merge_forces(Sensing *sensing) {
    const Layout *layout = &sensing->settings.layout;
    Sensed *sensed = &sensing->sensed;
    sensed->boards_live = boards_live(sensing->boards);
    sensed->boards_wanted = boards_wanted(sensing->boards);
    sensed->live = false;
    for (int tile = 0; tile < layout_tile_count(layout); tile++) {
        bool has_board = sensed->boards_live > 0 &&
                         boards_state(sensing->boards, board_of_tile(layout, tile))->is_live;
        bool has_osc = sensed->time < sensing->osc_until[tile];
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            float wired = has_board ? sensing->from_boards.corners[tile][corner] : 0;
            float sent = has_osc ? sensing->from_osc.corners[tile][corner] : 0;
            sensed->forces.corners[tile][corner] = wired > sent ? wired : sent;
        }
        sensed->measured[tile] = has_board || has_osc;
        sensed->live |= sensed->measured[tile];
    }
}

static void tell_of_faults(Sensing *sensing) {
    sensing->sensed.faulty_sensors = 0;
    for (int tile = 0; tile < layout_tile_count(&sensing->settings.layout); tile++) {
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            SensorFault fault = sensing->gauges[tile].corners[corner].fault;
            sensing->sensed.faulty_sensors += fault != FAULT_NONE;
            if (fault != sensing->told_faults[tile][corner]) {
                sensing->told_faults[tile][corner] = fault;
                listener_tell(&sensing->listener, "tile %d's %s sensor %s", tile,
                              corner_names[corner], sensor_fault_texts[fault]);
            }
        }
    }
}

static void find_feet(Sensing *sensing) {
    Sensed *sensed = &sensing->sensed;
    if (sensed->time < sensing->next_step) {
        sensed->feet.footfall_count = 0;
        for (int i = 0; i < sensed->feet.down_count; i++) {
            sensed->feet.down[i].fresh = false;
        }
        return;
    }
    sensing->next_step = sensed->time + STEP_SECONDS;
    sensed->feet = *steps_update(sensing->steps, sensed->time, &sensed->forces, &sensing->markers);
    sensed->markers_live = 0;
    for (int i = 0; i < sensing->markers.count; i++) {
        sensed->markers_live += marker_is_live(&sensing->markers.items[i], sensed->time);
    }
}

const Sensed *sensing_wait(Sensing *sensing) {
    Sensed *sensed = &sensing->sensed;
    sensed->time = boards_wait(sensing->boards, take_frame, sensing);
    read_packets(sensing, SOCKET_OSC);
    read_packets(sensing, SOCKET_VICON);
    merge_forces(sensing);
    find_feet(sensing);
    if (sensed->time >= sensing->next_faults) {
        sensing->next_faults = sensed->time + FAULT_SECONDS;
        tell_of_faults(sensing);
    }
    return sensed;
}
