// OSC in and out, with liblo's own oscsend and oscdump; and motion capture, by OSC and by Vicon's
// UDP.
#include "client-vr/floor/osc/in.h"
#include "client-vr/floor/osc/out.h"
#include "client-vr/floor/osc/udp.h"
#include "client-vr/floor/sensing/spot.h"
#include "tests/rigs/floor/watch.h"
#include "tests/unit/support/expect.h"

#include <arpa/inet.h>
#include <lo/lo.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static Watch watch;

static void choose_port(char port[PARAM_TEXT_SIZE]) {
    int probe = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    assert_int_equal(bind(probe, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(probe, (struct sockaddr *)&address, &size), 0);
    snprintf(port, PARAM_TEXT_SIZE, "%d", ntohs(address.sin_port));
    close(probe);
}

static void prepare(void) {
    watch_prepare(&watch);
    snprintf(watch.settings.sensors.devices, PARAM_TEXT_SIZE, "none");
    choose_port(watch.settings.osc.listen);
    watch.settings.osc.hold = 10;
}

// The message is in oscsend's words. It has arrived when this returns.
static void oscsend(const char *message) {
    char *copy = strdup(message), *words[24] = {"oscsend", "127.0.0.1", watch.settings.osc.listen};
    int count = 3, status;
    for (char *word = strtok(copy, " "); word; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    Program program;
    program_start(&program, words);
    assert_int_equal(waitpid(program.pid, &status, 0), program.pid);
    assert_int_equal(status, 0);
    close(program.input);
    close(program.output);
    free(copy);
}

static double force_on(int tile) {
    return forces_on_tile(&watch.sensed->forces, tile);
}

TEST(forces_come_in_and_lapse) {
    prepare();
    watch.settings.osc.hold = 0.3;
    watch_open(&watch);
    oscsend("/knoll/floor/force ifidh 8 10.5 20 30 40");
    WATCH_UNTIL(&watch, watch.sensed->live);
    assert_memory_equal(watch.sensed->forces.corners[8], ((float[]){10.5F, 20, 30, 40}), 16);
    oscsend("/knoll/floor/force ff 35 700");
    WATCH_UNTIL(&watch, force_on(35) == 700);
    WATCH_UNTIL(&watch, !watch.sensed->live);
    assert_near(force_on(8) + force_on(35), 0, 0);
    oscsend("/another/program s hello");
    oscsend("/knoll/floor/force if 36 700");
    WATCH_UNTIL(&watch, watch.notices[0]);
    assert_string_equal(watch.notices,
                        "/knoll/floor/force names tile 36, and they go from 0 to 35\n");
    watch_close(&watch);
}

TEST(steps_and_ground_go_out) {
    prepare();
    watch.settings.osc.listen[0] = '\0';
    choose_port(watch.settings.osc.send);
    watch_open(&watch);
    Program dump;
    program_start(&dump, (char *[]){"oscdump", "-L", watch.settings.osc.send, NULL});
    OscOut *out;
    Error error;
    assert_true(osc_out_open(&watch.settings.osc, &watch.settings.layout, &out, &error));
    WATCH_UNTIL(&watch,
                (osc_out_tile(out, 8, 350, "gravel", 0), program_has_said(&dump, "gravel")));
    Foot foot = {.id = 7,
                 .walker = 2,
                 .side = SIDE_LEFT,
                 .at = {0.75, 0.5},
                 .heading = 90,
                 .velocity = {1.25, 0},
                 .force = 40,
                 .peak = 800};
    osc_out_down(out, &foot, "snow", 0.25);
    osc_out_step(out, &foot, "mud", 0.5);
    WATCH_UNTIL(&watch, program_has_said(&dump, "\"mud\" 0.500000"));
    assert_contains(dump.heard, "/knoll/floor/tile ifsf 8 350.000000 \"gravel\" 0.000000");
    assert_contains(dump.heard, "/knoll/floor/down iisiffffffsf 7 2 \"left\" 8 0.750000 0.500000 "
                                "90.000000 1.250000 0.000000 40.000000 \"snow\" 0.250000");
    assert_contains(dump.heard, "/knoll/floor/step iisiffffffsf 7 2 \"left\" 8 0.750000 0.500000 "
                                "90.000000 1.250000 0.000000 800.000000 \"mud\" 0.500000");
    osc_out_close(out);
    program_stop(&dump);
    watch_close(&watch);
}

TEST(a_bare_port_is_on_loopback_and_no_port_is_none) {
    char port[PARAM_TEXT_SIZE];
    choose_port(port);
    int listening, second;
    Error error;
    assert_true(udp_listen(port, "OSC", &listening, &error));
    struct sockaddr_in address = {0};
    getsockname(listening, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    assert_int_equal(ntohl(address.sin_addr.s_addr), INADDR_LOOPBACK);
    assert_false(udp_listen(port, "OSC", &second, &error));
    assert_contains(error.message, "Address already in use");
    assert_false(udp_listen("70000", "Vicon", &second, &error));
    assert_contains(error.message,
                    "cannot listen for Vicon on 70000: write a port from 1 to 65535");
    assert_true(udp_listen("", "OSC", &second, &error) && second == -1);
    close(listening);
}

static void add_force(void *forces, int tile, const float corners[CORNER_COUNT]) {
    memcpy(((Forces *)forces)->corners[tile], corners, CORNER_COUNT * sizeof *corners);
}

TEST(a_bundle_is_read_past_a_bad_message) {
    lo_bundle bundle = lo_bundle_new(LO_TT_IMMEDIATE);
    for (int tile = -1; tile < 2; tile++) {
        lo_message message = lo_message_new();
        lo_message_add_int32(message, tile);
        lo_message_add_float(message, tile ? 400 : NAN);
        lo_bundle_add_message(bundle, "/knoll/floor/force", message);
    }
    size_t size;
    uint8_t *packet = lo_bundle_serialise(bundle, NULL, &size);
    Forces forces = {0};
    Error error;
    assert_false(
        osc_read(packet, size, 36, &(PacketSink){.force = add_force, .context = &forces}, &error));
    assert_true(forces_on_tile(&forces, 0) == 0 && forces_on_tile(&forces, 1) == 400);
    free(packet);
    lo_bundle_free_recursive(bundle);
}

// A force is held for only so long, so it is sent for as long as it is wanted.
static void stand(void) {
    oscsend("/knoll/floor/force if 8 700");
}

TEST(a_segment_over_osc_places_a_foot) {
    prepare();
    watch_open(&watch);
    WATCH_UNTIL(&watch, (stand(), watch.sensed->feet.down_count == 1));
    const Foot *foot = &watch.sensed->feet.down[0];
    assert_false(foot->captured);
    // Its +x points to the room's -y, which is south.
    const char *shoe = "/vicon/seg/Walker/RightFoot ffffffffffff -115 415 40 0 1 0 -1 0 0 0 0 1";
    WATCH_UNTIL(&watch, foot->captured || (stand(), oscsend(shoe), false));
    assert_near(spot_distance(foot->at, (FloorSpot){0.8, 0.5}), 0, 1e-6);
    assert_near(foot->heading, 180, 1e-6);
    assert_int_equal(foot->side, SIDE_RIGHT);
    watch_close(&watch);
}

static bool send_vicon(int socket, double x, double y, double turn) {
    uint8_t packet[256] = {1,   0,   0,        0,  2, 0,   72,  0,   'h',
                           'i', 'd', [80] = 0, 72, 0, 'l', 'e', 'f', 't'};
    memcpy(packet + 83 + 24, (double[]){x, y, 30, 0, 0, turn}, 48);
    return send(socket, packet, sizeof packet, 0) > 0;
}

TEST(vicon_places_a_foot_and_force_alone_does_when_it_is_lost) {
    prepare();
    CaptureSettings *capture = &watch.settings.capture;
    do {
        choose_port(capture->vicon);
    } while (strcmp(capture->vicon, watch.settings.osc.listen) == 0);
    capture->centre = (Point){2000, 1000, 0};
    capture->north = 90; // the room's +x, so that its +y is west
    watch_open(&watch);
    int vicon;
    Error error;
    assert_true(udp_connect(capture->vicon, "Vicon", &vicon, &error));
    const Feet *feet = &watch.sensed->feet;
    WATCH_UNTIL(&watch,
                (stand(), send_vicon(vicon, 2415, 1115, M_PI / 6) && feet->down[0].captured));
    assert_near(spot_distance(feet->down[0].at, (FloorSpot){0.8, 0.5}), 0, 1e-9);
    assert_near(feet->down[0].heading, 330, 1e-9);
    assert_int_equal(feet->down[0].side, SIDE_LEFT);
    assert_int_equal(watch.sensed->markers_live, 1);

    oscsend("/knoll/floor/force if 8 0");
    WATCH_UNTIL(&watch, watch.sensed->markers_live == 0 && feet->down_count == 0);
    WATCH_UNTIL(&watch, (stand(), feet->down_count == 1));
    assert_false(feet->down[0].captured);
    assert_near(spot_distance(feet->down[0].at, (FloorSpot){0.7625, 0.4575}), 0, 1e-6);
    close(vicon);
    watch_close(&watch);
}

TEST(a_foot_lands_with_its_markers_velocity) {
    Layout layout = layout_default();
    CaptureSettings capture = {.up = CAPTURE_UP_Y, .unit = CAPTURE_METRES, .toe = 90};
    Steps *steps = steps_new(&layout, NULL);
    Markers markers = {0};
    const Feet *feet = NULL;
    for (int tick = 0; tick < 100 && !(feet && feet->down_count); tick++) {
        double time = tick * 0.01, south = 1.5 * (time - 0.6);
        markers_see(&markers, &capture, &layout,
                    &(MarkerPose){"shoe", {0.1, 0.03, south}, {1, 0, 0}}, time);
        markers_see(&markers, &capture, &layout, &(MarkerPose){"head", {0.1, 1.7, 0.03}, {0, 0, 1}},
                    time);
        Forces forces = {0};
        forces_add_load(&forces, &layout, (FloorSpot){1.015, 0.945}, tick >= 60 ? 700 : 0);
        feet = steps_update(steps, time, &forces, &markers);
    }
    assert_true(feet->down_count == 1 && feet->down[0].captured);
    assert_near(spot_distance(feet->down[0].velocity, (FloorSpot){0, 1.5}), 0, 0.02);
    assert_near(feet->down[0].heading, 180, 1e-9);
    steps_free(steps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forces_come_in_and_lapse),
        cmocka_unit_test(steps_and_ground_go_out),
        cmocka_unit_test(a_bare_port_is_on_loopback_and_no_port_is_none),
        cmocka_unit_test(a_bundle_is_read_past_a_bad_message),
        cmocka_unit_test(a_segment_over_osc_places_a_foot),
        cmocka_unit_test(vicon_places_a_foot_and_force_alone_does_when_it_is_lost),
        cmocka_unit_test(a_foot_lands_with_its_markers_velocity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
