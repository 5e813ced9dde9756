// Chooses how to draw each object for an eye, and builds the shapes that the drawer lacks. It
// covers all directions, so turning the head changes nothing. It is too slow for a frame's thread.
#pragma once

#include "client-vr/world/scenery/stand_ins.h"

typedef struct {
    uint64_t key; // of its recipe and level
    int triangles;
    int64_t used_in; // a round
} HeldMesh;

// A zeroed one has no scenery.
typedef struct {
    Grid grid;
    Census census;
    bool is_census_new;
    StandIns stand_ins;
    HeldMesh meshes[MESH_SLOTS]; // as the drawer holds them
    int64_t round;
    SceneryPlan plan;
} Planner;

void planner_free(Planner *planner);

void planner_restock(Planner *planner, const Shelves *shelves);

// Replaces the plan. The drawer must take each one. The eye's `z` is its height above the ground.
void planner_plan(Planner *planner, Point eye);
