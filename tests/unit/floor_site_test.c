// The floor's ground, through a relay that loses things, to the real server.
#include "client-vr/floor/world/site.h"
#include "common/base/clock.h"
#include "common/terrain/samples.h"
#include "tests/rigs/vr/relay.h"
#include "tests/rigs/vr/served.h"

#include "tests/unit/support/expect.h"

#include <time.h>

#define FINE_WORLD "{'size': [129, 129], 'cell': 0.01, 'flat': 1, 'force': true}"
#define COARSE_WORLD "{'size': [65, 65], 'cell': 1, 'flat': 1, 'force': true}"
#define PATIENCE 90 // seconds

#define UNTIL(condition)                                                                           \
    for (double deadline = steady_seconds() + PATIENCE; update(), !(condition);) {                 \
        assert_true(steady_seconds() < deadline);                                                  \
        pause_seconds(0.005);                                                                      \
    }

static Served served = {.program = "checked/knoll"};
static Relay relay;
static Site *site;
static const Liaison *liaison;

static void update(void) {
    Error error;
    assert_true(site_update(site, 0, &error));
}

static void paint(const char *material) {
    char body[200];
    snprintf(body, sizeof body,
             "{'op': 'paint', 'at': [[0, 0]], 'inner': 200, 'outer': 201, 'material': '%s'}",
             material);
    served_call(&served, "POST", "/ops", body);
}

// Until it is reached, the world is taken for mud.
static void enter(const char *options, bool is_cut) {
    static int worlds;
    snprintf(served.world, sizeof served.world, "w%d", ++worlds);
    served_call(&served, "PUT", "", options);
    paint("snow");
    relay_start(&relay, served.port);
    relay.is_cut = is_cut;
    LiaisonOptions floor = {.address = served_address(&served),
                            .id = "main",
                            .shape = {.columns = 3, .rows = 3, .tile = 0.3},
                            .is_patient = true};
    floor.address.port = relay.port;
    Error error;
    site = site_open(&floor, 0.27, MATERIAL_MUD, &error);
    liaison = site_liaison(site);
    UNTIL(is_cut ? liaison->news.loss.code != ERROR_NONE : site_is_current(site));
}

static int leave(void **state) {
    (void)state;
    site_close(site);
    relay_stop(&relay);
    return 0;
}

static void tread(double east) {
    site_tread(site, &(Print){.east = east, .length = 0.27, .force = 700}, 0);
}

static Footing footing_at(double east) {
    Lay lay = site_lay(site);
    return lay_footing(&lay, east, 0);
}

// Metres below the level that both worlds have.
static double depth_in_world(double x, double y) {
    Terrain *terrain = served_terrain(&served);
    const Grid *grid = terrain_grid(terrain);
    int column = (int)round(x / grid->cell_x), row = (int)round(y / grid->cell_y);
    int32_t sample;
    Error error;
    assert_true(terrain_read_one(terrain, LAYER_HEIGHT, column, row, &sample, &error));
    double depth = 1 - grid_metres(grid, sample);
    terrain_free(terrain);
    return depth;
}

static int64_t revision(void) {
    return json_integer_at(served_call(&served, "GET", "", NULL), "revision");
}

static uint64_t shown(void) {
    return terrain_hash(site_lay(site).terrain);
}

// The picture must not change once, from now until the server's tiles have taken the prints' place.
static void assert_settles_unseen(void) {
    uint64_t predicted = shown();
    UNTIL((assert_int_equal(shown(), predicted), liaison->outbox.count == 0));
}

static void cut(void) {
    relay.is_cut = true;
    UNTIL(!liaison->is_ready);
}

TEST(a_print_shows_at_once_and_never_flickers) {
    enter(FINE_WORLD, false);
    tread(-0.2);
    tread(-0.17);
    assert_true(footing_at(-0.2).packing > 0.3);
    assert_true(footing_at(0.2).packing == 0);
    assert_settles_unseen();
    tread(-0.18);
    assert_settles_unseen();
    assert_int_equal(revision(), 4);
    assert_true(depth_in_world(0.44, 0.64) > 0.02);
}

