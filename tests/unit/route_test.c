#include "common/base/memory.h"
#include "common/route/chart.h"
#include "tests/unit/support/route_reference.h"

#include "tests/unit/support/expect.h"

#include <stdlib.h>

static RouteQuery query_between(double x0, double y0, double x1, double y1) {
    RouteQuery query = {0};
    params_reset(route_params, &query);
    memcpy(query.from, (double[]){x0, y0}, sizeof query.from);
    memcpy(query.to, (double[]){x1, y1}, sizeof query.to);
    return query;
}

static Route must_plan(const Terrain *terrain, RouteQuery query) {
    Route route;
    Error error;
    if (!route_plan(terrain, &query, &route, NULL, &error)) {
        fail_msg("%s", error.message);
    }
    return route;
}

static void assert_plans(const Terrain *terrain, RouteQuery query) {
    Route route = must_plan(terrain, query);
    route_free(&route);
}

static void assert_refused(const Terrain *terrain, RouteQuery query, ErrorCode code,
                           const char *words) {
    Route route;
    Error error;
    assert_false(route_plan(terrain, &query, &route, NULL, &error));
    assert_contains(error.message, words);
    assert_int_equal(error.code, code);
}

// A plain of 1 m cells, with one rectangle at another height.
static Terrain *plain_with(int width, int height, Rect area, double metres) {
    Landscape land = landscape_flat(width, height, 1, 1);
    landscape_fill(&land, area, metres);
    Terrain *terrain = landscape_terrain(&land);
    landscape_free(&land);
    return terrain;
}

static void check_path(const Trial *trial, const RouteQuery *query, const Route *route) {
    const Grid *grid = &trial->surface.grid;
    const Point *path = route->path.items;
    const Point *last = &path[route->path.count - 1];
    assert_true(path->x == query->from[0] && path->y == query->from[1]);
    assert_true(last->x == query->to[0] && last->y == query->to[1]);
    double cost = 0;
    for (const Point *point = path; point < last; point++) {
        int x = (int)lround(point->x / grid->cell_x);
        int y = (int)lround(point->y / grid->cell_y);
        int dx = (int)lround(point[1].x / grid->cell_x) - x;
        int dy = (int)lround(point[1].y / grid->cell_y) - y;
        assert_near(point[1].z, *landscape_at(&trial->surface, x + dx, y + dy), 0);
        cost += reference_step_cost(trial, x, y, dx, dy);
    }
    assert_near(route->cost, cost, 1e-9 * route->cost);
    assert_near(route->ascent - route->descent, last->z - path->z, 1e-6);
    assert_false(route->max_grade > query->travel.max_grade);
}

// Draped again, a route has the same figures; and walked the other way, its times change places.
static void check_as_track(const Trial *trial, const Route *route) {
    int count = route->path.count;
    Points back = {memory_new(count, sizeof(Point)), count};
    for (int i = 0; i < count; i++) {
        back.items[i] = route->path.items[count - 1 - i];
    }
    Route track;
    Error error;
    assert_true(track_drape(trial->terrain, back, &trial->travel, &track, NULL, &error));
    assert_near(track.length, route->length, 1e-9 * route->length);
    assert_near(track.ascent, route->descent, 1e-6);
    assert_near(track.time_out, route->time_back, 1e-9 * route->time_back);
    assert_near(track.time_back, route->time_out, 1e-9 * route->time_out);
    route_free(&track);
    free(back.items);
}

// Says whether there is a route.
static bool check_query(const Trial *trial, const RouteQuery *query, const double *costs) {
    const Grid *grid = &trial->surface.grid;
    double best = costs[lround(query->to[1] / grid->cell_y) * grid->width +
                        lround(query->to[0] / grid->cell_x)];
    if (isinf(best)) {
        assert_refused(trial->terrain, *query, ERROR_NO_ROUTE, "no route");
        return false;
    }
    Route route = must_plan(trial->terrain, *query);
    assert_near(route.cost, best, 1e-9 * best);
    check_path(trial, query, &route);
    check_as_track(trial, &route);
    route_free(&route);
    return true;
}

