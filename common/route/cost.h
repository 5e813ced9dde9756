// What it costs to cross the ground. A new model is two functions and one row in cost.c.
#pragma once

typedef enum {
    COST_DISTANCE,
    COST_TOBLER,
    COST_LANGMUIR,
    COST_HEIGHT,
    COST_COUNT,
} CostKind;

// What COST_HEIGHT needs to know of the world and the traveller.
typedef struct {
    double lowest;    // metres
    double per_metre; // the weight, over the world's range of heights
} HeightToll;

// How many pieces of ground are priced at once.
enum {
    LANES = 16
};

// A loop over `lane`, unrolled once it has been vectorised. Asked to, clang would unroll it first,
// and then vectorise less.
#if defined(__clang__)
#define FOR_EACH_LANE for (int lane = 0; lane < LANES; lane++)
#else
#define FOR_EACH_LANE _Pragma("GCC unroll 4") for (int lane = 0; lane < LANES; lane++)
#endif

// Both functions work on arrays, so that they vectorise. Lengths and heights are in metres.
typedef struct {
    // Of LANES straight pieces of one level length, by the heights of their ends. A cost may
    // overflow to infinity, and then cannot be paid; that of a NAN height is NAN or infinity.
    void (*price)(double run, const double *from, const double *to, const HeightToll *toll,
                  double *restrict costs);
    // Never more than any way that goes that far on the level and gains that much height. It obeys
    // the triangle inequality, and never falls as the run grows.
    void (*bound)(int count, const double *runs, const double *climbs, double *restrict bounds);
} CostModel;

extern const CostModel cost_models[COST_COUNT];

// Ends with NULL.
extern const char *const cost_names[COST_COUNT + 1];
