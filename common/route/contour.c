#include "common/route/contour.h"

#include "common/base/memory.h"

// How near to a sample a ring may pass, in cells.
#define CLEARANCE 0.02

// Between a sample that is inside, and its neighbour at (dx, dy) that is not.
typedef struct {
    int x, y, dx, dy;
} Border;

// Of a sample: what is known of the rings that pass beside it.
typedef struct {
    unsigned west_polygon : 31; // counted from 1; 0 until it is traced
    unsigned is_east_traced : 1;
} Traces;

typedef struct {
    const Field *field;
    Rect area; // in the field's samples
    double limit;
    double spacing_x, spacing_y; // metres
    Traces *traces;
    Zones polygons;
} Tracer;

static double value_at(const Tracer *tracer, int x, int y) {
    return rect_holds(tracer->area, x, y) ? field_at(tracer->field, x, y) : NAN;
}

static bool is_inside(const Tracer *tracer, int x, int y) {
    return value_at(tracer, x, y) <= tracer->limit;
}

// Where the values pass the limit; half way to a sample that has none.
static Point crossing_of(const Tracer *tracer, Border border) {
    double inner = value_at(tracer, border.x, border.y);
    double outer = value_at(tracer, border.x + border.dx, border.y + border.dy);
    double share = isnan(outer) ? 0.5 : (tracer->limit - inner) / (outer - inner);
    share = clamp(share, CLEARANCE, 1 - CLEARANCE);
    return (Point){(border.x + share * border.dx) * tracer->spacing_x,
                   (border.y + share * border.dy) * tracer->spacing_y, 0};
}

// With the inside on the left. Samples that meet only at a corner are apart.
static Border border_after(const Tracer *tracer, Border border) {
    int ahead_x = border.dy;
    int ahead_y = -border.dx;
    Border ahead = {border.x + ahead_x, border.y + ahead_y, border.dx, border.dy};
    if (!is_inside(tracer, ahead.x, ahead.y)) {
        return (Border){border.x, border.y, ahead_x, ahead_y};
    }
    Border beyond = {ahead.x + border.dx, ahead.y + border.dy, -ahead_x, -ahead_y};
    return is_inside(tracer, beyond.x, beyond.y) ? beyond : ahead;
}

static void trace_ring(Tracer *tracer, Border first, unsigned polygon) {
    Points ring = {0};
    Border border = first;
    do {
        Traces *traces = &tracer->traces[rect_index(tracer->area, border.x, border.y)];
        traces->west_polygon = border.dx < 0 ? polygon : traces->west_polygon;
        traces->is_east_traced |= border.dx > 0;
        points_add(&ring, crossing_of(tracer, border));
        border = border_after(tracer, border);
    } while (border.x != first.x || border.y != first.y || border.dx != first.dx);
    Zone *zone = &tracer->polygons.items[polygon - 1];
    zone->rings = memory_grow(zone->rings, zone->ring_count, sizeof *zone->rings);
    zone->rings[zone->ring_count++] = ring;
}

// Going east along a row, an outline is first met on the way in, and a hole on the way out.
static void trace_run(Tracer *tracer, int first_x, int last_x, int y) {
    const Traces *first = &tracer->traces[rect_index(tracer->area, first_x, y)];
    Zones *polygons = &tracer->polygons;
    if (first->west_polygon == 0) {
        polygons->items = memory_grow(polygons->items, polygons->count, sizeof *polygons->items);
        polygons->items[polygons->count++] = (Zone){.factor = 1};
        trace_ring(tracer, (Border){first_x, y, -1, 0}, polygons->count);
    }
    if (!tracer->traces[rect_index(tracer->area, last_x, y)].is_east_traced) {
        trace_ring(tracer, (Border){last_x, y, 1, 0}, first->west_polygon);
    }
}

Zones contour_trace(const Field *field, const Grid *grid, Rect within, double limit) {
    Rect area = rect_intersection(field->area, samples_at_level(within, field->level));
    Tracer tracer = {
        .field = field,
        .area = area,
        .limit = limit,
        .spacing_x = ldexp(grid->cell_x, field->level),
        .spacing_y = ldexp(grid->cell_y, field->level),
        .traces = memory_new(rect_area(area), sizeof(Traces)),
        .polygons.items = memory_grow(NULL, 0, sizeof(Zone)),
    };
    for (int y = area.y0; y < area.y1; y++) {
        for (int x = area.x0; x < area.x1; x++) {
            int first_x = x;
            while (is_inside(&tracer, x, y)) {
                x++;
            }
            if (x > first_x) {
                trace_run(&tracer, first_x, x - 1, y);
            }
        }
    }
    free(tracer.traces);
    return tracer.polygons;
}