TEST(routes_cost_what_plain_dijkstra_finds) {
    uint64_t seed = 1;
    int found = 0;
    int refused = 0;
    for (int round = 0; round < 80; round++) {
        Trial trial = trial_random(round, 150, 80, &seed);
        RouteQuery query = {.travel = trial.travel};
        trial_pick_sample(&trial, query.from, &seed);
        double *costs = reference_costs(&trial, query.from);
        for (int i = 0; i < 3; i++) {
            trial_pick_sample(&trial, query.to, &seed);
            *(check_query(&trial, &query, costs) ? &found : &refused) += 1;
        }
        free(costs);
        trial_free(&trial);
    }
    assert_true(found >= 100 && refused >= 30);
}

TEST(a_route_reports_its_figures_and_snaps_its_ends) {
    Terrain *ridge = plain_with(9, 3, (Rect){4, 0, 5, 3}, 0.75);
    RouteQuery query = query_between(-0.4, 1.3, 7.6, 0.8);
    query.travel.cost = COST_DISTANCE;
    query.travel.max_grade = 75;
    Route route = must_plan(ridge, query);
    assert_int_equal(route.path.count, 9);
    assert_memory_equal(&route.path.items[4], (&(Point){4, 1, 0.75}), sizeof(Point));
    assert_near(route.length, 6 + 2 * 1.25, 1e-12);
    assert_near(route.ascent, 0.75, 0);
    assert_near(route.descent, 0.75, 0);
    assert_near(route.max_grade, 75, 1e-12);
    double time = 0.6 * (6 * exp(0.175) + exp(3.5 * 0.8) + exp(3.5 * 0.7));
    assert_near(route.time_out, time, 1e-9);
    assert_near(route.profile[8].time, time, 1e-9);
    assert_near(route.profile[5].distance, 5, 0);
    route_free(&route);
    terrain_free(ridge);
}

TEST(via_points_are_passed_in_order_and_may_repeat) {
    Terrain *plain = plain_with(20, 20, (Rect){0}, 0);
    RouteQuery query = query_between(0, 0, 0, 0);
    query.travel.cost = COST_DISTANCE;
    query.via = (Points){(Point[]){{10, 0, 0}, {10, 0, 0}, {10, 10, 0}}, 3};
    Route route = must_plan(plain, query);
    assert_near(route.cost, 20 + 10 * sqrt(2), 1e-12);
    assert_int_equal(route.path.count, 31);
    assert_memory_equal(&route.path.items[10], &query.via.items[0], sizeof(Point));
    assert_memory_equal(&route.path.items[20], &query.via.items[2], sizeof(Point));
    route_free(&route);
    terrain_free(plain);
}

TEST(the_way_over_a_plain_is_straight_and_looks_no_farther) {
    Terrain *plain = plain_with(1024, 512, (Rect){0}, 0);
    landscape_spoil_tile(plain, 14, 2);
    for (int neighbours = 8; neighbours <= 48; neighbours += neighbours == 8 ? 8 : 16) {
        RouteQuery query = query_between(1000, 0, 0, 130);
        query.travel.neighbours = neighbours;
        Route route = must_plan(plain, query);
        for (int i = 0; i < route.path.count; i++) {
            assert_near(route.path.items[i].y, 130 - 0.13 * route.path.items[i].x, 0.51);
        }
        route_free(&route);
    }
    terrain_free(plain);
}

TEST(nonsense_is_refused_by_name) {
    Terrain *plain = plain_with(9, 9, (Rect){0}, 0);
    assert_refused(plain, query_between(-1, 0, 8, 8), ERROR_INVALID, "the start, -1,0, is outside");
    assert_refused(plain, query_between(0, 0, 8, 2e9), ERROR_INVALID, "the end, 8,2000000000, is");
    RouteQuery query = query_between(0, 0, 8, 8);
    query.via = (Points){(Point[]){{1, 1, 0}, {8.5, 1, 0}}, 2};
    assert_refused(plain, query, ERROR_INVALID, "via point 2");
    query.travel.neighbours = 24;
    assert_refused(plain, query, ERROR_INVALID, "8, 16, 32 or 48");
    terrain_free(plain);
}

