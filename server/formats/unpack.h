// The numbers in a line of a raster, once it is decoded and in the machine's byte order.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// These are TIFF's numbers for them.
enum {
    SAMPLES_UNSIGNED = 1,
    SAMPLES_SIGNED = 2,
    SAMPLES_FLOAT = 3,
};

typedef struct {
    int format; // one of those
    int bits;
    size_t first, stride; // in samples
} Packing;

bool can_unpack(int format, int bits);

void unpack(Packing packing, const uint8_t *line, size_t count, double *values);
