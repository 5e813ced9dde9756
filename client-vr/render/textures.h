// The textures that the ground is drawn from.
#pragma once

#include "client-vr/world/scene.h"

#include <epoxy/gl.h>

// The unit that each is read from.
enum {
    UNIT_PAGES,
    UNIT_NOISE,
    UNIT_ATLAS,
    UNIT_FOOTING,
    UNIT_OBJECTS,
    UNIT_HAS_MESH,
    UNIT_CARD_COLOURS,
    UNIT_CARD_RELIEF,
};

// An array with a layer for each slot.
GLuint pages_texture_new(void);
void pages_texture_upload(GLuint texture, const PageUpload *upload);

// The grain of common/look.
GLuint noise_texture_new(void);

// Makes a 2D texture, and leaves it bound, that stays smooth when small or seen at a slant.
GLuint smooth_texture_new(int unit);

// An OpenXR runtime may bind textures of its own between frames, so bind before every use.
void texture_bind(int unit, GLenum target, GLuint texture);

// Whether there is no GPU, so that what one does for free is dear.
bool draws_in_software(void);