TEST(no_step_jumps_a_wall_and_the_refusal_says_why) {
    const Rect wall = {4, 0, 5, 9};
    RouteQuery across = query_between(0, 4, 8, 4);
    across.travel.neighbours = 48;

    Terrain *gap = plain_with(9, 9, wall, NAN);
    assert_refused(gap, across, ERROR_NO_ROUTE, "walled in");
    assert_refused(gap, query_between(4, 4, 8, 4), ERROR_NO_ROUTE, "the start is on a void");
    terrain_free(gap);

    Terrain *cliff = plain_with(9, 9, wall, 1000);
    assert_refused(cliff, across, ERROR_NO_ROUTE, "too steep to walk");
    across.travel.max_grade = 30;
    assert_refused(cliff, across, ERROR_NO_ROUTE, "too steep for a grade of 30%");
    terrain_free(cliff);

    Terrain *river = plain_with(9, 9, wall, -0.125);
    assert_plans(river, across);
    // Ground exactly at the water's level is dry.
    terrain_set_setting(river, SETTING_WATER, 0);
    assert_refused(river, across, ERROR_NO_ROUTE, "walled in");
    assert_refused(river, query_between(0, 4, 4, 4), ERROR_NO_ROUTE, "the end is under water");
    terrain_free(river);
}

TEST(a_fence_thinner_than_a_cell_has_no_gaps) {
    Terrain *plain = plain_with(30, 30, (Rect){0}, 0);
    Points sliver = {(Point[]){{-5, 1.3, 0}, {40, 27.3, 0}, {40, 27.31, 0}}, 3};
    Zone fence = {&sliver, 1, FORBIDDEN};
    RouteQuery query = query_between(25, 2, 2, 25);
    query.travel.neighbours = 48;
    query.travel.zones = (Zones){&fence, 1};
    assert_refused(plain, query, ERROR_NO_ROUTE, "walled in by water, voids or no-go areas");
    fence.factor = 100;
    assert_plans(plain, query);
    fence.factor = FORBIDDEN;
    query.via = (Points){(Point[]){{0, 4, 0}}, 1};
    assert_refused(plain, query, ERROR_NO_ROUTE, "via point 1 is in a no-go area");
    terrain_free(plain);
}

TEST(the_way_does_not_wander_beyond_a_cliff_that_dwarfs_its_cost) {
    Terrain *mesa = plain_with(60, 60, (Rect){2, 0, 60, 60}, 100);
    RouteQuery query = query_between(0, 20, 30, 20);
    Route route = must_plan(mesa, query);
    assert_true(route.cost > 1e50);
    for (int i = 1; i < route.path.count; i++) {
        Point before = route.path.items[i - 1];
        Point after = route.path.items[i];
        assert_true(hypot(30 - after.x, 20 - after.y) < hypot(30 - before.x, 20 - before.y));
    }
    route_free(&route);
    terrain_free(mesa);
}

TEST(only_the_tiles_searched_are_loaded) {
    Terrain *terrain = plain_with(1024, 1024, (Rect){50, 0, 52, 200}, 0.5);
    landscape_spoil_tile(terrain, 8, 8);
    assert_plans(terrain, query_between(10, 10, 100, 70));
    assert_refused(terrain, query_between(400, 540, 700, 540), ERROR_DAMAGED, "spoilt");
    assert_refused(terrain, query_between(540, 540, 0, 0), ERROR_DAMAGED, "spoilt");
    terrain_free(terrain);
}

TEST(an_island_is_found_out_without_searching_the_mainland) {
    Landscape land = landscape_flat(1024, 1024, 1, 1);
    landscape_fill(&land, (Rect){0, 0, 20, 20}, NAN);
    landscape_fill(&land, (Rect){0, 0, 10, 10}, 0);
    Terrain *terrain = landscape_terrain(&land);
    landscape_spoil_tile(terrain, 8, 8);
    assert_refused(terrain, query_between(40, 40, 5, 5), ERROR_NO_ROUTE, "the end is walled in");
    assert_refused(terrain, query_between(5, 5, 40, 40), ERROR_NO_ROUTE, "the start is walled in");
    landscape_free(&land);
    terrain_free(terrain);
}

