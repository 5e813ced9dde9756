#include "common/scenery/stock.h"

#include "common/base/memory.h"

#include <math.h>

static Tile *shelf_in(const Terrain *terrain, int shelf) {
    return terrain_get(terrain, shelf_key(shelf));
}

static bool read_shelf(const Terrain *terrain, int shelf, SceneryObjects *objects, Error *error) {
    return shelf_read(shelf, shelf_in(terrain, shelf), objects, error);
}

int64_t scenery_count(const Terrain *terrain) {
    int64_t count = 0;
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        count += shelf_in(terrain, shelf)->summary.max;
    }
    return count;
}

bool scenery_exists(const Terrain *terrain) {
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        if (shelf_in(terrain, shelf)->width > 0) {
            return true;
        }
    }
    return false;
}

bool scenery_each(const Terrain *terrain, SceneryVisitor *visit, void *context, Error *error) {
    bool done = true;
    for (int shelf = 0; done && shelf < SHELF_COUNT; shelf++) {
        SceneryObjects objects;
        done = read_shelf(terrain, shelf, &objects, error);
        for (int i = 0; done && i < objects.count; i++) {
            done = visit(context, &objects.items[i], error);
        }
        free(objects.items);
    }
    return done;
}

static bool collect(void *objects, const SceneryObject *object, Error *error) {
    (void)error;
    scenery_objects_add(objects, object);
    return true;
}

bool scenery_list(const Terrain *terrain, SceneryObjects *objects, Error *error) {
    *objects = (SceneryObjects){0};
    if (!scenery_each(terrain, collect, objects, error)) {
        free(objects->items);
        *objects = (SceneryObjects){0};
        return false;
    }
    if (objects->count > 0) {
        qsort(objects->items, objects->count, sizeof(SceneryObject), scenery_compare_ids);
    }
    return true;
}

// NULL if there is none.
static const SceneryObject *search(SceneryObjects objects, int64_t id) {
    SceneryObject wanted = {.id = id};
    return objects.count == 0
               ? NULL
               : bsearch(&wanted, objects.items, objects.count, sizeof wanted, scenery_compare_ids);
}

bool scenery_find(const Terrain *terrain, int64_t id, SceneryObject *object, Error *error) {
    SceneryObjects objects;
    if (!read_shelf(terrain, shelf_of(id), &objects, error)) {
        return false;
    }
    const SceneryObject *found = search(objects, id);
    *object = found ? *found : (SceneryObject){0};
    free(objects.items);
    return true;
}

bool scenery_add(Terrain *terrain, SceneryObjects objects, Error *error) {
    for (int done = 0; done < objects.count;) {
        SceneryObjects run = {.items = objects.items + done, .count = 1};
        int shelf = shelf_of(run.items[0].id);
        while (done + run.count < objects.count && shelf_of(run.items[run.count].id) == shelf) {
            run.count++;
        }
        SceneryObjects old;
        if (!read_shelf(terrain, shelf, &old, error)) {
            return false;
        }
        SceneryObjects all = shelf_merge(old, (SceneryObjects){0}, run);
        terrain_set(terrain, shelf_key(shelf), shelf_make(all));
        free(all.items);
        free(old.items);
        done += run.count;
    }
    return true;
}

// Returns whether anything changed.
static bool edit_list(SceneryObjects *objects, SceneryEditor *edit, void *context) {
    bool is_changed = false;
    int kept = 0;
    for (int i = 0; i < objects->count; i++) {
        SceneryObject object = objects->items[i];
        bool stays = edit(context, &object);
        is_changed = is_changed || !stays || !scenery_same(&object, &objects->items[i]);
        objects->items[kept] = object;
        kept += stays;
    }
    objects->count = kept;
    return is_changed;
}

bool scenery_edit(Terrain *terrain, uint64_t aisles, SceneryEditor *edit, void *context,
                  Error *error) {
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        SceneryObjects objects = {0};
        if (aisles & shelf_aisle(shelf) && !read_shelf(terrain, shelf, &objects, error)) {
            return false;
        }
        if (edit_list(&objects, edit, context)) {
            terrain_set(terrain, shelf_key(shelf), shelf_make(objects));
        }
        free(objects.items);
    }
    return true;
}

static Rect area_around(const Grid *grid, SceneryObjects objects) {
    Rect area = {0};
    for (int i = 0; i < objects.count; i++) {
        const SceneryObject *object = &objects.items[i];
        double x = clamp(scenery_metres(object->x) / grid->cell_x, 0, grid->width - 1);
        double y = clamp(scenery_metres(object->y) / grid->cell_y, 0, grid->height - 1);
        if (!scenery_is_group(object)) {
            area = rect_union(area, (Rect){(int)x, (int)y, (int)ceil(x) + 1, (int)ceil(y) + 1});
        }
    }
    return area;
}

// Around what `after` has, and `before` has not or has otherwise.
static Rect area_of_new(const Grid *grid, SceneryObjects before, SceneryObjects after) {
    SceneryObjects removed;
    SceneryObjects added;
    shelf_compare(before, after, &removed, &added);
    Rect area = area_around(grid, added);
    free(removed.items);
    free(added.items);
    return area;
}

bool scenery_changed_area(const Terrain *before, const Terrain *after, Rect *area, Error *error) {
    const Grid *grid = terrain_grid(after);
    *area = (Rect){0};
    bool is_read = true;
    for (int shelf = 0; is_read && shelf < SHELF_COUNT; shelf++) {
        if (tile_equal(shelf_in(before, shelf), shelf_in(after, shelf))) {
            continue;
        }
        SceneryObjects old;
        SceneryObjects now = {0};
        is_read = read_shelf(before, shelf, &old, error) && read_shelf(after, shelf, &now, error);
        *area = rect_union(*area, area_of_new(grid, old, now));
        *area = rect_union(*area, area_of_new(grid, now, old));
        free(old.items);
        free(now.items);
    }
    return is_read;
}

bool scenery_copy_as_base(const Terrain *source, Terrain *target, Error *error) {
    SceneryObjects objects;
    if (!scenery_list(source, &objects, error)) {
        return false;
    }
    for (int i = 0; i < objects.count; i++) {
        const SceneryObject *group = search(objects, objects.items[i].group);
        objects.items[i].group = group ? group - objects.items + 1 : 0;
    }
    for (int i = 0; i < objects.count; i++) {
        objects.items[i].id = i + 1;
    }
    bool is_copied = scenery_add(target, objects, error);
    free(objects.items);
    return is_copied;
}
