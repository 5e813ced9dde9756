// What a route's search holds in memory, and whether its time follows the area that it searches.
#include "common/route/route.h"
#include "common/route/search.h"
#include "tests/bench/support/ground.h"

#include <malloc.h>

enum {
    SIDE = 4097,
    CELL = 10,    // metres
    NEARBY = 500, // cells
    ROUNDS = 15,
    INSTALMENT = 10000, // samples
    MOST_BYTES = 16,
};

// The most that a larger world may slow a route, which allows for noise.
#define SAME 1.25

static RouteQuery query_across(int from, int to) {
    RouteQuery query = {0};
    params_reset(route_params, &query);
    query.from[0] = query.from[1] = from * CELL;
    query.to[0] = query.to[1] = to * CELL;
    return query;
}

static double heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static int count_reached(const Chart *chart) {
    int count = 0;
    for (int sheet = 0; sheet < chart->begun_count; sheet++) {
        const uint8_t *marks = chart->sheets[chart->begun[sheet]].marks;
        for (int i = 0; i < TILE_AREA; i++) {
            count += marks[i] != MARK_UNREACHED && marks[i] != MARK_IMPASSABLE;
        }
    }
    return count;
}

static Stop stop_at(const double place[2], const Rules *rules) {
    Stop stop = {0};
    require(stop_snap(&stop, terrain_grid(rules->country.terrain), place[0], place[1], &error) &&
            stop_land(&stop, &rules->country, &error));
    return stop;
}

typedef struct {
    double bytes; // at the peak, with the queue
    int reached;
} Held;

static Held held_corner_to_corner(const Terrain *terrain) {
    RouteQuery query = query_across(0, terrain_grid(terrain)->width - 1);
    Rules rules;
    require(rules_init(&rules, terrain, &query.travel, &error));
    Stop start = stop_at(query.from, &rules);
    Stop goal = stop_at(query.to, &rules);
    double before = heap_in_use();
    Search *search = search_between(&rules, &start, &goal);
    Held held = {0};
    while (search_state(search) == SEARCH_RUNNING) {
        require(search_advance(search, INSTALMENT, &error));
        held.bytes = fmax(held.bytes, heap_in_use() - before);
    }
    held.reached = count_reached(search_chart(search));
    search_free(search);
    rules_free(&rules);
    return held;
}

static double time_of_nearby_route(const Terrain *terrain) {
    RouteQuery query = query_across(NEARBY / 2, NEARBY / 2 + NEARBY);
    Route route;
    double start = milliseconds_now();
    require(route_plan(terrain, &query, &route, NULL, &error));
    double time = milliseconds_now() - start;
    route_free(&route);
    return time;
}

static void measure_memory(const Terrain *large, const Terrain *small) {
    Held held = held_corner_to_corner(large);
    print_row((Row){
        .work = cell("A search across %dx%d, corner to corner: its memory", SIDE, SIDE),
        .measured = cell("%.1f bytes for each of %d cells reached", held.bytes / held.reached,
                         held.reached),
        .beside = cell("at most %d", MOST_BYTES),
        .is_met = held.bytes <= (double)MOST_BYTES * held.reached,
        .growth = growth("bytes", held_corner_to_corner(small).bytes, held.bytes, "samples"),
    });
}

static void measure_nearby(const Terrain *large, const Terrain *small) {
    double in_large = INFINITY;
    double in_small = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        in_large = fmin(in_large, time_of_nearby_route(large));
        in_small = fmin(in_small, time_of_nearby_route(small));
    }
    print_row((Row){
        .work = cell("A route %d cells east and as many south, in %dx%d", NEARBY, SIDE, SIDE),
        .measured = cell("%.1f ms", in_large),
        .beside = cell("the same in a corner cut from it: %.1f ms; at most %gx", in_small, SAME),
        .is_met = in_large <= SAME * in_small,
        .growth = growth("time", in_small, in_large, "world's samples"),
    });
}

int main(void) {
    Terrain *large = hilly_world(SIDE, CELL, 1500);
    Terrain *small = tenth_of(large, 0);
    measure_memory(large, small);
    measure_nearby(large, small);
    terrain_free(large);
    terrain_free(small);
    return 0;
}
