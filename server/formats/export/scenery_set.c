#include "server/formats/export/scenery_set.h"

#include "common/base/memory.h"
#include "common/base/text_set.h"
#include "common/layout/claims.h"
#include "common/scenery/recipe_text.h"
#include "common/scenery/stock.h"
#include "common/terrain/samples.h"

#include <math.h>

// Triangles.
typedef struct {
    int64_t stored; // in all the distinct meshes; each takes about 65 bytes in a file
    int64_t drawn;  // in all their copies
} Budget;

static const Budget comfortable = {.stored = 3000000, .drawn = 250000000};
static const Budget utmost = {.stored = 12000000, .drawn = INT64_MAX};

// Between the four samples around a place inside the grid; NAN if one of them is a void.
static bool ground_at(const Terrain *terrain, double x, double y, double *height, Error *error) {
    const Grid *grid = terrain_grid(terrain);
    int column = int_min((int)(x / grid->cell_x), grid->width - 2);
    int row = int_min((int)(y / grid->cell_y), grid->height - 2);
    int32_t corners[4];
    if (!terrain_read(terrain, LAYER_HEIGHT, (Rect){column, row, column + 2, row + 2}, corners,
                      error)) {
        return false;
    }
    double east = x / grid->cell_x - column;
    double south = y / grid->cell_y - row;
    *height = 0;
    for (int i = 0; i < COUNT_OF(corners); i++) {
        double weight = (i % 2 ? east : 1 - east) * (i / 2 ? south : 1 - south);
        *height += corners[i] == SAMPLE_VOID ? NAN : weight * grid_metres(grid, corners[i]);
    }
    return true;
}

static bool add_kind(ScenerySet *set, const char *text, Error *error) {
    SceneryKind kind = {0};
    if (!scenery_recipe_from_text(text, &kind.recipe, error)) {
        return false;
    }
    const SceneryModel *model = kind.recipe.model;
    const Param *species = params_find(model->params, "species");
    int choice = species ? *(const int *)param_field(species, kind.recipe.args) : -1;
    snprintf(kind.name, sizeof kind.name, "%s_%d",
             choice >= 0 ? species->choices[choice] : model->name, set->kind_count + 1);
    set->kinds = memory_grow(set->kinds, set->kind_count, sizeof kind);
    set->kinds[set->kind_count++] = kind;
    return true;
}

// Its z is NAN if it does not stand on the export's ground.
static bool copy_of(const Export *export, const SceneryObject *object, SceneryCopy *copy,
                    Error *error) {
    const Grid *grid = export->grid;
    double x = scenery_metres(object->x) - export->area.x0 * grid->cell_x;
    double y = scenery_metres(object->y) - export->area.y0 * grid->cell_y;
    *copy = (SceneryCopy){
        object->id, object->group, x, y, NAN, scenery_degrees(object), scenery_factor(object), {0}};
    // One on the very edge may have been rounded across it.
    double slack = 1.0 / SCENERY_STEPS_PER_METRE;
    double inner_x = clamp(x, 0, (grid->width - 1) * grid->cell_x);
    double inner_y = clamp(y, 0, (grid->height - 1) * grid->cell_y);
    bool is_inside = fabs(x - inner_x) < slack && fabs(y - inner_y) < slack;
    return scenery_is_group(object) || !is_inside ||
           ground_at(export->terrain, inner_x, inner_y, &copy->z, error);
}

// Measured from side to side of it, as far as there is ground.
static bool follow_slope(const Export *export, double reach, SceneryCopy *copy, Error *error) {
    const Grid *grid = export->grid;
    const double ends[2] = {(grid->width - 1) * grid->cell_x, (grid->height - 1) * grid->cell_y};
    for (int axis = 0; axis < 2; axis++) {
        double from[2] = {clamp(copy->x, 0, ends[0]), clamp(copy->y, 0, ends[1])};
        double to[2] = {from[0], from[1]};
        from[axis] = fmax(from[axis] - reach, 0);
        to[axis] = fmin(to[axis] + reach, ends[axis]);
        double behind;
        double ahead;
        if (!ground_at(export->terrain, from[0], from[1], &behind, error) ||
            !ground_at(export->terrain, to[0], to[1], &ahead, error)) {
            return false;
        }
        double rise = (ahead - behind) / (to[axis] - from[axis]);
        copy->rise[axis] = isfinite(rise) ? rise : 0;
    }
    return true;
}

