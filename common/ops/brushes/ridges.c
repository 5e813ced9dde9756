#include "common/ops/brushes/ridges.h"

#include "common/base/angle.h"
#include "common/base/numeric.h"
#include "common/base/points.h"
#include "common/base/vector.h"

#include <math.h>

// How steeply the ground falls away to each side of a ridge.
#define FLANK 2.3f

enum {
    FINEST_SPUR = 2 // a main ridge is of order 0, and its spurs of order 1
};

typedef struct {
    Point from;
    double heading; // degrees
    double length;
    double fall; // of its crest, for each unit of length
    int order;
} Ridge;

static double between(uint64_t *random, double low, double high) {
    return low + (high - low) * random_fraction(random);
}

static void add_piece(Ridges *ridges, Point from, Point to) {
    double east = to.x - from.x;
    double south = to.y - from.y;
    if (ridges->count < MAX_RIDGE_PIECES) {
        ridges->pieces[ridges->count++] = (RidgePiece){
            .x = (float)from.x,
            .y = (float)from.y,
            .z = (float)from.z,
            .span_x = (float)east,
            .span_y = (float)south,
            .span_z = (float)(to.z - from.z),
            .per_length_squared = (float)(1 / (east * east + south * south)),
        };
    }
}

static void grow_ridge(Ridges *ridges, Ridge ridge, uint64_t *random) {
    static const int pieces_by_order[] = {6, 3, 1};
    int pieces = pieces_by_order[ridge.order];
    double step = ridge.length / pieces;
    Point from = ridge.from;
    for (int i = 0; i < pieces && from.z > 0; i++) {
        double heading = ridge.heading + between(random, -28, 28);
        // Uneven falls give the crest shoulders and lesser tops.
        double unevenness = i == 0 ? between(random, 1, 1.3) : between(random, 0.1, 1.8);
        Point to = {from.x + step * sine_of_degrees(heading),
                    from.y - step * cosine_of_degrees(heading),
                    from.z - step * ridge.fall * unevenness};
        add_piece(ridges, from, to);
        for (int side = -1; side <= 1 && ridge.order < FINEST_SPUR; side += 2) {
            Ridge spur = {.from = to, .order = ridge.order + 1};
            spur.heading = heading + side * between(random, 40, 75);
            spur.length = ridge.length * between(random, 0.25, 0.45);
            spur.fall = ridge.fall + (FLANK - ridge.fall) * between(random, 0.1, 0.4);
            if (random_fraction(random) < 0.75) {
                grow_ridge(ridges, spur, random);
            }
        }
        from = to;
    }
}

void ridges_grow(Ridges *ridges, uint64_t seed) {
    uint64_t random = seed;
    int count = 4 + (int)(random_next(&random) % 2);
    double first = between(&random, 0, 360);
    ridges->count = 0;
    for (int i = 0; i < count; i++) {
        Ridge ridge = {.from = {0, 0, 1}};
        ridge.heading = first + 360 * (i + between(&random, -0.2, 0.2)) / count;
        ridge.length = between(&random, 0.65, 0.9);
        ridge.fall = 0.85 / ridge.length;
        grow_ridge(ridges, ridge, &random);
    }
}

VECTORISED static void drape(const Ridges *ridges, const float *x, const float *y, int count,
                             float *restrict heights) {
    for (int i = 0; i < count; i++) {
        heights[i] = -1;
    }
    for (int p = 0; p < ridges->count; p++) {
        RidgePiece piece = ridges->pieces[p];
        for (int i = 0; i < count; i++) {
            float east = x[i] - piece.x;
            float south = y[i] - piece.y;
            float along = (east * piece.span_x + south * piece.span_y) * piece.per_length_squared;
            along = along > 0 ? along : 0;
            along = along < 1 ? along : 1;
            east -= along * piece.span_x;
            south -= along * piece.span_y;
            float height =
                piece.z + along * piece.span_z - FLANK * sqrtf(east * east + south * south);
            heights[i] = height > heights[i] ? height : heights[i];
        }
    }
}

// Clang gives a VECTORISED function no name that another file could call.
void ridges_drape(const Ridges *ridges, const float *x, const float *y, int count, float *heights) {
    drape(ridges, x, y, count, heights);
}
