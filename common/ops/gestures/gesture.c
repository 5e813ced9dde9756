#include "common/ops/gestures/gesture.h"

#include <math.h>

#define MAX_GESTURE_SAMPLES (INT64_C(4097) * 4097)
// From end to end, counting what lies off the world.
#define MAX_GESTURE_CELLS 1e6

bool gesture_check_size(const Capsule *gesture, Rect area, const Grid *grid, Error *error) {
    double length = capsule_run(gesture) + 2 * gesture->radius;
    if (rect_area(area) > MAX_GESTURE_SAMPLES ||
        length > MAX_GESTURE_CELLS * grid_smaller_cell(grid)) {
        return fail(error, ERROR_INVALID,
                    "the gesture is too large: reduce 'radius' (%g m), or the way from 'from' to "
                    "'to' (%g m)",
                    gesture->radius, capsule_run(gesture));
    }
    return true;
}
