#include "client-vr/world/scenery/census.h"

#include "common/base/memory.h"
#include "common/layout/claims.h"
#include "common/scenery/recipe_text.h"
#include "common/scenery/shelf.h"

#include <cglm/util.h>

typedef struct {
    uint32_t order;
    int kind;
    PlacedObject object;
} Entry;

typedef struct {
    Entry *items;
    int count;
} Entries;

static Kind kind_from_text(const char *text) {
    SceneryRecipe recipe = {0};
    Error unknown;
    if (!scenery_recipe_from_text(text, &recipe, &unknown)) {
        return (Kind){0};
    }
    SceneryExtent extent = scenery_extent(&recipe);
    Kind kind = {.is_known = true,
                 .radius = (float)extent.radius,
                 .top = (float)extent.top,
                 .follows_slope = stature_of(recipe.model) == STATURE_CROP};
    scenery_recipe_free(&recipe);
    return kind;
}

static int find_kind(Census *census, const char *text) {
    int count = census->recipes.count;
    int kind = text_set_add(&census->recipes, text);
    if (kind == count) {
        census->kinds = memory_grow(census->kinds, count, sizeof *census->kinds);
        census->kinds[kind] = kind_from_text(text);
    }
    return kind;
}

// The place on a Z-order curve, of two shares from 0 to 1.
static uint32_t curve_order(double east, double south) {
    uint32_t x = (uint32_t)(east * UINT16_MAX);
    uint32_t y = (uint32_t)(south * UINT16_MAX);
    uint32_t order = 0;
    for (int bit = 0; bit < 16; bit++) {
        order |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    }
    return order;
}

static void enter(Census *census, Entries *entries, const Grid *grid, const SceneryObject *object) {
    double column = scenery_metres(object->x) / grid->cell_x;
    double row = scenery_metres(object->y) / grid->cell_y;
    if (column < 0 || row < 0 || column > grid->width - 1 || row > grid->height - 1) {
        return;
    }
    int index = find_kind(census, object->recipe);
    Kind *kind = &census->kinds[index];
    if (!kind->is_known) {
        census->unknown_count++;
        return;
    }
    kind->uses++;
    float scale = (float)scenery_factor(object);
    entries->items = memory_grow(entries->items, entries->count, sizeof *entries->items);
    entries->items[entries->count++] =
        (Entry){.order = curve_order(column / grid->width, row / grid->height),
                .kind = index,
                .object = {.column = (float)column,
                           .row = (float)row,
                           .turn = glm_rad((float)scenery_degrees(object)),
                           .radius = scale * kind->radius,
                           .top = scale * kind->top,
                           .follows_slope = kind->follows_slope}};
}

static int along_the_curve(const void *a, const void *b) {
    uint32_t first = ((const Entry *)a)->order;
    uint32_t second = ((const Entry *)b)->order;
    return (first > second) - (first < second);
}

static void widen(Cell *cell, const PlacedObject *object) {
    cell->west = fminf(cell->west, object->column);
    cell->north = fminf(cell->north, object->row);
    cell->east = fmaxf(cell->east, object->column);
    cell->south = fmaxf(cell->south, object->row);
    cell->largest = fmaxf(cell->largest, object_size(object));
}

static void sort_into_cells(Census *census, Entries entries) {
    qsort(entries.items, entries.count, sizeof *entries.items, along_the_curve);
    census->object_count = entries.count;
    census->objects = memory_new(entries.count, sizeof *census->objects);
    census->kind_of = memory_new(entries.count, sizeof *census->kind_of);
    census->cells = memory_new(entries.count / CELL_OBJECTS + 1, sizeof *census->cells);
    for (int i = 0; i < entries.count; i++) {
        if (i % CELL_OBJECTS == 0) {
            census->cells[census->cell_count++] = (Cell){.west = INFINITY, .north = INFINITY};
        }
        census->objects[i] = entries.items[i].object;
        census->kind_of[i] = entries.items[i].kind;
        widen(&census->cells[i / CELL_OBJECTS], &census->objects[i]);
    }
}

Census census_take(const Shelves *shelves) {
    Census census = {0};
    Entries entries = {0};
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        SceneryObjects objects = {0};
        Error unreadable; // the replica has read it already
        if (!shelves->tiles[shelf] ||
            !shelf_read(shelf, shelves->tiles[shelf], &objects, &unreadable)) {
            continue;
        }
        for (int i = 0; i < objects.count; i++) {
            if (!scenery_is_group(&objects.items[i])) {
                enter(&census, &entries, &shelves->grid, &objects.items[i]);
            }
        }
        free(objects.items);
    }
    if (entries.items) {
        sort_into_cells(&census, entries);
    }
    free(entries.items);
    return census;
}

void census_free(Census *census) {
    text_set_free(&census->recipes);
    free(census->kinds);
    free(census->objects);
    free(census->kind_of);
    free(census->cells);
    *census = (Census){0};
}
