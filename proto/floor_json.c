#include "proto/floor_json.h"

#include "proto/params_json.h"

#include <string.h>

json_t *floors_find(const json_t *floors, const char *id) {
    for (size_t i = 0; i < json_array_size(floors); i++) {
        if (strcmp(json_text_at(json_array_get(floors, i), "id"), id) == 0) {
            return json_array_get(floors, i);
        }
    }
    return NULL;
}

Floor floor_from_json(const json_t *json, const Grid *grid) {
    Floor floor;
    Error error;
    return json && params_from_known(floor_params, json, &floor, &error) &&
                   floor_check(&floor, &error)
               ? floor
               : floor_default(grid);
}

bool floor_change(Floor *floor, const json_t *changes, Error *error) {
    if (!json_is_object(changes)) {
        return fail(error, ERROR_INVALID, "a floor is a JSON object, such as {\"x\": 1, \"y\": 2}");
    }
    json_t *fields = json_object();
    params_to_json(floor_params, floor, fields);
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)changes, name, value) {
        if (!json_is_null(value) && strcmp(name, "wiped") != 0) {
            json_object_set(fields, name, value);
        }
    }
    bool is_valid =
        params_from_json(floor_params, fields, "id", floor, error) && floor_check(floor, error);
    json_decref(fields);
    return is_valid;
}

json_t *floor_to_json(const Floor *floor, const char *id) {
    json_t *json = json_pack("{s:s}", "id", id);
    params_to_json(floor_params, floor, json);
    json_object_set_new(json, "wiped", json_null());
    return json;
}
