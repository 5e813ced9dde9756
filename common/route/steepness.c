#include "common/route/steepness.h"

#include "common/base/parallel.h"
#include "common/terrain/samples.h"

#include <math.h>
#include <stdlib.h>

enum {
    WINDOW_SIDE = TILE_SIDE + 2
};

typedef struct {
    const Terrain *terrain;
    Field *field;
    Rect tiles;
} Survey;

// The rise in a cell along one line of three samples; NAN if too few of them are known.
static double line_rise(const double *middle, int along) {
    double across = (middle[along] - middle[-along]) / 2;
    if (!isnan(across)) {
        return across;
    }
    return isnan(middle[along]) ? middle[0] - middle[-along] : middle[along] - middle[0];
}

// The mean of three lines, of which the middle one counts twice. Leaving out what is unknown keeps
// a plane's slope true at the world's edge and beside a void.
static double mean_rise(const double *here, int along, int aside) {
    double sum = 0;
    double weights = 0;
    for (int line = -1; line <= 1; line++) {
        double rise = line_rise(here + line * aside, along);
        if (!isnan(rise)) {
            sum += rise * (2 - abs(line));
            weights += 2 - abs(line);
        }
    }
    return weights > 0 ? sum / weights : 0;
}

static float degrees_at(const Grid *grid, const double *here, int stride) {
    double east = mean_rise(here, 1, stride) / grid->cell_x;
    double south = mean_rise(here, stride, 1) / grid->cell_y;
    return atanf((float)sqrt(east * east + south * south)) * (float)(180 / M_PI);
}

static bool read_window(const Terrain *terrain, Rect window, double *metres, Error *error) {
    int32_t samples[WINDOW_SIDE * WINDOW_SIDE];
    if (!terrain_read_padded(terrain, LAYER_HEIGHT, window, SAMPLE_VOID, samples, error)) {
        return false;
    }
    double unit = grid_metres(terrain_grid(terrain), 1);
    for (int64_t i = 0, count = rect_area(window); i < count; i++) {
        metres[i] = samples[i] == SAMPLE_VOID ? NAN : samples[i] * unit;
    }
    return true;
}

static bool survey_tile(void *context, int index, Error *error) {
    const Survey *survey = context;
    const Grid *grid = terrain_grid(survey->terrain);
    const Field *field = survey->field;
    int columns = rect_width(survey->tiles);
    Rect wanted =
        rect_intersection(field->area, grid_tile_area(grid, survey->tiles.x0 + index % columns,
                                                      survey->tiles.y0 + index / columns));
    Rect window = rect_grown(wanted, 1, 1);
    double metres[WINDOW_SIDE * WINDOW_SIDE];
    if (!read_window(survey->terrain, window, metres, error)) {
        return false;
    }
    for (int y = wanted.y0; y < wanted.y1; y++) {
        for (int x = wanted.x0; x < wanted.x1; x++) {
            const double *here = &metres[rect_index(window, x, y)];
            if (!isnan(*here)) {
                field->values[rect_index(field->area, x, y)] =
                    degrees_at(grid, here, rect_width(window));
            }
        }
    }
    return true;
}

bool steepness_compute(const Terrain *terrain, Rect area, Field *field, Progress *progress,
                       Error *error) {
    *field = field_new(area, 0);
    Survey survey = {terrain, field, tiles_covering(area)};
    if (!parallel_for((int)rect_area(survey.tiles), survey_tile, &survey, progress, error)) {
        free(field->values);
        *field = (Field){0};
        return false;
    }
    return true;
}
