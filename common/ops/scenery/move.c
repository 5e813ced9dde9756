#include "common/ops/scenery/choice.h"

typedef struct {
    Choice choice;
    double by[2];
    double turn;
    double scale;
} Move;

static const Param params[] = {
    CHOICE_PARAMS(Move),
    {PARAM(Move, by, PARAM_PAIR), .unit = "m", .min = -MAX_COORDINATE, .max = MAX_COORDINATE,
     .help = "How far east, and how far south"},
    {PARAM(Move, turn, PARAM_NUMBER), .unit = "degrees", .min = -360, .max = 360,
     .help = "How far each object turns on its spot, clockwise"},
    {PARAM(Move, scale, PARAM_NUMBER), .min = 0.001, .max = 1000, .fallback = 1,
     .help = "How many times larger each object becomes"},
    {0},
};

static bool check(const void *args, const Grid *grid, Error *error) {
    (void)grid;
    return choice_check(&((const Move *)args)->choice, error);
}

static Footprint footprint(const void *args, const Grid *grid) {
    (void)grid;
    return (Footprint){.writes.aisles = choice_aisles(&((const Move *)args)->choice)};
}

// The distance is rounded first, so that all objects go equally far.
static int64_t shifted(int64_t position, double metres) {
    return scenery_position(scenery_metres(position + scenery_position(metres)));
}

static bool move_object(void *args, SceneryObject *object) {
    const Move *move = args;
    if (!choice_has(&move->choice, object)) {
        return true;
    }
    object->x = shifted(object->x, move->by[0]);
    object->y = shifted(object->y, move->by[1]);
    if (!scenery_is_group(object)) {
        object->turn = (object->turn + scenery_turn(move->turn)) % SCENERY_FULL_TURN;
        object->scale = scenery_scale(scenery_factor(object) * move->scale);
    }
    return true;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Move *move = args;
    return progress_check(progress, error) &&
           scenery_edit(terrain, choice_aisles(&move->choice), move_object, (void *)move, error);
}

const OpType op_move = {
    .name = "move",
    .version = 1,
    .summary = "Moves, turns and scales scenery",
    .params = params,
    .args_size = sizeof(Move),
    .check = check,
    .footprint = footprint,
    .kernel = kernel,
};
