// Vicon's UDP object stream: little-endian and packed. A u32 frame number and a u8 count; then, for
// each item, a u8 kind, a u16 size, a name in 24 bytes, and doubles for x, y, z and the turns about
// x, y and z.
#pragma once

#include "client-vr/floor/osc/sink.h"
#include "common/base/error.h"

// The objects before any fault are given all the same.
bool vicon_read(const uint8_t *packet, size_t size, const PacketSink *sink, Error *error);