TEST(a_footfall_whose_answer_was_lost_is_applied_once) {
    enter(FINE_WORLD, false);
    relay.loses_answers = true;
    tread(-0.2);
    UNTIL(revision() == 2);
    cut();
    tread(0.2);
    relay.loses_answers = relay.is_cut = false;
    assert_settles_unseen();
    assert_int_equal(revision(), 3);
}

// The floor takes a wipe to be as much later as the news of it was slow. Returns at least that.
static double tread_around_a_wipe(double gap) {
    cut();
    tread(-0.2);
    served_call(&served, "POST", "/floors/main/wipe", "{}");
    pause_seconds(gap);
    tread(0.2);
    relay.is_cut = false;
    UNTIL(liaison->is_ready && liaison->outbox.count == 0);
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec -
           json_number_at(liaison->floors, "now") / 1000 + 0.002;
}

TEST(footfalls_from_before_a_wipe_are_not_sent) {
    enter(FINE_WORLD, false);
    for (double gap = 0.5; tread_around_a_wipe(gap) >= gap;) {
        gap *= 2;
    }
    assert_near(depth_in_world(0.44, 0.64), 0, 0);
    assert_true(depth_in_world(0.84, 0.64) > 0.02);
    assert_true(footing_at(-0.2).packing == 0);
}

TEST(it_works_before_there_is_a_server_and_then_sends_what_it_has) {
    enter(FINE_WORLD, true);
    assert_int_equal(footing_at(0).material, MATERIAL_MUD);
    uint64_t untrodden = shown();
    tread(0.2);
    assert_int_not_equal(shown(), untrodden);
    relay.is_cut = false;
    UNTIL(site_is_current(site) && liaison->outbox.count == 0);
    assert_int_equal(footing_at(0).material, MATERIAL_SNOW);
    assert_true(depth_in_world(0.84, 0.64) > 0.02);
}

TEST(on_a_landscape_prints_stay_on_a_layer_that_is_painted_wiped_and_refilled) {
    enter(COARSE_WORLD, false);
    assert_false(site_shares_prints(site));
    uint64_t untrodden = shown();
    tread(0);
    assert_int_equal(footing_at(0).material, MATERIAL_SNOW);
    assert_true(footing_at(0).packing > 0.3);
    assert_int_equal(liaison->outbox.count, 0);
    served_call(&served, "POST", "/floors/main/wipe", "{}");
    UNTIL(shown() == untrodden);
    tread(0);
    served_call(&served, "PUT", "/floors/main", "{'refill': 10}");
    double packing = footing_at(0).packing;
    UNTIL(footing_at(0).packing < packing);
    paint("gravel");
    UNTIL(footing_at(0).material == MATERIAL_GRAVEL);
    assert_near(depth_in_world(32, 32), 0, 0);
}

TEST(moved_turned_and_scaled_it_makes_a_giant) {
    enter(COARSE_WORLD, false);
    served_call(&served, "PUT", "/floors/main", "{'x': 20, 'y': 30, 'heading': 90, 'scale': 50}");
    UNTIL(site_shares_prints(site) && site_is_current(site));
    tread(0.2);
    assert_settles_unseen();
    assert_true(depth_in_world(20, 40) > 1);
    assert_true(depth_in_world(23, 40) > 0.5);
    assert_true(depth_in_world(20, 45) <= 0);
}

#define CASE(name) cmocka_unit_test_teardown(name, leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_print_shows_at_once_and_never_flickers),
        CASE(a_footfall_whose_answer_was_lost_is_applied_once),
        CASE(footfalls_from_before_a_wipe_are_not_sent),
        CASE(it_works_before_there_is_a_server_and_then_sends_what_it_has),
        CASE(on_a_landscape_prints_stay_on_a_layer_that_is_painted_wiped_and_refilled),
        CASE(moved_turned_and_scaled_it_makes_a_giant),
    };
    served_start(&served);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    served_remove(&served);
    return failures;
}