// A crop lies along the ground; all else stands upright.
static bool lean_copies(const Export *export, SceneryKind *kind, Error *error) {
    if (stature_of(kind->recipe.model) != STATURE_CROP) {
        return true;
    }
    double half_side = scenery_extent(&kind->recipe).radius * M_SQRT1_2;
    bool done = true;
    for (int i = 0; done && i < kind->copy_count; i++) {
        done = follow_slope(export, half_side * kind->copies[i].scale, &kind->copies[i], error);
    }
    return done;
}

static bool add_copy(ScenerySet *set, TextSet *recipes, const char *recipe, SceneryCopy copy,
                     Error *error) {
    int index = text_set_add(recipes, recipe);
    if (index == set->kind_count && !add_kind(set, recipe, error)) {
        return false;
    }
    SceneryKind *kind = &set->kinds[index];
    kind->copies = memory_grow(kind->copies, kind->copy_count, sizeof copy);
    kind->copies[kind->copy_count++] = copy;
    set->copy_count++;
    return true;
}

static bool sort_into_kinds(const Export *export, ScenerySet *set, Error *error) {
    SceneryObjects objects;
    TextSet recipes = {0};
    bool done = scenery_list(export->world, &objects, error);
    for (int i = 0; done && i < objects.count; i++) {
        SceneryCopy copy;
        done = copy_of(export, &objects.items[i], &copy, error) &&
               (isnan(copy.z) || add_copy(set, &recipes, objects.items[i].recipe, copy, error));
    }
    for (int i = 0; done && i < set->kind_count; i++) {
        done = lean_copies(export, &set->kinds[i], error);
    }
    text_set_free(&recipes);
    free(objects.items);
    return done;
}

// Gives up as soon as there are too many triangles, so its time and memory are bounded.
static bool build_within(ScenerySet *set, SceneryLevel level, Budget left) {
    for (int i = 0; i < set->kind_count; i++) {
        SceneryKind *kind = &set->kinds[i];
        scenery_mesh_free(&kind->mesh);
        kind->mesh = scenery_build(&kind->recipe, level);
        int64_t triangles = scenery_mesh_triangles(&kind->mesh);
        left.stored -= triangles;
        left.drawn -= triangles * kind->copy_count;
        if (left.stored < 0 || left.drawn < 0) {
            return false;
        }
    }
    return true;
}

static bool build_meshes(const Export *export, ScenerySet *set, Error *error) {
    int asked = export->options->scenery;
    SceneryLevel level = asked < 0 ? SCENERY_FULL : (SceneryLevel)asked;
    while (asked < 0 && level < SCENERY_COARSE && !build_within(set, level, comfortable)) {
        level++;
    }
    if ((asked >= 0 || level == SCENERY_COARSE) && !build_within(set, level, utmost)) {
        return fail(error, ERROR_TOO_LARGE,
                    "the scenery has %d different shapes, with over %d million triangles at %s "
                    "detail: choose less with --scenery, or a smaller --region",
                    set->kind_count, (int)(utmost.stored / 1000000), export_scenery_names[level]);
    }
    notes_add(export->notes, "Scenery: objects %d, meshes %d, at %s detail%s.", set->copy_count,
              set->kind_count, export_scenery_names[level],
              asked < 0 && level != SCENERY_FULL ? ", as more would be heavy; --scenery sets that"
                                                 : "");
    return true;
}

bool scenery_set_gather(const Export *export, ScenerySet *set, Error *error) {
    *set = (ScenerySet){0};
    return export->options->scenery == EXPORT_NO_SCENERY ||
           (sort_into_kinds(export, set, error) &&
            (set->kind_count == 0 || build_meshes(export, set, error)));
}

void scenery_set_free(ScenerySet *set) {
    for (int i = 0; i < set->kind_count; i++) {
        scenery_recipe_free(&set->kinds[i].recipe);
        scenery_mesh_free(&set->kinds[i].mesh);
        free(set->kinds[i].copies);
    }
    free(set->kinds);
    *set = (ScenerySet){0};
}
