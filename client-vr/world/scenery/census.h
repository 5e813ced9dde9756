// All the scenery that can be drawn, sorted into cells of neighbours.
#pragma once

#include "client-vr/world/link.h"
#include "client-vr/world/scenery/plan.h"
#include "common/base/text_set.h"

enum {
    CELL_OBJECTS = 128,
    NO_CARD = -1,
};

// What is known of one recipe.
typedef struct {
    bool is_known;     // to this client; else it has no objects here
    float radius, top; // metres
    bool follows_slope;
    int uses;
    int stand_in; // the kind whose card it shows, and whose mesh it may borrow
    int card;     // that card's slot
} Kind;

// Of CELL_OBJECTS objects in a row, or of the last few.
typedef struct {
    float west, north, east, south; // samples
    float largest;                  // as object_size()
} Cell;

// A zeroed one is empty.
typedef struct {
    TextSet recipes;
    Kind *kinds; // by recipe
    PlacedObject *objects;
    int *kind_of; // by object
    Cell *cells;
    int object_count, cell_count;
    int unknown_count; // objects left out for their recipes
} Census;

// The objects have no cards yet.
Census census_take(const Shelves *shelves);

// Leaves it zeroed.
void census_free(Census *census);

// Metres.
static inline float object_size(const PlacedObject *object) {
    return object->top > 2 * object->radius ? object->top : 2 * object->radius;
}
