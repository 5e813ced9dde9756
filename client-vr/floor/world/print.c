#include "client-vr/floor/world/print.h"

#include "common/base/angle.h"
#include "common/base/memory.h"

#include <math.h>

// Within what the operation takes, and to a part in `parts`, which keeps the log short.
static double fitted(const char *field, double value, double parts) {
    const Param *param = params_find(op_footstep.params, field);
    return clamp(round(value * parts) / parts, param->min, param->max);
}

Op print_as_op(const Print *print, const Floor *floor) {
    Point at = floor_to_world(floor, print->east, print->south);
    at.z = 1;
    double sine = sine_of_degrees(floor->heading);
    double cosine = cosine_of_degrees(floor->heading);
    const double *velocity = print->velocity;
    Op op = op_new(&op_footstep);
    *(Footstep *)op.args = (Footstep){
        .at = {memory_copy(&at, sizeof at), 1},
        .heading = fitted("heading", fmod(print->heading + floor->heading, 360), 10),
        .length = fitted("length", print->length, 1000),
        .force = fitted("force", print->force, 1),
        .velocity = {fitted("velocity", cosine * velocity[0] - sine * velocity[1], 100),
                     fitted("velocity", sine * velocity[0] + cosine * velocity[1], 100)},
        .side = print->side,
        .scale = floor->scale,
    };
    return op;
}

void print_apply(const Print *print, const Floor *floor, Terrain **terrain) {
    Op op = print_as_op(print, floor);
    Error refusal;
    if (op_check(&op, terrain_grid(*terrain), &refusal)) {
        op_apply(&op, terrain, NULL, &refusal);
    }
    op_free(&op);
}
