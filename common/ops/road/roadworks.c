#include "common/ops/road/roadworks.h"

#include "common/base/memory.h"
#include "common/ops/parts/brush.h"
#include "common/ops/parts/coat.h"
#include "common/ops/road/road.h"
#include "common/terrain/samples.h"

// What the samples of one tile have seen of the path.
typedef struct {
    Rect part;
    double distance[TILE_AREA], height[TILE_AREA]; // of the nearest point
    // A shoulder leads to a mean of all the pieces that reach it, in which the nearest counts most.
    // Going by the nearest alone would leave a cliff midway between the legs of a hairpin.
    double weight[TILE_AREA], weighted_height[TILE_AREA];
} Survey;

// 0 at the bed's edge, and 1 from the shoulder's end.
static inline double across_shoulder(double distance, double half_width, double shoulder) {
    return clamp((distance - half_width) / fmax(shoulder, 1e-9), 0, 1);
}

VECTORISED static void survey_row(Survey *survey, const Road *road, const Grid *grid, Segment piece,
                                  Rect row) {
    const double half_width = road->width / 2, shoulder = road->shoulder, cell = grid->cell_x;
    const double y = row.y0 * grid->cell_y;
    int first = (int)rect_index(survey->part, row.x0, row.y0);
    for (int i = first; i < first + rect_width(row); i++) {
        Nearest nearest = segment_nearest(&piece, (row.x0 + i - first) * cell, y);
        bool is_nearer = nearest.distance < survey->distance[i];
        survey->height[i] = is_nearer ? nearest.height : survey->height[i];
        survey->distance[i] = is_nearer ? nearest.distance : survey->distance[i];
        double across = across_shoulder(nearest.distance, half_width, shoulder);
        double closeness = (1 - across) / (across + 1e-9);
        survey->weight[i] += closeness * closeness;
        survey->weighted_height[i] += closeness * closeness * nearest.height;
    }
}

typedef struct {
    Segment piece;
    Rect area; // the samples that it may reach
} Stretch;

typedef struct {
    const Road *road;
    const Grid *grid;
    Stretch *stretches; // those that reach the present row of tiles
    int stretch_count;
    Survey survey;
} Works;

static void survey_begin(Survey *survey, Rect part) {
    survey->part = part;
    for (int i = 0; i < rect_area(part); i++) {
        survey->distance[i] = INFINITY;
        survey->height[i] = survey->weight[i] = survey->weighted_height[i] = 0;
    }
}

// False if the road is nowhere near.
static bool survey_tile(Works *works, Rect tile) {
    double reach = road_reach(works->road, works->grid);
    bool is_begun = false;
    for (int i = 0; i < works->stretch_count; i++) {
        const Stretch *stretch = &works->stretches[i];
        Rect near = rect_intersection(tile, stretch->area);
        if (rect_is_empty(near) || !segment_may_reach(&stretch->piece, reach, works->grid, near)) {
            continue;
        }
        if (!is_begun) {
            survey_begin(&works->survey, tile);
            is_begun = true;
        }
        for (int y = near.y0; y < near.y1; y++) {
            survey_row(&works->survey, works->road, works->grid, stretch->piece,
                       (Rect){near.x0, y, near.x1, y + 1});
        }
    }
    return is_begun;
}

// In steps.
static double change_at(const Works *works, int i, int32_t ground) {
    const Road *road = works->road;
    const Survey *survey = &works->survey;
    double steps_per_metre = grid_steps_per_metre(works->grid);
    double half_width = road->width / 2;
    if (survey->distance[i] <= half_width) {
        double aside = survey->distance[i] / half_width;
        double bed = survey->height[i] - road->depth * (1 - aside * aside);
        return round_even(bed * steps_per_metre) - ground;
    }
    if (survey->weight[i] == 0) {
        return 0;
    }
    double edge = survey->weighted_height[i] / survey->weight[i] * steps_per_metre;
    double across = across_shoulder(survey->distance[i], half_width, road->shoulder);
    return (edge - ground) * (1 - smooth_step(across));
}

static void grade_run(void *context, int x, int y, int count, int32_t *heights) {
    const Works *works = context;
    int first = (int)rect_index(works->survey.part, x, y);
    for (int i = 0; i < count; i++) {
        double change = change_at(works, first + i, heights[i]);
        heights[i] = height_moved(heights[i], works->road->cut_only ? fmin(change, 0) : change);
    }
}

static bool pave(const Works *works, Terrain *terrain, Error *error) {
    const Survey *survey = &works->survey;
    float weights[TILE_AREA];
    for (int i = 0; i < rect_area(survey->part); i++) {
        double inside = works->road->width / 2 - survey->distance[i];
        weights[i] = (float)clamp(0.5 + inside / road_paint_fade(works->grid), 0, 1);
    }
    Coat coat = {.material = (Material)works->road->material, .strength = 1};
    return coat_part(coat, weights, survey->part, terrain, error);
}

static void gather_stretches(Works *works, Rect band) {
    works->stretch_count = 0;
    for (int i = 0; i < road_piece_count(works->road); i++) {
        Rect area = rect_intersection(band, road_piece_area(works->road, i, works->grid));
        if (!rect_is_empty(area)) {
            works->stretches[works->stretch_count++] = (Stretch){road_piece(works->road, i), area};
        }
    }
}

// `band` lies within one row of tiles.
static bool build_band(Works *works, Rect band, Terrain *terrain, Error *error) {
    gather_stretches(works, band);
    Rect tiles = tiles_covering(band);
    for (int x = tiles.x0; x < tiles.x1; x++) {
        Rect part = rect_intersection(band, grid_tile_area(works->grid, x, tiles.y0));
        if (survey_tile(works, part) &&
            !(terrain_edit(terrain, LAYER_HEIGHT, part, grade_run, works, error) &&
              (works->road->material < 0 || pave(works, terrain, error)))) {
            return false;
        }
    }
    return true;
}

bool roadworks_build(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    Works *works = memory_new(1, sizeof *works);
    works->road = args;
    works->grid = terrain_grid(terrain);
    works->stretches = memory_new(road_piece_count(args), sizeof(Stretch));
    Rect area = road_area(args, works->grid);
    Rect tiles = tiles_covering(area);
    bool is_built = true;
    for (int y = tiles.y0; is_built && y < tiles.y1; y++) {
        Rect row = {area.x0, y * TILE_SIDE, area.x1, (y + 1) * TILE_SIDE};
        is_built = progress_report(progress, (double)(y - tiles.y0) / rect_height(tiles), error) &&
                   build_band(works, rect_intersection(area, row), terrain, error);
    }
    free(works->stretches);
    free(works);
    return is_built;
}
