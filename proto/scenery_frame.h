// The sections of a frame that carry scenery. docs/protocol.md gives the bytes.
#pragma once

#include "common/terrain/terrain.h"
#include "proto/frame.h"

// Puts what takes a shelf from `before` to `after`; with NULL for `before`, the whole shelf. The
// extents of its recipes follow.
bool frame_put_shelf(Buffer *frame, int shelf, const Terrain *before, const Terrain *after,
                     Error *error);

// Takes in a whole shelf or a diff, and gives its key. Any bytes are safe to pass.
bool scenery_section_apply(const Section *section, Terrain *terrain, Key *key, Error *error);
