// The three operations that make scenery: `place`, `plant` and `replant`.
#include "common/ops/scenery/place.h"

#include "common/base/memory.h"
#include "common/scenery/recipe_text.h"
#include "common/scenery/stock.h"

enum {
    MAX_OBJECTS = 250000,
    MAX_RECIPES = 100000,
};

#define MAX_ID ((double)SCENERY_MAX_ID)

#define OBJECT_PARAMS                                                                              \
    {PARAM(Planting, recipes, PARAM_RECIPES), .most = MAX_RECIPES, .required = true,               \
     .help = "What the objects are: each a model's name and its parameters"},                      \
        {PARAM(Planting, objects, PARAM_PLACEMENTS),                                               \
         .min = -MAX_COORDINATE,                                                                   \
         .max = MAX_COORDINATE,                                                                    \
         .most = MAX_OBJECTS,                                                                      \
         .required = true,                                                                         \
         .help = "Each [x, y, turn, scale, index of its recipe]; the last three may be left off"}, \
    {                                                                                              \
        PARAM(Planting, first, PARAM_INTEGER), .min = 1, .max = MAX_ID - SCENERY_IDS_PER_ENTRY,    \
                                               .fallback = 1,                                      \
                                               .help = "The first new id. The server sets it"      \
    }

static const Param place_params[] = {
    OBJECT_PARAMS,
    {PARAM(Planting, group, PARAM_INTEGER), .min = 0, .max = MAX_ID,
     .help = "A group for them to join; if it is not there, nothing is placed"},
    {0},
};

static const Param plant_params[] = {
    {PARAM(Planting, recipe, PARAM_OBJECT), .required = true,
     .help = "What the group is, such as a forest and its outline; it names a `model`"},
    OBJECT_PARAMS,
    {0},
};

static const Param replant_params[] = {
    {PARAM(Planting, group, PARAM_INTEGER), .min = 1, .max = MAX_ID, .required = true,
     .help = "The group; if it is not there, nothing happens"},
    {PARAM(Planting, recipe, PARAM_OBJECT), .help = "Its new recipe; with none it keeps the old"},
    OBJECT_PARAMS,
    {0},
};

static bool check_stance(const Stance *stance, int recipe_count, const Grid *grid, Error *error) {
    double east = (grid->width - 1) * grid->cell_x;
    double south = (grid->height - 1) * grid->cell_y;
    if (stance->x < 0 || stance->x > east || stance->y < 0 || stance->y > south) {
        return fail(error, ERROR_INVALID,
                    "(%.10g, %.10g) lies outside the world, which is %.10g by %.10g m", stance->x,
                    stance->y, east, south);
    }
    if (stance->scale < 1.0 / SCENERY_UNIT_SCALE ||
        stance->scale * SCENERY_UNIT_SCALE > SCENERY_MAX_SCALE) {
        return fail(error, ERROR_INVALID, "its scale must be from %g to %d, not %g",
                    1.0 / SCENERY_UNIT_SCALE, SCENERY_MAX_SCALE / SCENERY_UNIT_SCALE,
                    stance->scale);
    }
    return (stance->recipe >= 0 && stance->recipe < recipe_count) ||
           fail(error, ERROR_INVALID, "there is no recipe %d: 'recipes' has %d, counted from 0",
                stance->recipe, recipe_count);
}

static bool check(const void *args, const Grid *grid, Error *error) {
    const Planting *planting = args;
    for (int i = 0; i < planting->objects.count; i++) {
        if (!check_stance(&planting->objects.items[i], planting->recipes.count, grid, error)) {
            error_prefix(error, "object %d: ", i + 1);
            return false;
        }
    }
    return !planting->recipe || scenery_check_group_recipe(planting->recipe, error);
}

static bool makes_group(const Planting *planting) {
    return planting->recipe && !planting->group;
}

static int id_count(const Planting *planting) {
    return planting->objects.count + makes_group(planting);
}

static int number(void *args, int64_t first) {
    ((Planting *)args)->first = first;
    return id_count(args);
}

static Footprint footprint(const void *args, const Grid *grid) {
    (void)grid;
    const Planting *planting = args;
    Footprint footprint = {.reads.aisles =
                               planting->group ? shelf_aisle(shelf_of(planting->group)) : 0};
    for (int i = 0; i < id_count(planting); i++) {
        footprint.writes.aisles |= shelf_aisle(shelf_of(planting->first + i));
    }
    return footprint;
}

static Footprint replant_footprint(const void *args, const Grid *grid) {
    (void)args;
    (void)grid;
    return (Footprint){.writes.aisles = ALL_AISLES};
}

static bool add_objects(const Planting *planting, Terrain *terrain, Error *error) {
    SceneryObjects objects = {.items = memory_new(id_count(planting), sizeof(SceneryObject))};
    int64_t group = makes_group(planting) ? planting->first : planting->group;
    if (makes_group(planting)) {
        objects.items[objects.count++] = (SceneryObject){
            .id = group, .group = group, .scale = SCENERY_UNIT_SCALE, .recipe = planting->recipe};
    }
    for (int i = 0; i < planting->objects.count; i++, objects.count++) {
        const Stance *stance = &planting->objects.items[i];
        objects.items[objects.count] = (SceneryObject){
            .id = planting->first + objects.count,
            .group = group,
            .x = scenery_position(stance->x),
            .y = scenery_position(stance->y),
            .turn = scenery_turn(stance->turn),
            .scale = scenery_scale(stance->scale),
            .recipe = planting->recipes.items[stance->recipe],
        };
    }
    bool is_added = scenery_add(terrain, objects, error);
    free(objects.items);
    return is_added;
}

static bool kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    const Planting *planting = args;
    SceneryObject group = {0};
    if (!progress_check(progress, error) ||
        (planting->group && !scenery_find(terrain, planting->group, &group, error))) {
        return false;
    }
    bool is_homeless = group.id != planting->group || group.group != planting->group;
    return is_homeless || add_objects(planting, terrain, error);
}

static bool clear_group(void *args, SceneryObject *object) {
    const Planting *planting = args;
    if (object->group != planting->group) {
        return true;
    }
    // A new recipe describes the group where it now stands.
    if (scenery_is_group(object) && planting->recipe) {
        object->recipe = planting->recipe;
        object->x = object->y = 0;
    }
    return scenery_is_group(object);
}

static bool replant_kernel(const void *args, Terrain *terrain, Progress *progress, Error *error) {
    return scenery_edit(terrain, ALL_AISLES, clear_group, (void *)args, error) &&
           kernel(args, terrain, progress, error);
}

const OpType op_place = {
    .name = "place",
    .version = 1,
    .summary = "Stands trees, rocks, buildings and other scenery on the ground",
    .params = place_params,
    .args_size = sizeof(Planting),
    .check = check,
    .number = number,
    .footprint = footprint,
    .kernel = kernel,
};

const OpType op_plant = {
    .name = "plant",
    .version = 1,
    .summary = "Makes a group of scenery, such as a forest, a field or a village",
    .params = plant_params,
    .args_size = sizeof(Planting),
    .check = check,
    .number = number,
    .footprint = footprint,
    .kernel = kernel,
};

const OpType op_replant = {
    .name = "replant",
    .version = 1,
    .summary = "Replaces all the objects of a group",
    .params = replant_params,
    .args_size = sizeof(Planting),
    .check = check,
    .number = number,
    .footprint = replant_footprint,
    .kernel = replant_kernel,
};
