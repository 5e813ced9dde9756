#include "server/formats/unpack.h"

#include "common/base/memory.h"

#include <math.h>
#include <string.h>

bool can_unpack(int format, int bits) {
    if (format == SAMPLES_FLOAT) {
        return bits == 16 || bits == 32 || bits == 64;
    }
    // Writers disagree on the order of the bytes in 24 bits.
    return (format == SAMPLES_UNSIGNED || format == SAMPLES_SIGNED) &&
           ((bits >= 1 && bits <= 32 && bits != 24) || bits == 64);
}

static double from_half(uint16_t half) {
    int exponent = half >> 10 & 31;
    int fraction = half & 1023;
    if (exponent == 31) {
        return NAN;
    }
    double size = exponent ? ldexp(fraction + 1024, exponent - 25) : ldexp(fraction, -24);
    return half >> 15 ? -size : size;
}

// Samples of odd sizes follow each other with no gap, highest bit first.
static void unpack_bits(Packing packing, const uint8_t *line, size_t count, double *values) {
    uint64_t limit = UINT64_C(1) << packing.bits;
    for (size_t i = 0; i < count; i++) {
        size_t start = (packing.first + i * packing.stride) * packing.bits;
        size_t end = start + packing.bits;
        uint64_t bits = 0;
        for (size_t byte = start / 8; byte * 8 < end; byte++) {
            bits = bits << 8 | line[byte];
        }
        bits = bits >> (-end % 8) & (limit - 1);
        bool is_negative = packing.format == SAMPLES_SIGNED && bits >= limit / 2;
        values[i] = (double)bits - (is_negative ? (double)limit : 0);
    }
}

#define DEFINE_UNPACK(name, Type, convert)                                                         \
    static void name(Packing packing, const uint8_t *line, size_t count, double *values) {         \
        for (size_t i = 0; i < count; i++) {                                                       \
            Type sample;                                                                           \
            memcpy(&sample, line + (packing.first + i * packing.stride) * sizeof sample,           \
                   sizeof sample);                                                                 \
            values[i] = convert(sample);                                                           \
        }                                                                                          \
    }

DEFINE_UNPACK(unpack_u8, uint8_t, (double))
DEFINE_UNPACK(unpack_u16, uint16_t, (double))
DEFINE_UNPACK(unpack_u32, uint32_t, (double))
DEFINE_UNPACK(unpack_u64, uint64_t, (double))
DEFINE_UNPACK(unpack_i16, int16_t, (double))
DEFINE_UNPACK(unpack_i32, int32_t, (double))
DEFINE_UNPACK(unpack_i64, int64_t, (double))
DEFINE_UNPACK(unpack_f16, uint16_t, from_half)
DEFINE_UNPACK(unpack_f32, float, (double))
DEFINE_UNPACK(unpack_f64, double, (double))

static const struct {
    int format, bits;
    void (*unpack)(Packing packing, const uint8_t *line, size_t count, double *values);
} machine_types[] = {
    {SAMPLES_FLOAT, 32, unpack_f32},    {SAMPLES_SIGNED, 16, unpack_i16},
    {SAMPLES_UNSIGNED, 16, unpack_u16}, {SAMPLES_UNSIGNED, 8, unpack_u8},
    {SAMPLES_FLOAT, 64, unpack_f64},    {SAMPLES_FLOAT, 16, unpack_f16},
    {SAMPLES_SIGNED, 32, unpack_i32},   {SAMPLES_UNSIGNED, 32, unpack_u32},
    {SAMPLES_SIGNED, 64, unpack_i64},   {SAMPLES_UNSIGNED, 64, unpack_u64},
};

void unpack(Packing packing, const uint8_t *line, size_t count, double *values) {
    for (int i = 0; i < COUNT_OF(machine_types); i++) {
        if (machine_types[i].format == packing.format && machine_types[i].bits == packing.bits) {
            machine_types[i].unpack(packing, line, count, values);
            return;
        }
    }
    unpack_bits(packing, line, count, values);
}
