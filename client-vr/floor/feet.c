#include "client-vr/floor/feet.h"

#include <math.h>

#define LEAST_REPORTED_FORCE 10 // newtons

Floor floor_of_layout(const Layout *layout) {
    return (Floor){
        .scale = 1, .columns = layout->columns, .rows = layout->rows, .tile = layout->tile};
}

FloorSpot spot_from_centre(const Layout *layout, FloorSpot spot) {
    return (FloorSpot){spot.x - (double)layout->columns * layout->tile / 2,
                       spot.y - (double)layout->rows * layout->tile / 2};
}

Print print_of_foot(const Layout *layout, const Foot *foot) {
    FloorSpot at = spot_from_centre(layout, foot->at);
    return (Print){.east = at.x,
                   .south = at.y,
                   .heading = foot->heading,
                   .velocity = {foot->velocity.x, foot->velocity.y},
                   .length = foot->length,
                   .force = foot->peak,
                   .side = foot->side};
}

static json_t *rounded(double value, double parts) {
    return json_from_double(round(value * parts) / parts);
}

static json_t *foot_to_json(const Layout *layout, const Foot *foot) {
    FloorSpot at = spot_from_centre(layout, foot->at);
    return json_pack("{s:[o, o], s:o, s:o, s:o, s:s}", "at", rounded(at.x, 1000),
                     rounded(at.y, 1000), "heading", rounded(fmod(foot->heading, 360), 1), "length",
                     rounded(foot->length, 1000), "force", rounded(fmin(foot->force, 20000), 1),
                     "side", side_names[foot->side]);
}

json_t *telemetry_of(const char *id, const Layout *layout, const Forces *forces, const Feet *feet) {
    json_t *tiles = json_array();
    for (int tile = 0; tile < layout_tile_count(layout); tile++) {
        double force = forces_on_tile(forces, tile);
        json_array_append_new(tiles, rounded(force < LEAST_REPORTED_FORCE ? 0 : force, 1));
    }
    json_t *soles = json_array();
    for (int i = 0; i < feet->down_count; i++) {
        json_array_append_new(soles, foot_to_json(layout, &feet->down[i]));
    }
    return json_pack("{s:s, s:o, s:o}", "id", id, "forces", tiles, "feet", soles);
}
