#include "server/net/session/presence.h"

#include "proto/params_json.h"
#include "server/net/session/telemetry.h"

typedef struct {
    char name[PARAM_TEXT_SIZE];
    char op[PARAM_TEXT_SIZE];
    double x, y, inner, outer;
    bool down;
    double scale, radius;
    Point at;
    double turn[4];
    int mode;
    double z, distance, heading, pitch;
    int64_t session;
} Fields;

static const Param name_params[] = {
    {PARAM(Fields, name, PARAM_TEXT), .most = NAME_SIZE - 1},
    {0},
};

static const Param brush_params[] = {
    {PARAM(Fields, op, PARAM_TEXT), .most = 32},
    {PARAM(Fields, x, PARAM_NUMBER), .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .required = true},
    {PARAM(Fields, y, PARAM_NUMBER), .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .required = true},
    {PARAM(Fields, inner, PARAM_NUMBER), .min = 0, .max = MAX_COORDINATE},
    {PARAM(Fields, outer, PARAM_NUMBER), .min = 0, .max = MAX_COORDINATE},
    {PARAM(Fields, down, PARAM_FLAG)},
    {0},
};

static const Param place_params[] = {
    {PARAM(Fields, x, PARAM_NUMBER), .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .required = true},
    {PARAM(Fields, y, PARAM_NUMBER), .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .required = true},
    {0},
};

static const char *const mode_names[] = {"orbit", "top", "walk", NULL};

static const Param view_params[] = {
    {PARAM(Fields, mode, PARAM_CHOICE), .choices = mode_names},
    {PARAM(Fields, x, PARAM_NUMBER), .min = -1e12, .max = 1e12, .required = true},
    {PARAM(Fields, y, PARAM_NUMBER), .min = -1e12, .max = 1e12, .required = true},
    {PARAM(Fields, z, PARAM_NUMBER), .min = -1e12, .max = 1e12, .required = true},
    {PARAM(Fields, distance, PARAM_NUMBER), .min = 0, .max = 1e12, .required = true},
    {PARAM(Fields, heading, PARAM_NUMBER), .min = -360, .max = 360, .required = true},
    {PARAM(Fields, pitch, PARAM_NUMBER), .min = -90, .max = 90, .required = true},
    {0},
};

static const Param following_params[] = {
    {PARAM(Fields, session, PARAM_INTEGER), .min = 0, .max = 0x1p53, .required = true},
    {0},
};

static const Param body_params[] = {
    {PARAM(Fields, scale, PARAM_NUMBER), .min = 1e-6, .max = MAX_COORDINATE, .required = true},
    {0},
};

// A head has the last two. Someone who leans over a vast world is far outside it.
static const Param hand_params[] = {
    {PARAM(Fields, radius, PARAM_NUMBER), .min = 0, .max = MAX_COORDINATE},
    {PARAM(Fields, down, PARAM_FLAG)},
    {PARAM(Fields, at, PARAM_POINT), .min = -1e12, .max = 1e12, .required = true},
    {PARAM(Fields, turn, PARAM_BOX), .min = -1.01, .max = 1.01, .required = true},
    {0},
};

static const Param *const head_params = hand_params + 2;

json_t *presence_new(int64_t session, const char *name, Role role) {
    return json_pack("{s:I, s:s, s:s, s:n, s:n}", "session", (json_int_t)session, "name", name,
                     "role", role_names[role], "brush", "body");
}

// Copies the fields that `params` knows from the member `key` of `from` to that of `to`. A member
// that is null is copied too, and one that is absent is not.
static bool copy_member(const json_t *from, const char *key, const Param *params, json_t *to,
                        Error *error) {
    const json_t *member = json_object_get(from, key);
    Fields fields;
    if (json_is_null(member)) {
        json_object_set_new(to, key, json_null());
    } else if (member) {
        if (!params_from_known(params, member, &fields, error)) {
            return false;
        }
        json_t *checked = json_object();
        params_to_json(params, &fields, checked);
        json_object_set_new(to, key, checked);
    }
    return true;
}

static bool copy_body(const json_t *message, json_t *changes, Error *error) {
    if (!copy_member(message, "body", body_params, changes, error)) {
        return false;
    }
    const json_t *from = json_object_get(message, "body");
    json_t *to = json_object_get(changes, "body");
    return !json_is_object(to) || (copy_member(from, "head", head_params, to, error) &&
                                   copy_member(from, "left", hand_params, to, error) &&
                                   copy_member(from, "right", hand_params, to, error));
}

// It is absent from the presence of anyone who has never run a floor.
static bool copy_floor(const json_t *message, json_t *changes, Error *error) {
    const json_t *floor = json_object_get(message, "floor");
    if (!floor) {
        return true;
    }
    json_t *copy = json_is_null(floor) ? json_null() : telemetry_copy(floor, error);
    return copy && json_object_set_new(changes, "floor", copy) == 0;
}

bool presence_update(json_t *presence, const json_t *message, Error *error) {
    Fields fields;
    json_t *changes = json_object();
    bool is_valid = params_from_known(name_params, message, &fields, error) &&
                    copy_member(message, "brush", brush_params, changes, error) &&
                    copy_member(message, "pointer", place_params, changes, error) &&
                    copy_member(message, "beacon", place_params, changes, error) &&
                    copy_member(message, "view", view_params, changes, error) &&
                    copy_member(message, "following", following_params, changes, error) &&
                    copy_body(message, changes, error) && copy_floor(message, changes, error);
    if (is_valid) {
        if (fields.name[0]) {
            params_to_json(name_params, &fields, changes);
        }
        json_object_update(presence, changes);
    }
    json_decref(changes);
    return is_valid;
}
