#include "proto/terrain_json.h"

#include "common/scenery/stock.h"

void json_put_grid(json_t *object, const Grid *grid) {
    json_object_set_new(object, "width", json_integer(grid->width));
    json_object_set_new(object, "height", json_integer(grid->height));
    json_object_set_new(object, "cell_x", json_from_double(grid->cell_x));
    json_object_set_new(object, "cell_y", json_from_double(grid->cell_y));
    json_object_set_new(object, "step", json_from_double(grid_metres(grid, 1)));
}

json_t *json_from_area(const Grid *grid, Rect samples) {
    if (rect_is_empty(samples)) {
        return json_null();
    }
    return json_pack("[o, o, o, o]", json_from_double(samples.x0 * grid->cell_x),
                     json_from_double(samples.y0 * grid->cell_y),
                     json_from_double((samples.x1 - 1) * grid->cell_x),
                     json_from_double((samples.y1 - 1) * grid->cell_y));
}

static json_t *setting_to_json(const Terrain *terrain, Setting setting) {
    int32_t value = terrain_setting(terrain, setting);
    return value == SAMPLE_VOID ? json_null()
                                : json_from_double(grid_metres(terrain_grid(terrain), value));
}

void json_put_heights(json_t *object, const Terrain *terrain) {
    HeightStats stats = terrain_height_stats(terrain);
    json_object_set_new(object, "min", json_from_double(stats.min));
    json_object_set_new(object, "max", json_from_double(stats.max));
    json_object_set_new(object, "water", setting_to_json(terrain, SETTING_WATER));
    json_object_set_new(object, "bounds",
                        json_pack("[o, o]", setting_to_json(terrain, SETTING_FLOOR),
                                  setting_to_json(terrain, SETTING_CEILING)));
}

json_t *json_state_of(const Terrain *terrain) {
    json_t *state = json_pack("{s:s, s:n, s:n}", "type", "state", "busy", "replaying");
    json_put_heights(state, terrain);
    if (scenery_exists(terrain)) {
        json_object_set_new(state, "scenery", json_true());
    }
    return state;
}
