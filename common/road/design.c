#include "common/road/design.h"

#include "common/base/memory.h"
#include "common/ops/road/road.h"
#include "common/road/line.h"
#include "common/road/profile.h"
#include "common/road/setting_out.h"
#include "common/terrain/material.h"

enum {
    MAX_KNOTS = 1000,
    MAX_ROUTE_POINTS = 100000,
};

#define USUAL_WIDTH 6.0 // metres: two lanes
#define FREEBOARD 1.0   // metres that a causeway stands above the water

static const char *const kind_names[] = {"road", "river", NULL};

const Param road_brief_params[] = {
    {PARAM(RoadBrief, through, PARAM_POINTS), .unit = "m", .min = -MAX_COORDINATE,
     .max = MAX_COORDINATE, .most = MAX_KNOTS, .help = "Points for it to curve through, in order"},
    {PARAM(RoadBrief, along, PARAM_POINTS), .unit = "m", .min = -MAX_COORDINATE,
     .max = MAX_COORDINATE, .most = MAX_ROUTE_POINTS,
     .help = "Or else the points of a route for it to follow"},
    {PARAM(RoadBrief, kind, PARAM_CHOICE), .choices = kind_names, .fallback = WAY_ROAD,
     .help = "A road cuts and fills; a river only cuts, and never runs uphill"},
    {PARAM(RoadBrief, width, PARAM_NUMBER), .unit = "m", .min = GRID_MIN_CELL,
     .max = ROAD_MAX_WIDTH, .fallback = NAN, .help = "Of the bed; by default, to suit the cells"},
    {PARAM(RoadBrief, shoulder, PARAM_NUMBER), .unit = "m", .min = 0, .max = ROAD_MAX_WIDTH,
     .fallback = NAN, .help = "The bank to each side; by default, the width"},
    {PARAM(RoadBrief, depth, PARAM_NUMBER), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "Of the bed's middle; by default, a sixth of a river's width"},
    {PARAM(RoadBrief, smoothing, PARAM_NUMBER), .unit = "m", .min = 0, .max = MAX_COORDINATE,
     .fallback = NAN, .help = "Evens out bumps shorter than this; by default, ten widths"},
    {PARAM(RoadBrief, max_grade, PARAM_NUMBER), .unit = "%", .min = 0, .max = 1e6, .fallback = NAN,
     .help = "Steepest slope that a road may have"},
    {PARAM(RoadBrief, material, PARAM_CHOICE), .choices = material_names, .fallback = -1,
     .help = "Covers the bed; by default, gravel for a road and mud for a river"},
    {0},
};

static double given_or(double given, double otherwise) {
    return isnan(given) ? otherwise : given;
}

static RoadBrief with_defaults(RoadBrief brief, const Grid *grid) {
    bool is_river = brief.kind == WAY_RIVER;
    double cell = grid_larger_cell(grid);
    brief.width = given_or(brief.width, clamp(USUAL_WIDTH, 2 * cell, 12 * cell));
    brief.shoulder = given_or(brief.shoulder, brief.width);
    brief.depth = given_or(brief.depth, is_river ? brief.width / 6 : 0);
    brief.smoothing = given_or(brief.smoothing, 10 * brief.width);
    if (brief.material < 0) {
        brief.material = is_river ? MATERIAL_MUD : MATERIAL_GRAVEL;
    }
    return brief;
}

static bool check_brief(const RoadBrief *brief, Error *error) {
    if ((brief->through.count == 0) == (brief->along.count == 0)) {
        return fail(error, ERROR_INVALID, "give points either to go 'through' or to go 'along'");
    }
    return brief->kind == WAY_ROAD || isnan(brief->max_grade) ||
           fail(error, ERROR_INVALID, "'max_grade' is for roads: a river falls as the ground does");
}

// Close enough for a smooth bend, but not so close that there are too many.
static double spacing_for(const RoadBrief *brief, const Grid *grid, double length) {
    return fmax(fmax(grid_larger_cell(grid), brief->width / 4), 2 * length / ROAD_MAX_POINTS);
}

static Points centre_line(const RoadBrief *brief, const Grid *grid, const Points *given) {
    Points curve = brief->through.count > 0 ? line_spline(given) : line_copy(given);
    double length = line_length(&curve);
    Points line = line_respaced(&curve, (int)ceil(length / spacing_for(brief, grid, length)) + 2);
    if (brief->along.count > 0) {
        line_ease(&line);
    }
    free(curve.items);
    return line;
}

