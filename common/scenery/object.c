#include "common/scenery/object.h"

#include "common/base/memory.h"
#include "common/base/numeric.h"

#include <string.h>

int64_t scenery_position(double metres) {
    double most = (double)SCENERY_MAX_POSITION;
    return (int64_t)round_even(clamp(metres * SCENERY_STEPS_PER_METRE, -most, most));
}

int32_t scenery_turn(double degrees) {
    int64_t steps = (int64_t)round_even(degrees * SCENERY_STEPS_PER_DEGREE) % SCENERY_FULL_TURN;
    return (int32_t)(steps < 0 ? steps + SCENERY_FULL_TURN : steps);
}

int32_t scenery_scale(double factor) {
    return (int32_t)round_even(clamp(factor * SCENERY_UNIT_SCALE, 1, SCENERY_MAX_SCALE));
}

bool scenery_same(const SceneryObject *a, const SceneryObject *b) {
    return a->id == b->id && a->group == b->group && a->x == b->x && a->y == b->y &&
           a->turn == b->turn && a->scale == b->scale &&
           (a->recipe == b->recipe || strcmp(a->recipe, b->recipe) == 0);
}

void scenery_objects_add(SceneryObjects *objects, const SceneryObject *object) {
    objects->items = memory_grow(objects->items, objects->count, sizeof *object);
    objects->items[objects->count++] = *object;
}

int scenery_compare_ids(const void *first, const void *second) {
    int64_t a = ((const SceneryObject *)first)->id;
    int64_t b = ((const SceneryObject *)second)->id;
    return (a > b) - (a < b);
}
