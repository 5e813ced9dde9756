// Arithmetic that gives the same bits on every machine.
#pragma once

#include <stdint.h>

// Scrambles 64 bits, one to one: the finaliser of SplitMix64.
static inline uint64_t mix64(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

// The next number of the SplitMix64 sequence.
static inline uint64_t random_next(uint64_t *state) {
    *state += UINT64_C(0x9e3779b97f4a7c15);
    return mix64(*state);
}

// From 0 up to, but not including, 1.
static inline double random_fraction(uint64_t *state) {
    return (double)(random_next(state) >> 11) * 0x1p-53;
}

// To the nearest whole number, ties to even, for |value| < 2^51. Unlike rint(), this vectorises on
// every processor. Opposite values round to opposites.
static inline double round_even(double value) {
    const double leaves_no_fraction = 0x1.8p52;
    return value + leaves_no_fraction - leaves_no_fraction;
}

// A NaN gives `low`.
static inline double clamp(double value, double low, double high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

static inline float clamp_float(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

// Unlike fminf() and fmaxf(), each of these is one instruction. A NaN gives `b`.
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

// Rises from 0 to 1 as `t` does, and is level at both ends and beyond them.
static inline double smooth_step(double t) {
    t = clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}
