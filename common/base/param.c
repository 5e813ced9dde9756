#include "common/base/param.h"

#include <stdlib.h>

const Param no_params[] = {{0}};

static void reset_field(const Param *param, void *field) {
    switch (param->type) {
    case PARAM_NUMBER:
        *(double *)field = param->fallback;
        break;
    case PARAM_INTEGER:
        *(int64_t *)field = (int64_t)param->fallback;
        break;
    case PARAM_FLAG:
        *(bool *)field = param->fallback != 0;
        break;
    case PARAM_CHOICE:
        *(int *)field = (int)param->fallback;
        break;
    case PARAM_TEXT:
        *(char *)field = '\0';
        break;
    case PARAM_PAIR:
    case PARAM_SCALE:
    case PARAM_RANGE:
        ((double *)field)[0] = ((double *)field)[1] = param->fallback;
        break;
    case PARAM_SIZE:
        ((int *)field)[0] = ((int *)field)[1] = (int)param->fallback;
        break;
    case PARAM_BOX:
        for (int i = 0; i < 4; i++) {
            ((double *)field)[i] = param->fallback;
        }
        break;
    case PARAM_POINT:
        *(Point *)field = (Point){param->fallback, param->fallback, param->fallback};
        break;
    case PARAM_POINTS:
    case PARAM_DABS:
    case PARAM_PATH:
        *(Points *)field = (Points){0};
        break;
    }
}

void params_reset(const Param *params, void *values) {
    for (const Param *param = params; param->name; param++) {
        reset_field(param, (char *)values + param->offset);
    }
}

void params_free(const Param *params, void *values) {
    for (const Param *param = params; param->name; param++) {
        if (param_type_is_list(param->type)) {
            Points *points = (Points *)((char *)values + param->offset);
            free(points->items);
            *points = (Points){0};
        }
    }
}

static bool is_named(const Param *param, const char *name) {
    const char *own = param->name;
    while (*own && (*own == *name || (*own == '_' && *name == '-'))) {
        own++;
        name++;
    }
    return *own == *name;
}

const Param *params_find(const Param *params, const char *name) {
    for (const Param *param = params; param->name; param++) {
        if (is_named(param, name)) {
            return param;
        }
    }
    return NULL;
}
