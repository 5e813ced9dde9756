// How scenery is to be drawn from now on, as plain data. The objects that look largest have meshes,
// and the rest are cards. None has a height: the drawer stands them on the pages of the ground.
#pragma once

#include "common/scenery/mesh.h"

#include <stdbool.h>

enum {
    // What the drawer keeps.
    CARD_SLOTS = 64,
    MESH_SLOTS = 256,
    // What it draws for an eye, at most.
    MOST_CARDS = 250000,
    MOST_MESH_TRIANGLES = 1000000,
    MOST_MESH_DRAWS = 96,
    MOST_MESH_USES = 4096,
    // What one plan brings, at most, so that no frame takes long.
    MOST_NEW_CARDS = 8,
    MOST_NEW_MESHES = 6,
};

// As render/shaders/stand.glsl reads it.
typedef struct {
    float column, row;   // in the world's samples
    float turn;          // radians, clockwise from above
    float card;          // its slot
    float radius, top;   // metres; a mesh or card that it borrows is stretched to these
    float follows_slope; // 1 or 0
    float unused;
} PlacedObject;

typedef struct {
    int slot;
    float radius, top;
    SceneryShape shape;
} ShapeUpload;

// One mesh, for so many of `uses`.
typedef struct {
    int slot;
    int first, count;
} MeshDraw;

// Objects that follow one another.
typedef struct {
    int first, count;
} CardRun;

typedef struct SceneryPlan {
    const PlacedObject *objects;
    int object_count;
    bool has_new_objects;
    uint8_t *has_mesh; // for each object: 255 if so, and then its card is left out

    ShapeUpload new_cards[MOST_NEW_CARDS], new_meshes[MOST_NEW_MESHES];
    int new_card_count, new_mesh_count;
    uint64_t ready_cards; // a bit for each slot that may be drawn
    bool is_final;        // else more shapes are on their way

    MeshDraw draws[MOST_MESH_DRAWS];
    int32_t uses[MOST_MESH_USES]; // objects
    CardRun *runs;
    int draw_count, use_count, run_count;
    int triangles; // of meshes and cards
} SceneryPlan;
