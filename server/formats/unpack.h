// The numbers in a line of a TIFF, once libtiff has decoded it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int format; // SAMPLEFORMAT_UINT, _INT or _IEEEFP
    int bits;
    size_t first, stride; // in samples
} Packing;

bool can_unpack(int format, int bits);

void unpack(Packing packing, const uint8_t *line, size_t count, double *values);
