// A shape of scenery on the graphics card.
#pragma once

#include "client-vr/world/scenery/plan.h"

#include <epoxy/gl.h>

// A zeroed one is empty.
typedef struct {
    GLuint vertex_array, buffers[2];
    int index_count;
    float radius, top;
} HeldShape;

// In place of what it held. It leaves the vertex array bound, with attributes 0 to 2 fed.
void held_shape_fill(HeldShape *held, const ShapeUpload *upload);

// With the current program, which is told its `meshExtent`.
void held_shape_draw(const HeldShape *held, GLuint program, int instances);

void held_shape_free(HeldShape *held);
