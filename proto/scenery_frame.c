#include "proto/scenery_frame.h"

#include "common/base/memory.h"
#include "common/base/text_set.h"
#include "common/base/varint.h"
#include "common/scenery/recipe_text.h"
#include "common/scenery/shelf.h"

#include <string.h>

// So that a client can cull and pick an object without its mesh. A group's is nothing.
static void put_extent(Buffer *frame, const char *text) {
    SceneryRecipe recipe;
    Error unknown;
    SceneryExtent extent = scenery_recipe_from_text(text, &recipe, &unknown)
                               ? scenery_extent(&recipe)
                               : (SceneryExtent){0};
    scenery_recipe_free(&recipe);
    const float sizes[2] = {(float)extent.radius, (float)extent.top};
    buffer_append(frame, sizes, sizeof sizes);
}

// In the order in which shelf_pack() numbers the recipes.
static void put_extents(Buffer *frame, SceneryObjects objects) {
    size_t start = frame->size;
    TextSet recipes = {0};
    for (int i = 0; i < objects.count; i++) {
        text_set_add(&recipes, objects.items[i].recipe);
    }
    for (int i = 0; i < recipes.count; i++) {
        put_extent(frame, recipes.items[i].text);
    }
    if (recipes.count > 0) {
        frame_close_section(frame, start, SECTION_EXTENTS);
    }
    text_set_free(&recipes);
}

static void put_section(Buffer *frame, int shelf, const SceneryObjects *removed,
                        SceneryObjects added) {
    size_t start = frame->size;
    buffer_append(frame, &(uint16_t){(uint16_t)shelf}, sizeof(uint16_t));
    if (removed) {
        varint_put(frame, (uint64_t)removed->count);
        for (int i = 0; i < removed->count; i++) {
            varint_put(frame,
                       (uint64_t)(removed->items[i].id - (i ? removed->items[i - 1].id : 0)));
        }
    }
    shelf_pack(added, frame);
    frame_close_section(frame, start, removed ? SECTION_SHELF_DIFF : SECTION_SHELF);
    put_extents(frame, added);
}

static bool put_diff(Buffer *frame, int shelf, Tile *before, SceneryObjects now, Error *error) {
    SceneryObjects old;
    if (!shelf_read(shelf, before, &old, error)) {
        return false;
    }
    SceneryObjects removed;
    SceneryObjects added;
    shelf_compare(old, now, &removed, &added);
    put_section(frame, shelf, &removed, added);
    free(removed.items);
    free(added.items);
    free(old.items);
    return true;
}

bool frame_put_shelf(Buffer *frame, int shelf, const Terrain *before, const Terrain *after,
                     Error *error) {
    SceneryObjects now;
    bool is_put = shelf_read(shelf, terrain_get(after, shelf_key(shelf)), &now, error);
    if (is_put && before) {
        is_put = put_diff(frame, shelf, terrain_get(before, shelf_key(shelf)), now, error);
    } else if (is_put) {
        put_section(frame, shelf, NULL, now);
    }
    free(now.items);
    return is_put;
}

static bool take_removed(VarintReader *bytes, SceneryObjects *removed, Error *error) {
    SceneryObject object = {0};
    for (int64_t left = varint_take(bytes); left > 0 && !bytes->has_failed; left--) {
        object.id += varint_take(bytes);
        bytes->has_failed |= object.id > SCENERY_MAX_ID;
        scenery_objects_add(removed, &object);
    }
    return !bytes->has_failed || fail(error, ERROR_INVALID, "a shelf's diff is malformed");
}

bool scenery_section_apply(const Section *section, Terrain *terrain, Key *key, Error *error) {
    uint16_t shelf = SHELF_COUNT;
    if (section->size >= sizeof shelf) {
        memcpy(&shelf, section->bytes, sizeof shelf);
    }
    if (shelf >= SHELF_COUNT) {
        return fail(error, ERROR_INVALID, "frame holds scenery for no shelf");
    }
    *key = shelf_key(shelf);
    VarintReader bytes = {.next = section->bytes + sizeof shelf,
                          .left = section->size - sizeof shelf};
    SceneryObjects old = {0};
    SceneryObjects removed = {0};
    SceneryObjects added = {0};
    bool is_sound = (section->kind == SECTION_SHELF ||
                     (take_removed(&bytes, &removed, error) &&
                      shelf_read(shelf, terrain_get(terrain, *key), &old, error))) &&
                    shelf_unpack(shelf, bytes.next, bytes.left, &added, error);
    if (is_sound) {
        SceneryObjects all = shelf_merge(old, removed, added);
        terrain_set(terrain, *key, shelf_make(all));
        free(all.items);
    }
    free(old.items);
    free(removed.items);
    free(added.items);
    return is_sound;
}