static void lift_above_water(Points *line, const Terrain *terrain, double width) {
    int32_t water = terrain_setting(terrain, SETTING_WATER);
    if (water == SAMPLE_VOID) {
        return;
    }
    double least = grid_metres(terrain_grid(terrain), water) + fmin(FREEBOARD, width / 6);
    for (int i = 0; i < line->count; i++) {
        line->items[i].z = fmax(line->items[i].z, least);
    }
}

// Smoothing may lift it out of a hollow, where it could not cut; the lower of the two still falls.
static void grade_river(Points *line, double smoothing) {
    profile_drain(line);
    Points smoothed = line_copy(line);
    profile_smooth(&smoothed, smoothing);
    for (int i = 0; i < line->count; i++) {
        line->items[i].z = fmin(line->items[i].z, smoothed.items[i].z);
    }
    free(smoothed.items);
}

static bool grade_road(Points *line, const Terrain *terrain, const RoadBrief *brief, Error *error) {
    lift_above_water(line, terrain, brief->width);
    double overall = profile_overall_slope(line);
    if (100 * overall > brief->max_grade) {
        return fail(error, ERROR_NO_ROUTE,
                    "its ends are %.4g m apart in height over %.4g m, which takes a grade of "
                    "%.3g%%: make it longer, or allow more than %g%%",
                    overall * line_length(line), line_length(line), 100 * overall,
                    brief->max_grade);
    }
    if (!isnan(brief->max_grade)) {
        profile_limit_slope(line, fmax(overall, brief->max_grade / 100 - SETTING_OUT_SLACK));
    }
    profile_smooth(line, brief->smoothing);
    return true;
}

// A centre line with its heights.
typedef struct {
    Points line;
    double stray; // the farthest that it lies above or below the ground. Metres.
} Alignment;

static bool grade(Alignment *alignment, const Terrain *terrain, const RoadBrief *brief,
                  Error *error) {
    Points *line = &alignment->line;
    if (!set_out_on_ground(line, terrain, error)) {
        return false;
    }
    Points ground = line_copy(line);
    bool is_graded = true;
    if (brief->kind == WAY_RIVER) {
        grade_river(line, brief->smoothing);
    } else {
        is_graded = grade_road(line, terrain, brief, error);
    }
    set_out_round_heights(line, terrain_grid(terrain));
    for (int i = 0; i < line->count; i++) {
        alignment->stray = fmax(alignment->stray, fabs(line->items[i].z - ground.items[i].z));
    }
    free(ground.items);
    return is_graded;
}

static bool may_keep_corners(const RoadBrief *brief, const Points *given) {
    return brief->along.count > 0 && !isnan(brief->max_grade) &&
           given->count <= ROAD_MAX_POINTS / 2;
}

// Easing shortens a route. One that climbs by switchbacks may then miss its grade limit, or meet it
// only on a great embankment; if so it keeps every corner.
static bool design_path(Points *path, const Terrain *terrain, const RoadBrief *brief,
                        const Points *given, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    Alignment eased = {.line = centre_line(brief, grid, given)};
    bool is_eased = grade(&eased, terrain, brief, error);
    *path = eased.line;
    if (!may_keep_corners(brief, given) || (!is_eased && error->code != ERROR_NO_ROUTE)) {
        return is_eased;
    }
    Alignment cornered = {.line =
                              line_subdivided(given, spacing_for(brief, grid, line_length(given)))};
    bool is_better = grade(&cornered, terrain, brief, error) &&
                     (!is_eased || cornered.stray + brief->width / 4 < eased.stray);
    free(is_better ? eased.line.items : cornered.line.items);
    *path = is_better ? cornered.line : eased.line;
    return is_better || is_eased;
}

bool road_design(const Terrain *terrain, const RoadBrief *asked, Op *op, Error *error) {
    RoadBrief brief = with_defaults(*asked, terrain_grid(terrain));
    const Points *points = brief.through.count > 0 ? &brief.through : &brief.along;
    if (!check_brief(&brief, error) || !set_out_check_points(points, terrain, error)) {
        return false;
    }
    *op = op_new(&op_road);
    Road *road = op->args;
    *road = (Road){.width = brief.width,
                   .shoulder = brief.shoulder,
                   .depth = brief.depth,
                   .cut_only = brief.kind == WAY_RIVER,
                   .material = brief.material};
    Points given = line_distinct(points);
    bool is_designed = set_out_check_length(&given, terrain_grid(terrain), error) &&
                       design_path(&road->path, terrain, &brief, &given, error) &&
                       op_check(op, terrain_grid(terrain), error);
    free(given.items);
    if (!is_designed) {
        op_free(op);
    }
    return is_designed;
}
