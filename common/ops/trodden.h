// LAYER_TRODDEN holds the height steps that feet have added. The heights less these are the ground
// as editors have shaped it, which is what a wipe brings back.
//
// So an op that knows nothing of feet is run on that ground too, where there are prints. Otherwise
// wiping a print that had been levelled away would raise a shoe in its place.
#pragma once

#include "common/ops/op.h"

// A void stays one.
static inline int32_t height_without(int32_t height, int32_t trodden) {
    return height == SAMPLE_VOID ? height : sample_from_steps((double)height - trodden);
}

// Adds the layer to the footprint of an op that changes heights.
Footprint trodden_footprint(Footprint own);

// Brings the layer up to date in `after`, which the op's kernel has made of `before`.
bool trodden_follow(const Op *op, const Terrain *before, Terrain *after, Progress *progress,
                    Error *error);
