#include "common/ops/scenery/choice.h"
#include "common/scenery/recipe_text.h"

#include <math.h>

enum {
    MAX_ERASER_DABS = 4096
};

typedef struct {
    Choice choice;
    Points at;
    double outer;
    char model[PARAM_TEXT_SIZE];
} Erase;

static const Param params[] = {
    CHOICE_PARAMS(Erase),
    {PARAM(Erase, at, PARAM_DABS), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .most = MAX_ERASER_DABS, .help = "Dabs of a brush, which takes all that stands under it"},
    {PARAM(Erase, outer, PARAM_NUMBER), .unit = "m", .min = 0, .max = MAX_COORDINATE,
     .fallback = NAN, .help = "The brush's radius"},
    {PARAM(Erase, model, PARAM_TEXT), .help = "Takes only objects of this model"},
    {0},
};

static bool check(const void *args, const Grid *grid, Error *error) {
    (void)grid;
    const Erase *erase = args;
    if (erase->at.count > 0 && isnan(erase->outer)) {
        return fail(error, ERROR_INVALID, "'outer' is missing");
    }
    if (erase->at.count == 0 && !choice_check(&erase->choice, error)) {
        return fail(error, ERROR_INVALID, "say what to erase, with 'ids', 'groups' or 'at'");
    }
    return choice_check_model(erase->model, error);
}

static uint64_t aisles_of(const Erase *erase) {
    return erase->at.count > 0 ? ALL_AISLES : choice_aisles(&erase->choice);
}

static Footprint footprint(const void *args, const Grid *grid) {
    (void)grid;
    return (Footprint){.writes.aisles = aisles_of(args)};
}

typedef struct {
    const Erase *erase;
    double west, north, east, south; // around the brush
} Eraser;

static Eraser eraser_for(const Erase *erase) {
    Eraser eraser = {erase, INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < erase->at.count; i++) {
        Point dab = erase->at.items[i];
        eraser.west = fmin(eraser.west, dab.x - erase->outer);
        eraser.north = fmin(eraser.north, dab.y - erase->outer);
        eraser.east = fmax(eraser.east, dab.x + erase->outer);
        eraser.south = fmax(eraser.south, dab.y + erase->outer);
    }
    return eraser;
}

static bool is_under_brush(const Eraser *eraser, const SceneryObject *object) {
    const Erase *erase = eraser->erase;
    double x = scenery_metres(object->x);
    double y = scenery_metres(object->y);
    bool is_near = x >= eraser->west && x <= eraser->east && y >= eraser->north &&
                   y <= eraser->south && !scenery_is_group(object);
    for (int i = 0; is_near && i < erase->at.count; i++) {
        double dx = erase->at.items[i].x - x;
        double dy = erase->at.items[i].y - y;
        if (dx * dx + dy * dy <= erase->outer * erase->outer) {
            return true;
        }
    }
    return false;
}

static bool stays(void *context, SceneryObject *object) {
    const Eraser *eraser = context;
    const Erase *erase = eraser->erase;
    if (!choice_has(&erase->choice, object) && !is_under_brush(eraser, object)) {
        return true;
    }
    return erase->model[0] &&
           (scenery_is_group(object) || !scenery_text_has(object->recipe, "model", erase->model));
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    Eraser eraser = eraser_for(args);
    return progress_check(progress, error) &&
           scenery_edit(terrain, aisles_of(args), stays, &eraser, error);
}

const OpType op_erase = {
    .name = "erase",
    .version = 1,
    .summary = "Takes scenery away: by id, by group, or under a brush",
    .params = params,
    .args_size = sizeof(Erase),
    .check = check,
    .footprint = footprint,
    .kernel = kernel,
};
