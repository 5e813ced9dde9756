#include "common/road/line.h"

#include "common/base/memory.h"
#include "common/base/numeric.h"

#include <math.h>

enum {
    SPLINE_STEPS = 64, // from one knot to the next
    EASING_PASSES = 3,
};

static double distance(Point from, Point to) {
    return hypot(to.x - from.x, to.y - from.y);
}

// `share` may lie outside 0 to 1.
static Point between(Point from, Point to, double share) {
    return (Point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y), 0};
}

static void append(Points *line, Point point) {
    points_add(line, (Point){point.x, point.y, 0});
}

double line_length(const Points *line) {
    double length = 0;
    for (int i = 1; i < line->count; i++) {
        length += distance(line->items[i - 1], line->items[i]);
    }
    return length;
}

Points line_copy(const Points *line) {
    return (Points){memory_copy(line->items, line->count * sizeof(Point)), line->count};
}

Points line_distinct(const Points *line) {
    Points distinct = {0};
    for (int i = 0; i < line->count; i++) {
        if (i == 0 || distance(distinct.items[distinct.count - 1], line->items[i]) > 1e-6) {
            append(&distinct, line->items[i]);
        }
    }
    return distinct;
}

Points line_respaced(const Points *line, int count) {
    double spacing = line_length(line) / (count - 1);
    Points spaced = {0};
    double passed = 0;
    for (int i = 1; i < line->count; i++) {
        Point from = line->items[i - 1];
        double length = distance(from, line->items[i]);
        while (spaced.count < count - 1 && spaced.count * spacing < passed + length) {
            double share = (spaced.count * spacing - passed) / length;
            append(&spaced, between(from, line->items[i], share));
        }
        passed += length;
    }
    append(&spaced, line->items[line->count - 1]);
    return spaced;
}

Points line_subdivided(const Points *line, double spacing) {
    Points divided = {0};
    for (int i = 1; i < line->count; i++) {
        int parts = (int)ceil(distance(line->items[i - 1], line->items[i]) / spacing);
        for (int part = 0; part < parts; part++) {
            append(&divided, between(line->items[i - 1], line->items[i], (double)part / parts));
        }
    }
    append(&divided, line->items[line->count - 1]);
    return divided;
}

// Beyond an end, the line goes straight on.
static Point knot_at(const Points *knots, int index) {
    if (index < 0) {
        return between(knots->items[1], knots->items[0], 2);
    }
    if (index == knots->count) {
        return between(knots->items[index - 2], knots->items[index - 1], 2);
    }
    return knots->items[index];
}

static Point at_time(Point from, Point to, double start, double end, double time) {
    return between(from, to, (time - start) / (end - start));
}

// The pyramid of Barry and Goldman, for a time between those of the middle knots.
static Point spline_point(const Point knots[4], const double times[4], double time) {
    Point lines[3];
    for (int i = 0; i < 3; i++) {
        lines[i] = at_time(knots[i], knots[i + 1], times[i], times[i + 1], time);
    }
    Point early = at_time(lines[0], lines[1], times[0], times[2], time);
    Point late = at_time(lines[1], lines[2], times[1], times[3], time);
    return at_time(early, late, times[1], times[2], time);
}

Points line_spline(const Points *knots) {
    Points curve = {0};
    for (int span = 0; span + 1 < knots->count; span++) {
        Point near[4];
        double times[4];
        for (int i = 0; i < 4; i++) {
            near[i] = knot_at(knots, span - 1 + i);
            times[i] = i == 0 ? 0 : times[i - 1] + sqrt(distance(near[i - 1], near[i]));
        }
        for (int step = 0; step < SPLINE_STEPS; step++) {
            double time = times[1] + (times[2] - times[1]) * step / SPLINE_STEPS;
            append(&curve, spline_point(near, times, time));
        }
    }
    append(&curve, knots->items[knots->count - 1]);
    return curve;
}

void line_ease(Points *line) {
    for (int pass = 0; pass < EASING_PASSES; pass++) {
        Point before = line->items[0];
        for (int i = 1; i + 1 < line->count; i++) {
            Point here = line->items[i];
            line->items[i] = between(here, between(before, line->items[i + 1], 0.5), 0.5);
            before = here;
        }
    }
}
