// Where rays and spheres meet the ground, as far as the tiles that are held tell.
#pragma once

#include "client-vr/world/mirror.h"
#include "client-vr/world/placement.h"
#include "common/ops/parts/capsule.h"

// How far along a pose's -Z the ground lies, in the room's metres. Under the ground there is none.
bool probe_ray(const Mirror *mirror, const Placement *placement, Pose ray, float *distance);

// False if the capsule is surely clear of the ground: well above it, or off the world.
bool probe_may_touch(const Mirror *mirror, const Capsule *capsule);
