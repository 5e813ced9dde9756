// How long a loop has really been waiting for something. While the computer was held up nobody
// could answer, so that time counts against nobody.
#pragma once

#include "common/base/numeric.h"

#define VIGIL_LONGEST_TURN 0.1 // seconds that one turn of the loop can count for

// It starts as (Vigil){.last = now}.
typedef struct {
    double last; // on the caller's clock
    double seconds;
} Vigil;

// Call it at each turn. Returns the seconds waited so far.
static inline double vigil_keep(Vigil *vigil, double now) {
    vigil->seconds += clamp(now - vigil->last, 0, VIGIL_LONGEST_TURN);
    vigil->last = now;
    return vigil->seconds;
}
