#include "proto/op_json.h"

#include "common/ops/landscape/presets.h"
#include "proto/params_json.h"

static const OpType *type_of(const json_t *object, int version, Error *error) {
    const char *name = json_string_value(json_object_get(object, "op"));
    if (!name) {
        error_set(error, ERROR_INVALID, "an operation is a JSON object with its name in 'op'");
        return NULL;
    }
    const OpType *type = op_type_find(name, version);
    if (!type && version == OP_NEWEST) {
        error_set(error, ERROR_INVALID, "unknown operation '%.60s'", name);
    } else if (!type) {
        error_set(error, ERROR_INVALID, "version %d of operation '%.60s' needs a newer Knoll",
                  version, name);
    }
    return type;
}

bool op_from_json(const json_t *object, int version, const Grid *grid, Op *op, Error *error) {
    *op = (Op){0};
    const OpType *type = type_of(object, version, error);
    if (!type) {
        return false;
    }
    *op = op_new(type);
    if (!params_from_json(type->params, object, "op", op->args, error) ||
        !op_check(op, grid, error)) {
        error_prefix(error, "%s: ", type->name);
        op_free(op);
        return false;
    }
    return true;
}

json_t *op_to_json(const Op *op) {
    json_t *object = json_pack("{s:s}", "op", op->type->name);
    params_to_json(op->type->params, op->args, object);
    return object;
}

json_t *ops_describe(void) {
    json_t *list = json_array();
    for (const OpType *const *row = op_types; *row; row++) {
        const OpType *type = *row;
        if (op_type_find(type->name, OP_NEWEST) == type) {
            json_array_append_new(list,
                                  json_pack("{s:s, s:i, s:s, s:o}", "name", type->name, "version",
                                            type->version, "summary", type->summary, "params",
                                            params_describe(type->params)));
        }
    }
    return list;
}

json_t *presets_describe(void) {
    json_t *list = json_array();
    for (int i = 0; preset_names[i]; i++) {
        if (presets[i].is_life_size) {
            continue;
        }
        Generate shape = presets[i].shape;
        json_t *op = op_to_json(&(Op){.type = &op_generate, .args = &shape});
        json_array_append_new(list, json_pack("{s:s, s:s, s:o}", "name", preset_names[i], "summary",
                                              presets[i].summary, "op", op));
    }
    return list;
}
