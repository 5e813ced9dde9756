// The shader programs that draw scenery.
#pragma once

#include "client-vr/render/programs.h"

// Of a card's pictures; see common/look/shaders/views.glsl.
#define VIEWS_ROUND 8
#define VIEWS_UP 4
#define VIEW_PIXELS 64

typedef struct {
    GLuint mesh, card, bake;
} SceneryPrograms;

// They start zeroed. Free them even if it fails.
bool scenery_programs_link(SceneryPrograms *programs, Error *error);
void scenery_programs_free(SceneryPrograms *programs);
