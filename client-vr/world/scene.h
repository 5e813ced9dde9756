// All that there is to draw in one frame, as plain data. Places are in the room: OpenXR's stage
// space, in metres, with +Y up. Whoever makes a scene lends all of it until the next one.
#pragma once

#include "common/terrain/key.h"

#include <cglm/types-struct.h>

typedef struct {
    vec3s position;
    versors orientation; // it faces its own -Z, with +Y up
} Pose;

// sRGB, and how opaque.
typedef struct {
    uint8_t red, green, blue, alpha;
} Tint;

enum {
    // A page holds a tile's samples from (1, 1), the next tiles' first column and row, and a border
    // of one more for slopes. Beyond the world's edge the last sample repeats.
    PAGE_SIDE = TILE_SIDE + 3,
    PAGE_AREA = PAGE_SIDE * PAGE_SIDE,
    // The drawer keeps this many pages, say as the layers of one array texture.
    PAGE_SLOTS = 1024,
    NO_PAGE = -1,
    // The patches and their ghosts come to no more. It leaves room for all else within 500,000.
    SCENE_GROUND_TRIANGLES = 440000,
};

// A page that is new or has changed. The drawer must take every upload of every scene, even of one
// that it does not draw.
typedef struct {
    int slot;
    const int32_t *samples; // PAGE_AREA of them, row by row
} PageUpload;

// One tile's mesh, as client-web/scene/shaders/patch.glsl places it.
typedef struct {
    int level, x, y; // its first sample is (x, y) * (TILE_SIDE << level) of the world
    vec3s corner;    // where that sample would be at the height of `Ground.datum`
    int stride;      // samples between vertices: 1 or 2
    // Along the north, east, south and west edges: its own, or a coarser neighbour's, in this
    // level's samples. Vertices snap to these, so nothing cracks.
    int edge_strides[4];
    int pages[DRAWN_LAYERS]; // slots; NO_PAGE for paint where there is none
    // The slot of the heights to aim for, or NO_PAGE. They are drawn translucent: purple where they
    // are above the ground, and orange where below.
    int ghost;
} Patch;

// Heights are in the world's metres. A place (e, s) metres from a patch's first sample, at height
// h, is drawn at corner + e * east + s * south + (h - datum) * up.
typedef struct {
    const Grid *grid; // NULL until the world is known
    vec3s east, south, up;
    double datum;
    double lowest;        // where voids sink to, and the walls round the edge end
    double water;         // NAN in a dry world
    double shore, relief; // of the natural colours, as in common/look/palette.h
    double grain_span;    // likewise
    const Patch *patches; // the nearest first
    int patch_count;
    const PageUpload *uploads;
    int upload_count;
} Ground;

// Joins its points one to the next.
typedef struct {
    const vec3s *points;
    int point_count;
    float width;
    Tint tint;
} Line;

typedef struct {
    vec3s centre;
    float radius;
    Tint tint;
} Sphere;

// A head or a hand: the user's own hands, and other people. Names come as panels.
typedef struct {
    enum {
        BODY_HEAD,
        BODY_HAND
    } kind;
    Pose pose;   // of a hand, its grip
    float scale; // 1 is as large as life
    Tint tint;
} BodyPart;

// A filled box with text in it. The text is UTF-8, and is centred from top to bottom. It breaks at
// newlines and between words, and shrinks if it would not fit.
typedef struct {
    float left, top, width, height; // metres from the panel's top left corner
    Tint fill, ink;
    const char *text;
    float text_size; // metres to the em
    bool centred;    // else it starts at the left
} PanelBox;

// A flat rectangle about its pose, with +X to the right and +Y up, read from its +Z side. Later
// boxes lie over earlier ones.
typedef struct {
    Pose pose;
    float width, height;
    Tint fill;
    const PanelBox *boxes;
    int box_count;
} ScenePanel;

typedef struct {
    bool is_shown;
    // NULL while the last holds; see scenery/plan.h. The drawer must take every one.
    const struct SceneryPlan *plan;
} SceneScenery;

typedef struct {
    Ground ground;
    SceneScenery scenery;
    bool life_size; // the user stands in the terrain: draw the sky, and no floor
    const Line *lines;
    const Sphere *spheres;
    const BodyPart *parts;
    const ScenePanel *panels;
    int line_count, sphere_count, part_count, panel_count;
} Scene;
