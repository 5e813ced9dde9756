#include "common/layout/highway.h"

#include "common/layout/plane.h"
#include "common/layout/works.h"
#include "common/road/design.h"
#include "common/route/route.h"

#define WIDTH 5.0      // metres
#define MAX_GRADE 18.0 // percent

// A search that finds no way looks at every sample, which must not take long.
#define MAX_SAMPLES (INT64_C(2049) * 2049)

static bool is_clear(Site *site, const Area *area, Points path) {
    for (int i = 1; i < path.count; i++) {
        Claim piece = claim_of_road(path.items[i - 1], path.items[i], WIDTH);
        piece.stature = STATURE_JUNCTION;
        if (area_depth(area, piece.x, piece.y) < 0 || !site_allows(site, &piece, 0)) {
            return false;
        }
    }
    return true;
}

static void build_along(Site *site, const Area *area, Points line) {
    RoadBrief brief;
    params_reset(road_brief_params, &brief);
    brief.along = line;
    brief.width = WIDTH;
    Op op;
    if (!road_design(site->terrain, &brief, &op, &(Error){0})) {
        return;
    }
    if (is_clear(site, area, ((Road *)op.args)->path)) {
        works_apply(site, op.type, op.args);
    }
    op_free(&op);
}

void highway_build(Site *site, const Area *area, Point from, Point to) {
    if (grid_larger_cell(site->grid) > 2 * WIDTH ||
        rect_area(grid_area(site->grid)) > MAX_SAMPLES) {
        return;
    }
    RouteQuery query = {
        .from = {from.x, from.y},
        .to = {to.x, to.y},
        .travel = {.cost = COST_TOBLER,
                   .neighbours = 16,
                   .max_grade = MAX_GRADE,
                   .water_factor = NAN},
    };
    Route route = {0};
    if (route_plan(site->terrain, &query, &route, site->progress, &(Error){0})) {
        build_along(site, area, route.path);
        route_free(&route);
    }
}
