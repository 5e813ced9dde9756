// The pictures that cards show: for each slot, a shape's colours and normals from every side.
#pragma once

#include "client-vr/render/scenery/shapes.h"

// A zeroed one is ready for use, and takes no memory until the first picture.
typedef struct {
    GLuint textures[2]; // colours and relief
    GLuint framebuffers[2], depth;
    HeldShape sitter;
} CardAtlas;

// It changes the framebuffer, the viewport and the tests of depth and facing.
void card_atlas_bake(CardAtlas *atlas, GLuint program, const ShapeUpload *upload);

void card_atlas_bind(const CardAtlas *atlas, GLuint program);
void card_atlas_free(CardAtlas *atlas);
