// Leaf elements. Each grows from the origin along y, about 1 long, and faces z.
#pragma once

#include "common/base/error.h"
#include "common/base/param.h"
#include "common/scenery/mesh.h"

typedef enum {
    LEAF_OVAL,
    LEAF_LOBED,
    LEAF_HEART,
    LEAF_LANCE,
    LEAF_MAPLE,
    LEAF_NEEDLES,
    LEAF_FROND,
    LEAF_BARE, // twigs, in winter; it has no name
} LeafKind;

extern const char *const leaf_names[];

enum {
    LEAF_MOST_POINTS = 32
};

typedef struct {
    LeafKind kind;
    Points outline; // lent; if it has points, it is the blade instead of the kind's
    bool is_single; // one blade, not a sprig of them
} LeafForm;

// Whether it is a simple polygon that reaches above y = 0.
bool leaf_check_outline(Points outline, Error *error);

SceneryShape leaf_element(LeafForm form);

// Stands for many leaves at a distance: two triangles about the origin, 1 long.
SceneryShape leaf_card(float width);

float leaf_area(const SceneryShape *element);

// How far it reaches from the origin.
float leaf_reach(const SceneryShape *element);