TEST(a_refusal_for_steepness_names_the_end_that_is_hemmed_in) {
    Terrain *mesa = plain_with(300, 300, (Rect){98, 97, 103, 104}, 5);
    RouteQuery up = query_between(10, 10, 100, 100);
    RouteQuery down = query_between(100, 100, 10, 10);
    up.travel.max_grade = down.travel.max_grade = 10;
    assert_refused(mesa, up, ERROR_NO_ROUTE, "10%: the end is hemmed in within 5 m; more");
    assert_refused(mesa, down, ERROR_NO_ROUTE, "the start is hemmed in within 5 m");
    terrain_free(mesa);
}

TEST(cheap_ground_that_the_world_lacks_does_not_widen_the_search) {
    Terrain *terrain = plain_with(1024, 256, (Rect){500, 0, 502, 256}, 0.25);
    landscape_spoil_tile(terrain, 4, 2);
    RouteQuery query = query_between(400, 130, 600, 130);
    query.travel.material_factors[MATERIAL_GRAVEL] = 0.1;
    query.travel.water_factor = 0.1;
    assert_plans(terrain, query);
    terrain_set_setting(terrain, SETTING_WATER, -1);
    assert_refused(terrain, query, ERROR_DAMAGED, "spoilt");
    terrain_free(terrain);
}

TEST(a_cancelled_search_stops) {
    Terrain *plain = plain_with(9, 9, (Rect){0}, 0);
    RouteQuery query = query_between(0, 0, 8, 8);
    Progress progress = {0};
    progress_cancel(&progress);
    Route route;
    Error error;
    assert_false(route_plan(plain, &query, &route, &progress, &error));
    assert_int_equal(error.code, ERROR_CANCELLED);
    terrain_free(plain);
}

TEST(a_search_that_is_out_of_time_says_so) {
    Terrain *plain = plain_with(9, 9, (Rect){0}, 0);
    RouteQuery query = query_between(0, 0, 8, 8);
    Progress progress = {0};
    progress_limit(&progress, 1e-12);
    Route route;
    Error error;
    assert_false(route_plan(plain, &query, &route, &progress, &error));
    assert_int_equal(error.code, ERROR_TOO_LARGE);
    terrain_free(plain);
}

TEST(a_chart_takes_no_sheet_past_its_memory) {
    Terrain *plain = plain_with(100 * TILE_SIDE, 9, (Rect){0}, 0);
    RouteQuery query = query_between(0, 0, 8, 8);
    Country country = country_new(plain, &query.travel);
    Chart chart = chart_new(&country, INFINITY, false);
    chart.most_bytes = 1 << 20;
    Error error = {0};
    for (int x = 0; x < 100 && chart_begin_sheet(&chart, (Cell){x * TILE_SIDE, 0}, &error); x++) {
    }
    assert_int_equal(error.code, ERROR_TOO_LARGE);
    assert_in_range(chart.begun_count, 16, 20);
    chart_free(&chart);
    country_free(&country);
    terrain_free(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_cost_what_plain_dijkstra_finds),
        cmocka_unit_test(a_route_reports_its_figures_and_snaps_its_ends),
        cmocka_unit_test(via_points_are_passed_in_order_and_may_repeat),
        cmocka_unit_test(the_way_over_a_plain_is_straight_and_looks_no_farther),
        cmocka_unit_test(nonsense_is_refused_by_name),
        cmocka_unit_test(no_step_jumps_a_wall_and_the_refusal_says_why),
        cmocka_unit_test(a_fence_thinner_than_a_cell_has_no_gaps),
        cmocka_unit_test(the_way_does_not_wander_beyond_a_cliff_that_dwarfs_its_cost),
        cmocka_unit_test(only_the_tiles_searched_are_loaded),
        cmocka_unit_test(an_island_is_found_out_without_searching_the_mainland),
        cmocka_unit_test(a_refusal_for_steepness_names_the_end_that_is_hemmed_in),
        cmocka_unit_test(cheap_ground_that_the_world_lacks_does_not_widen_the_search),
        cmocka_unit_test(a_cancelled_search_stops),
        cmocka_unit_test(a_search_that_is_out_of_time_says_so),
        cmocka_unit_test(a_chart_takes_no_sheet_past_its_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
