// What a model builds. Metres, with x east, y up and z south; the object stands on the origin.
// Colours are sRGB, with occlusion baked in. There are no textures.
#pragma once

#include <stdint.h>

typedef struct {
    float position[3];
    int8_t normal[3]; // of length 127
    uint8_t colour[3];
} SceneryVertex;

// Triangles, anticlockwise seen from outside.
typedef struct {
    SceneryVertex *vertices;
    uint32_t *indices; // three for each triangle
    int vertex_count;
    int triangle_count;
} SceneryShape;

// One copy of a mesh's element. The element's vertex (x, y, z) goes to
// at + size * (x * across + y * along + z * cross(across, along)), with both axes divided by 127.
// It takes this normal, and this colour times its own over 255.
typedef struct {
    float at[3];
    float size;
    int8_t across[3];
    int8_t along[3];
    int8_t normal[3]; // the crown's more than the leaf's: light both faces by it, unflipped
    uint8_t colour[3];
} SceneryLeaf;

// Any part may be empty. Draw all of it two-sided.
typedef struct {
    SceneryShape solid;   // wood, stone, walls, fruit
    SceneryShape element; // one leaf, or one spray of leaves
    SceneryLeaf *leaves;
    int leaf_count;
} SceneryMesh;

// Takes a zeroed mesh too, and leaves it so.
void scenery_mesh_free(SceneryMesh *mesh);

// With every leaf's.
int scenery_mesh_triangles(const SceneryMesh *mesh);

// The solid part and then every leaf, as plain triangles in a new shape.
SceneryShape scenery_mesh_flatten(const SceneryMesh *mesh);

void scenery_shape_free(SceneryShape *shape);

uint64_t scenery_mesh_hash(const SceneryMesh *mesh);
