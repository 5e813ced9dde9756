// One piece of a world's scenery. It has no height of its own: it stands on the ground.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    // An id is its history entry times this, plus its index in that entry. Entry 0 is the base.
    SCENERY_IDS_PER_ENTRY = 10000000,
    SCENERY_MAX_OBJECTS = 2000000, // in a world
    SCENERY_STEPS_PER_METRE = 1000,
    SCENERY_STEPS_PER_DEGREE = 10,
    SCENERY_FULL_TURN = 360 * SCENERY_STEPS_PER_DEGREE,
    SCENERY_UNIT_SCALE = 1000,
    SCENERY_MAX_SCALE = 1000 * SCENERY_UNIT_SCALE,
};

#define SCENERY_MAX_ID ((INT64_C(1) << 53) - 1)
#define SCENERY_MAX_POSITION INT64_C(2000000000000)

// A group is a record too. It is not drawn: it keeps the recipe that its objects came from, and
// its x and y say how far it has been moved since.
typedef struct {
    int64_t id;
    int64_t group;      // 0 for none; a group's is its own id
    int64_t x, y;       // millimetres
    int32_t turn;       // tenths of a degree, clockwise seen from above
    int32_t scale;      // thousandths
    const char *recipe; // lent; see recipe_text.h
} SceneryObject;

// By rising id. Free `items` with free().
typedef struct {
    SceneryObject *items;
    int count;
} SceneryObjects;

static inline bool scenery_is_group(const SceneryObject *object) {
    return object->group == object->id;
}

static inline double scenery_metres(int64_t position) {
    return (double)position / SCENERY_STEPS_PER_METRE;
}

static inline double scenery_degrees(const SceneryObject *object) {
    return (double)object->turn / SCENERY_STEPS_PER_DEGREE;
}

static inline double scenery_factor(const SceneryObject *object) {
    return (double)object->scale / SCENERY_UNIT_SCALE;
}

// These three round metres, degrees and a factor to what a record holds, within its limits.
int64_t scenery_position(double metres);
int32_t scenery_turn(double degrees);
int32_t scenery_scale(double factor);

bool scenery_same(const SceneryObject *a, const SceneryObject *b);

void scenery_objects_add(SceneryObjects *objects, const SceneryObject *object);

// For qsort() and bsearch().
int scenery_compare_ids(const void *first, const void *second);
