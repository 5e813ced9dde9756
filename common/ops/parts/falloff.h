// The weight of a brush at a distance from its centre: 1 up to the inner radius, 0 from the outer,
// and a bell between them.
#pragma once

typedef struct {
    float inner, outer;
    float per_metre; // of the way from one to the other
} Falloff;

static inline Falloff falloff_between(double inner, double outer) {
    Falloff falloff = {.inner = (float)inner, .outer = (float)outer};
    falloff.per_metre = falloff.outer > falloff.inner ? 1 / (falloff.outer - falloff.inner) : 0;
    return falloff;
}

// (exp(-4.5 t^2) - exp(-4.5)) / (1 - exp(-4.5)), for t from 0 to 1, to within 1e-6. The exponential
// is the eighth power of a Taylor series, since libm's last bit differs between machines.
static inline float falloff_bell(float t) {
    const float at_rim = 0.011108997f;
    float x = -4.5f / 8 * t * t;
    float bell = 1.0f / 720 + x * (1.0f / 5040);
    bell = 1.0f / 24 + x * (1.0f / 120 + x * bell);
    bell = 1 + x * (1 + x * (1.0f / 2 + x * (1.0f / 6 + x * bell)));
    bell *= bell;
    bell *= bell;
    bell *= bell;
    float weight = (bell - at_rim) * (1 / (1 - at_rim));
    return weight > 0 ? weight : 0;
}

static inline float falloff_weight(Falloff falloff, float distance) {
    float t = (distance - falloff.inner) * falloff.per_metre;
    float weight = falloff_bell(t < 1 ? t : 1);
    weight = distance < falloff.outer ? weight : 0;
    return distance <= falloff.inner ? 1 : weight;
}
