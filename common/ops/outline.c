#include "common/ops/outline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Points op_dabs(const Op *op) {
    const Param *at = params_find(op->type->params, "at");
    return at && at->type == PARAM_DABS ? *(const Points *)param_field(at, op->args) : (Points){0};
}

Points op_places(const Op *op) {
    Points places = {0};
    for (const Param *param = op->type->params; param->name; param++) {
        Points own = {0};
        Point spot;
        if (param->type == PARAM_PAIR && strcmp(param->name, "at") == 0) {
            const double *at = param_field(param, op->args);
            spot = (Point){at[0], at[1], 0};
            own = (Points){.items = &spot, .count = 1};
        } else if (param->type == PARAM_POINT) {
            own = (Points){.items = (Point *)param_field(param, op->args), .count = 1};
        } else if (param_type_is_list(param->type)) {
            own = *(const Points *)param_field(param, op->args);
        }
        for (int i = 0; i < own.count; i++) {
            points_add(&places, own.items[i]);
        }
    }
    return places;
}

double op_number(const Op *op, const char *name) {
    const Param *param = params_find(op->type->params, name);
    double number =
        param && param->type == PARAM_NUMBER ? *(const double *)param_field(param, op->args) : 0;
    return isnan(number) ? 0 : number;
}

bool op_is_whole_world(const Op *op, const Grid *grid) {
    Points places = op_places(op);
    free(places.items);
    return places.count == 0 &&
           rect_area(op_footprint(op, grid).writes.samples) == rect_area(grid_area(grid));
}

bool op_reaches(const Op *op, double x, double y) {
    if (op->type->reaches) {
        return op->type->reaches(op->args, x, y);
    }
    Points dabs = op_dabs(op);
    double outer = op_number(op, "outer");
    for (int i = 0; i < dabs.count; i++) {
        if (hypot(dabs.items[i].x - x, dabs.items[i].y - y) <= outer) {
            return true;
        }
    }
    return dabs.count == 0;
}
