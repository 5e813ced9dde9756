// Forces and motion capture that come as OSC. The addresses are in docs/floor-osc.md.
#pragma once

#include "client-vr/floor/osc/sink.h"
#include "common/base/error.h"

// Reads a message or a bundle, at once, whatever its time tag. Addresses that are not the floor's
// are ignored. A bad message does not cost the rest of its bundle.
bool osc_read(uint8_t *packet, size_t size, int tile_count, const PacketSink *sink, Error *error);
