// Boxes of text over the picture, in pixels from its top left.
#pragma once

#include "client-vr/render/panels.h"

typedef struct {
    Programs programs;
    PanelPainter *painter;
} Captions;

// Free them even if it fails.
bool captions_init(Captions *captions, Error *error);
void captions_free(Captions *captions);

// On a canvas of that size, whose depth it clears.
void captions_draw(const Captions *captions, const PanelBox *boxes, int count, int width,
                   int height);
