// Takes what a packet holds.
#pragma once

#include "client-vr/floor/sensing/markers.h"

typedef struct {
    void (*force)(void *context, int tile, const float corners[CORNER_COUNT]);
    void (*pose)(void *context, const MarkerPose *pose);
    void *context;
} PacketSink;
