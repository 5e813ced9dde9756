#include "common/road/profile.h"

#include "common/base/memory.h"
#include "common/base/numeric.h"
#include "common/road/line.h"

#include <math.h>
#include <stdbool.h>

// From the point before.
static double run_to(const Points *line, int index) {
    const Point *point = &line->items[index];
    return hypot(point->x - point[-1].x, point->y - point[-1].y);
}

// How far along the line each point lies.
static double *chainages_of(const Points *line) {
    double *chainages = memory_new(line->count, sizeof *chainages);
    for (int i = 1; i < line->count; i++) {
        chainages[i] = chainages[i - 1] + run_to(line, i);
    }
    return chainages;
}

double profile_overall_slope(const Points *line) {
    return fabs(line->items[line->count - 1].z - line->items[0].z) / line_length(line);
}

double profile_steepest_slope(const Points *line) {
    double steepest = 0;
    for (int i = 1; i < line->count; i++) {
        steepest = fmax(steepest, fabs(line->items[i].z - line->items[i - 1].z) / run_to(line, i));
    }
    return steepest;
}

// With `side` 1, the highest profile within the limit that needs no fill. With -1, the lowest that
// needs no cut.
static double *envelope_of(const Points *line, double limit, double side) {
    double *heights = memory_new(line->count, sizeof *heights);
    heights[0] = side * line->items[0].z;
    for (int i = 1; i < line->count; i++) {
        heights[i] = fmin(side * line->items[i].z, heights[i - 1] + limit * run_to(line, i));
    }
    for (int i = line->count - 1; i > 0; i--) {
        heights[i - 1] = fmin(heights[i - 1], heights[i] + limit * run_to(line, i));
    }
    for (int i = 0; i < line->count; i++) {
        heights[i] *= side;
    }
    return heights;
}

// Means, minima and maxima of profiles within the limit are within it too.
void profile_limit_slope(Points *line, double limit) {
    double *all_cut = envelope_of(line, limit, 1);
    double *all_fill = envelope_of(line, limit, -1);
    double *chainages = chainages_of(line);
    int last = line->count - 1;
    double start = line->items[0].z;
    double end = line->items[last].z;
    for (int i = 1; i < last; i++) {
        double from_start = limit * chainages[i];
        double from_end = limit * (chainages[last] - chainages[i]);
        line->items[i].z =
            clamp((all_cut[i] + all_fill[i]) / 2, fmax(start - from_start, end - from_end),
                  fmin(start + from_start, end + from_end));
    }
    free(chainages);
    free(all_fill);
    free(all_cut);
}

// The area under a profile, from its start.
typedef struct {
    const Points *line;
    const double *chainages;
    double *areas; // up to each point
} Integral;

static double area_within(const Integral *integral, double chainage) {
    int low = 0;
    for (int high = integral->line->count - 1; high - low > 1;) {
        int middle = (low + high) / 2;
        if (integral->chainages[middle] <= chainage) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const Point *point = &integral->line->items[low];
    double into = chainage - integral->chainages[low];
    double slope = (point[1].z - point->z) / run_to(integral->line, low + 1);
    return integral->areas[low] + into * (point->z + slope * into / 2);
}

// Beyond an end, the profile is taken to go on as itself turned half round that end. A mean that
// is centred on the end then leaves it where it is.
static double area_to(const Integral *integral, double chainage) {
    int last = integral->line->count - 1;
    int end = chainage < 0 ? 0 : last;
    double beyond = chainage - integral->chainages[end];
    if (end == last && beyond <= 0) {
        return area_within(integral, chainage);
    }
    return area_within(integral, chainage - 2 * beyond) + 2 * beyond * integral->line->items[end].z;
}

static void take_running_mean(Points *line, const double *chainages, double window) {
    Points before = line_copy(line);
    Integral integral = {&before, chainages, memory_new(line->count, sizeof(double))};
    for (int i = 1; i < line->count; i++) {
        double mean = (line->items[i - 1].z + line->items[i].z) / 2;
        integral.areas[i] = integral.areas[i - 1] + mean * run_to(line, i);
    }
    for (int i = 1; i + 1 < line->count; i++) {
        double ahead = area_to(&integral, chainages[i] + window / 2);
        line->items[i].z = (ahead - area_to(&integral, chainages[i] - window / 2)) / window;
    }
    free(integral.areas);
    free(before.items);
}

// One mean leaves kinks in the grade; a second rounds them.
void profile_smooth(Points *line, double length) {
    double *chainages = chainages_of(line);
    double whole = chainages[line->count - 1];
    for (int pass = 0; pass < 2 && length > 1e-6 * whole; pass++) {
        take_running_mean(line, chainages, fmin(length / 2, 2 * whole));
    }
    free(chainages);
}

void profile_drain(Points *line) {
    int last = line->count - 1;
    bool flows_forward = line->items[0].z >= line->items[last].z;
    double lowest = INFINITY;
    for (int i = 0; i <= last; i++) {
        Point *point = &line->items[flows_forward ? i : last - i];
        point->z = lowest = fmin(lowest, point->z);
    }
}
