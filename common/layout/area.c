#include "common/layout/area.h"

#include "common/base/angle.h"
#include "common/layout/plane.h"
#include "common/ops/parts/segment.h"

#include <math.h>

#define MAX_SPOTS 1e8

enum {
    BLOCK = 16 // spots a side; a block that lies clear of the outline needs only one depth
};

static bool is_disc(const Area *area) {
    return !isnan(area->at[0]);
}

static bool is_box(const Area *area) {
    return !isnan(area->box[0]);
}

bool area_check(const Area *area, Error *error) {
    if (is_disc(area) + is_box(area) + (area->polygon.count > 0) + (area->line.count > 0) > 1) {
        return fail(error, ERROR_INVALID, "give only one of 'at', 'box', 'polygon' and 'line'");
    }
    if (is_disc(area) == (bool)isnan(area->radius)) {
        return fail(error, ERROR_INVALID, "a disc needs both 'at' and 'radius'");
    }
    if (area->polygon.count > 0 && area->polygon.count < 3) {
        return fail(error, ERROR_INVALID, "'polygon' needs at least 3 corners");
    }
    return area->width == 0 || area->line.count > 0 ||
           fail(error, ERROR_INVALID, "'width' is that of a 'line'; give one");
}

static Box box_round(const Point *points, int count, double margin) {
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        box = (Box){fmin(box.x0, points[i].x - margin), fmin(box.y0, points[i].y - margin),
                    fmax(box.x1, points[i].x + margin), fmax(box.y1, points[i].y + margin)};
    }
    return box;
}

static Box whole_box(const Area *area) {
    if (is_disc(area)) {
        return box_round(&(Point){area->at[0], area->at[1], 0}, 1, area->radius);
    }
    if (is_box(area)) {
        const double *box = area->box;
        return box_round((Point[]){{box[0], box[1], 0}, {box[2], box[3], 0}}, 2, 0);
    }
    Points points = area->line.count > 0 ? area->line : area->polygon;
    return points.count > 0 ? box_round(points.items, points.count, area->width / 2)
                            : (Box){-INFINITY, -INFINITY, INFINITY, INFINITY};
}

Box area_box(const Area *area, const Grid *grid) {
    Box box = whole_box(area);
    return (Box){fmax(box.x0, 0), fmax(box.y0, 0), fmin(box.x1, (grid->width - 1) * grid->cell_x),
                 fmin(box.y1, (grid->height - 1) * grid->cell_y)};
}

static double distance_to(Points points, bool is_closed, double x, double y) {
    double least = INFINITY;
    for (int i = 0; i < points.count; i++) {
        int next = is_closed ? (i + 1) % points.count : int_min(i + 1, points.count - 1);
        Segment side = segment_between(points.items[i], points.items[next]);
        least = fmin(least, segment_nearest(&side, x, y).distance);
    }
    return least;
}

static bool encloses(Points polygon, double x, double y) {
    bool is_inside = false;
    for (int i = 0; i < polygon.count; i++) {
        Point a = polygon.items[i];
        Point b = polygon.items[(i + 1) % polygon.count];
        is_inside ^= (a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}

double area_depth(const Area *area, double x, double y) {
    if (is_disc(area)) {
        return area->radius -
               distance_between((Point){area->at[0], area->at[1], 0}, (Point){x, y, 0});
    }
    if (area->polygon.count > 0) {
        return distance_to(area->polygon, true, x, y) * (encloses(area->polygon, x, y) ? 1 : -1);
    }
    if (area->line.count > 0) {
        return area->width / 2 - distance_to(area->line, false, x, y);
    }
    Box box = whole_box(area);
    return fmin(fmin(x - box.x0, box.x1 - x), fmin(y - box.y0, box.y1 - y));
}

double area_thickness(const Area *area, const Grid *grid) {
    Box box = area_box(area, grid);
    return area->line.count > 0 ? area->width / 2
                                : fmax(fmin(box.x1 - box.x0, box.y1 - box.y0) / 2, 0);
}

typedef struct {
    const Area *area;
    Lattice lattice;
    Box box;
    Point along; // one step of a row
    SpotVisitor *visit;
    void *context;
} Scan;

// The lattice is centred on the box.
static Point spot_at(const Scan *scan, double column, double row) {
    Box box = scan->box;
    return (Point){.x = (box.x0 + box.x1) / 2 + column * scan->along.x - row * scan->along.y,
                   .y = (box.y0 + box.y1) / 2 + column * scan->along.y + row * scan->along.x};
}

static bool scan_block(const Scan *scan, int first_column, int first_row) {
    const Lattice *lattice = &scan->lattice;
    Point middle = spot_at(scan, first_column + BLOCK / 2.0, first_row + BLOCK / 2.0);
    double reach = BLOCK * lattice->pitch;
    double depth = area_depth(scan->area, middle.x, middle.y);
    if (depth + reach < lattice->shallowest || depth - reach > lattice->deepest) {
        return true;
    }
    bool is_deep = isinf(lattice->deepest) && depth - reach > lattice->enough;
    for (int i = 0; i < BLOCK * BLOCK; i++) {
        int column = first_column + i % BLOCK;
        int row = first_row + i / BLOCK;
        uint64_t random = mix64(mix64(lattice->seed + (uint64_t)row) + (uint64_t)column);
        double along = column + lattice->jitter * (random_fraction(&random) - 0.5);
        double across = row + lattice->jitter * (random_fraction(&random) - 0.5);
        Point spot = spot_at(scan, along, across);
        Box box = scan->box;
        if (spot.x < box.x0 || spot.x > box.x1 || spot.y < box.y0 || spot.y > box.y1) {
            continue;
        }
        depth = is_deep ? lattice->enough : area_depth(scan->area, spot.x, spot.y);
        if (depth >= lattice->shallowest && depth <= lattice->deepest &&
            !scan->visit(scan->context, spot.x, spot.y, depth, &random)) {
            return false;
        }
    }
    return true;
}

bool area_scan(const Area *area, const Grid *grid, Lattice lattice, SpotVisitor *visit,
               void *context, Progress *progress, Error *error) {
    double east = sine_of_degrees(lattice.heading);
    double south = -cosine_of_degrees(lattice.heading);
    Box box = area_box(area, grid);
    Scan scan = {area,  lattice, box, {east * lattice.pitch, south * lattice.pitch, 0},
                 visit, context};
    double wide = (box.x1 - box.x0) / lattice.pitch;
    double high = (box.y1 - box.y0) / lattice.pitch;
    if (wide < 0 || high < 0) {
        return true;
    }
    double columns = wide * fabs(east) + high * fabs(south) + 2;
    double rows = wide * fabs(south) + high * fabs(east) + 2;
    if ((columns + BLOCK) * (rows + BLOCK) > MAX_SPOTS) {
        return fail(error, ERROR_TOO_LARGE, "the area is too large; cover a part at a time");
    }
    for (int row = -(int)(rows / 2); row <= rows / 2; row += BLOCK) {
        for (int column = -(int)(columns / 2); column <= columns / 2; column += BLOCK) {
            if (!progress_check(progress, error)) {
                return false;
            }
            if (!scan_block(&scan, column, row)) {
                return true;
            }
        }
    }
    return true;
}

Point line_point(Points line, double distance) {
    for (int i = 1; i < line.count; i++) {
        Point from = line.items[i - 1];
        Point to = line.items[i];
        double length = distance_between(from, to);
        if (distance < length) {
            double share = distance / length;
            return (Point){.x = from.x + (to.x - from.x) * share,
                           .y = from.y + (to.y - from.y) * share};
        }
        distance -= length;
    }
    return line.items[line.count - 1];
}
