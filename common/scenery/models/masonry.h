// The parts of buildings: walls, roofs, windows and doors.
#pragma once

#include "common/scenery/builder.h"

#define EAVES 0.5f           // metres by which a roof overhangs
#define ROOF_THICKNESS 0.22f // metres

typedef struct {
    Builder builder;
    SceneryLevel level;
    uint64_t random;
} Mason;

// What a wall or a roof is made of.
typedef struct {
    Tint tint;
    float width, height; // of a stone, board or tile, in metres
    float variety;       // of their brightness
} Cladding;

// Seen from outside.
typedef struct {
    Vec foot; // its lower left corner
    Vec right;
    float length;
} Wall;

// A room's worth of walls, from the ground up.
typedef struct {
    float x; // of its middle
    float width, depth, height;
} Block;

typedef struct {
    float width, height;
    Tint frame;
    Tint shutters; // black if it has none
    bool is_arched;
} Window;

// South, east, north or west, from 0 to 3.
Wall block_wall(Block block, int side);

void mason_walls(Mason *mason, Block block, Cladding cladding);

// From `left` to `right` along a wall, and from `low` to `high`, standing `proud` metres out.
void mason_panel(Mason *mason, Wall wall, float left, float right, float low, float high,
                 float proud, Tint tint);

// These are centred `along` the wall.
void mason_window(Mason *mason, Wall wall, float along, float sill, Window window);
void mason_door(Mason *mason, Wall wall, float along, Window door, Tint tint);

// With its ridge along x, `rise` above the walls, and its gables. A gambrel roof has a knee.
void mason_roof(Mason *mason, Block block, float rise, bool is_gambrel, Cladding tiles,
                Tint gables);

void mason_spire(Mason *mason, Block block, float rise, Tint tint);
