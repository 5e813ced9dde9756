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
    case PARAM_IDS:
        *(Ids *)field = (Ids){0};
        break;
    case PARAM_OBJECT:
        *(char **)field = NULL;
        break;
    case PARAM_RECIPES:
        *(Texts *)field = (Texts){0};
        break;
    case PARAM_PLACEMENTS:
        *(Stances *)field = (Stances){0};
        break;
    }
}

void params_reset(const Param *params, void *values) {
    for (const Param *param = params; param->name; param++) {
        reset_field(param, param_field(param, values));
    }
}

static void free_texts(Texts *texts) {
    for (int i = 0; i < texts->count; i++) {
        free(texts->items[i]);
    }
    free(texts->items);
}

// Returns whether it is of a type that holds memory.
static bool free_field(ParamType type, void *field) {
    if (param_type_is_list(type)) {
        free(((Points *)field)->items);
    } else if (type == PARAM_IDS) {
        free(((Ids *)field)->items);
    } else if (type == PARAM_OBJECT) {
        free(*(char **)field);
    } else if (type == PARAM_RECIPES) {
        free_texts(field);
    } else if (type == PARAM_PLACEMENTS) {
        free(((Stances *)field)->items);
    } else {
        return false;
    }
    return true;
}

void params_free(const Param *params, void *values) {
    for (const Param *param = params; param->name; param++) {
        void *field = param_field(param, values);
        if (free_field(param->type, field)) {
            reset_field(param, field);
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
