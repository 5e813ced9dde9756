// Where the floor's corners fall in the projector's picture, and the perspective that follows.
#pragma once

#include "common/base/error.h"
#include "common/base/param.h"

// How far outside the picture a corner may lie, in pictures.
#define ALIGNMENT_OVERHANG 1.0

enum {
    ALIGNMENT_CORNERS = 4
};

// Shares of the picture's width and height from its top left. The corners go round: north-west,
// north-east, south-east, south-west. They may be turned or mirrored, as a projector may be.
typedef struct {
    double corners[ALIGNMENT_CORNERS][2];
} Alignment;

// Takes (x, y, 1) to a multiple of (x', y', 1).
typedef struct {
    double rows[3][3];
} Homography;

// The floor, north up, as large as fits that share of a picture. Aspects are width over height.
Alignment alignment_centred(double floor_aspect, double picture_aspect, double share);

// Whether its corners are those of a convex figure, as every view of a rectangle's are.
bool alignment_is_sound(const Alignment *alignment);

// From shares of the floor's width and depth to those of the picture, for a sound alignment.
Homography alignment_homography(const Alignment *alignment);

// Scaled so that what lay before the projector gets a positive multiple.
Homography homography_inverse(const Homography *homography);

Point homography_apply(const Homography *homography, double x, double y);

// Fails with ERROR_NOT_FOUND if there is no such file.
bool alignment_load(const char *path, Alignment *alignment, Error *error);

// Replaces the file whole, or not at all.
bool alignment_save(const char *path, const Alignment *alignment, Error *error);
