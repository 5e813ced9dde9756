#include "common/route/cost.h"

#include "common/base/vector.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

// Unlike fmax(), this compiles to one instruction.
static INLINED double dearer(double a, double b) {
    return a > b ? a : b;
}

// exp(x) for x of 0 or more, to one part in 10^14. Unlike libm's, it vectorises, and gives the same
// bits on every machine. It is 2^n exp(r), for a whole n and a small r.
static INLINED double exponential(double x) {
    const double holds_n_in_low_bits = 0x1.8p52 + 1023;
    double shifted = x * M_LOG2E + holds_n_in_low_bits;
    double r = x - (shifted - holds_n_in_low_bits) * M_LN2;
    double r2 = r * r;
    double r4 = r2 * r2;
    double low = (1 + r) + r2 * (1.0 / 2 + r * (1.0 / 6));
    double middle = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040));
    double high = (1.0 / 40320 + r * (1.0 / 362880)) + r2 * (1.0 / 3628800 + r * (1.0 / 39916800));
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    bits <<= 52;
    double power_of_two;
    memcpy(&power_of_two, &bits, sizeof bits);
    return x < 709 ? (low + r4 * (middle + r4 * high)) * power_of_two : INFINITY;
}

VECTORISED static void distance_price(double run, const double *from, const double *to,
                                      const HeightToll *toll, double *restrict costs) {
    (void)toll;
    FOR_EACH_LANE {
        double climb = to[lane] - from[lane];
        costs[lane] = sqrt(run * run + climb * climb);
    }
}

VECTORISED static void distance_bound(int count, const double *runs, const double *climbs,
                                      double *restrict bounds) {
    for (int i = 0; i < count; i++) {
        bounds[i] = sqrt(runs[i] * runs[i] + climbs[i] * climbs[i]);
    }
}

// Tobler's hiking function: 6 km/h at best, on a 5% descent.
#define TOBLER_PACE 0.6 // seconds a metre
#define TOBLER_DECAY 3.5
#define TOBLER_BEST_SLOPE (-0.05)

VECTORISED static void tobler_price(double run, const double *from, const double *to,
                                    const HeightToll *toll, double *restrict costs) {
    (void)toll;
    double per_run = 1 / run;
    FOR_EACH_LANE {
        double slope = (to[lane] - from[lane]) * per_run;
        costs[lane] =
            TOBLER_PACE * run * exponential(TOBLER_DECAY * fabs(slope - TOBLER_BEST_SLOPE));
    }
}

// The pace is convex in the slope, so it lies above its least value, its tangent on the level, and
// its tangent just below the best slope.
VECTORISED static void tobler_bound(int count, const double *runs, const double *climbs,
                                    double *restrict bounds) {
    double on_the_level = exp(-TOBLER_DECAY * TOBLER_BEST_SLOPE);
    for (int i = 0; i < count; i++) {
        double up = on_the_level * (runs[i] + TOBLER_DECAY * climbs[i]);
        double down = runs[i] - TOBLER_DECAY * (climbs[i] - TOBLER_BEST_SLOPE * runs[i]);
        bounds[i] = TOBLER_PACE * dearer(runs[i], dearer(up, down));
    }
}

// Naismith's rule with Langmuir's corrections, as in GRASS r.walk. Seconds a metre.
#define LANGMUIR_PACE 0.72
#define LANGMUIR_ASCENT 6.0
#define LANGMUIR_DESCENT 1.9998 // saved on a gentle descent, and lost on a steep one
#define LANGMUIR_STEEP_SLOPE (-0.2125)

VECTORISED static void langmuir_price(double run, const double *from, const double *to,
                                      const HeightToll *toll, double *restrict costs) {
    (void)toll;
    double steep_climb = LANGMUIR_STEEP_SLOPE * run;
    FOR_EACH_LANE {
        double climb = to[lane] - from[lane];
        double downhill = climb < steep_climb ? -LANGMUIR_DESCENT : LANGMUIR_DESCENT;
        costs[lane] = LANGMUIR_PACE * run + dearer(LANGMUIR_ASCENT * climb, downhill * climb);
    }
}

VECTORISED static void langmuir_bound(int count, const double *runs, const double *climbs,
                                      double *restrict bounds) {
    for (int i = 0; i < count; i++) {
        bounds[i] = LANGMUIR_PACE * runs[i] +
                    dearer(LANGMUIR_ASCENT * climbs[i], LANGMUIR_DESCENT * climbs[i]);
    }
}

VECTORISED static void height_price(double run, const double *from, const double *to,
                                    const HeightToll *toll, double *restrict costs) {
    FOR_EACH_LANE {
        double above_lowest = (from[lane] + to[lane]) / 2 - toll->lowest;
        costs[lane] = run * (1 + toll->per_metre * above_lowest);
    }
}

static void height_bound(int count, const double *runs, const double *climbs,
                         double *restrict bounds) {
    (void)climbs;
    memcpy(bounds, runs, count * sizeof *bounds);
}

const CostModel cost_models[COST_COUNT] = {
    [COST_DISTANCE] = {distance_price, distance_bound},
    [COST_TOBLER] = {tobler_price, tobler_bound},
    [COST_LANGMUIR] = {langmuir_price, langmuir_bound},
    [COST_HEIGHT] = {height_price, height_bound},
};

const char *const cost_names[COST_COUNT + 1] = {
    [COST_DISTANCE] = "distance",
    [COST_TOBLER] = "tobler",
    [COST_LANGMUIR] = "langmuir",
    [COST_HEIGHT] = "height",
};
