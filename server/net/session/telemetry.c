#include "server/net/session/telemetry.h"

#include "common/ops/underfoot/footstep.h"
#include "common/terrain/floor.h"
#include "proto/params_json.h"

#include <math.h>

enum {
    MOST_TILES = FLOOR_MOST_TILES_ACROSS * FLOOR_MOST_TILES_ACROSS
};

// Newtons.
#define MOST_FORCE 1e6

typedef struct {
    double at[2];
    double heading, length, force;
    int side;
} Foot;

static const Param foot_params[] = {
    {PARAM(Foot, at, PARAM_PAIR), .min = -1000, .max = 1000, .required = true},
    {PARAM(Foot, heading, PARAM_NUMBER), .min = -360, .max = 360},
    {PARAM(Foot, length, PARAM_NUMBER), .min = 0.05, .max = 1, .fallback = 0.27},
    {PARAM(Foot, force, PARAM_NUMBER), .min = 0, .max = MOST_FORCE},
    {PARAM(Foot, side, PARAM_CHOICE), .choices = side_names},
    {0},
};

static bool check_list(const json_t *floor, const char *name, size_t most, Error *error) {
    const json_t *list = json_object_get(floor, name);
    return !list || (json_is_array(list) && json_array_size(list) <= most) ||
           fail(error, ERROR_INVALID, "'%s' must be a list of at most %zu", name, most);
}

// A sensor that has drifted below its tare reads as unloaded.
static bool copy_forces(const json_t *forces, json_t *copies, Error *error) {
    for (size_t i = 0; i < json_array_size(forces); i++) {
        const json_t *force = json_array_get(forces, i);
        if (!json_is_number(force)) {
            return fail(error, ERROR_INVALID, "'forces' must be numbers, in newtons");
        }
        json_array_append_new(copies,
                              json_integer(lround(clamp(json_number_value(force), 0, MOST_FORCE))));
    }
    return true;
}

static bool copy_feet(const json_t *feet, json_t *copies, Error *error) {
    for (size_t i = 0; i < json_array_size(feet); i++) {
        Foot foot;
        if (!params_from_known(foot_params, json_array_get(feet, i), &foot, error)) {
            error_prefix(error, "foot %zu: ", i + 1);
            return false;
        }
        json_t *copy = json_object();
        params_to_json(foot_params, &foot, copy);
        json_array_append_new(copies, copy);
    }
    return true;
}

json_t *telemetry_copy(const json_t *floor, Error *error) {
    const char *id = json_text_at(floor, "id");
    if (!floor_check_id(id, error) || !check_list(floor, "forces", MOST_TILES, error) ||
        !check_list(floor, "feet", FLOOR_MOST_FEET, error)) {
        return NULL;
    }
    json_t *copy = json_pack("{s:s, s:[], s:[]}", "id", id, "forces", "feet");
    if (!copy_forces(json_object_get(floor, "forces"), json_object_get(copy, "forces"), error) ||
        !copy_feet(json_object_get(floor, "feet"), json_object_get(copy, "feet"), error)) {
        json_decref(copy);
        return NULL;
    }
    return copy;
}
