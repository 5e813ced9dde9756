#include "common/scenery/shelf.h"

#include "common/base/memory.h"
#include "common/base/text_set.h"
#include "common/base/varint.h"

#include <string.h>

enum {
    HALF = SHELF_COUNT / 2,
    FEW_OBJECTS = 256,
    ENTRIES_TOGETHER = 8,
    RUN_OF_OBJECTS = 4096,
    ENTRY_STRIDE = 37,
    LEAST_RECORD_SIZE = 7,
};

// A cut saves a changed shelf whole. So the first few objects of each entry keep to one half of
// the shelves, where a tree placed by hand never meets a forest's thousands; and those are dealt
// out over the other half, in runs.
int shelf_of(int64_t id) {
    int64_t entry = id / SCENERY_IDS_PER_ENTRY;
    int64_t index = id % SCENERY_IDS_PER_ENTRY;
    return (int)(index < FEW_OBJECTS
                     ? entry / ENTRIES_TOGETHER % HALF
                     : HALF + (entry * ENTRY_STRIDE + index / RUN_OF_OBJECTS) % HALF);
}

// Ids are left out: they tell of history, not of content.
static uint64_t content_hash(const SceneryObject *object, uint64_t recipe_hash) {
    uint64_t role = (object->group != 0) + scenery_is_group(object);
    uint64_t stance = (uint64_t)object->scale << 32 | (uint64_t)object->turn << 2 | role;
    return mix64(mix64(mix64(recipe_hash + (uint64_t)object->x) + (uint64_t)object->y) + stance);
}

static void put_record(Buffer *bytes, const SceneryObject *object, const SceneryObject *previous,
                       int recipe) {
    varint_put(bytes, (uint64_t)(object->id - previous->id));
    varint_put_signed(bytes, object->group - previous->group);
    varint_put_signed(bytes, object->x - previous->x);
    varint_put_signed(bytes, object->y - previous->y);
    varint_put(bytes, (uint64_t)object->turn);
    varint_put(bytes, (uint64_t)object->scale);
    varint_put(bytes, (uint64_t)recipe);
}

// Returns the sum of the records' content hashes.
static uint64_t pack(SceneryObjects objects, Buffer *bytes) {
    if (objects.count == 0) {
        return 0;
    }
    TextSet recipes = {0};
    Buffer records = {0};
    uint64_t content = 0;
    SceneryObject previous = {0};
    for (int i = 0; i < objects.count; i++) {
        const SceneryObject *object = &objects.items[i];
        int recipe = text_set_add(&recipes, object->recipe);
        put_record(&records, object, &previous, recipe);
        content += content_hash(object, recipes.items[recipe].hash);
        previous = *object;
    }
    varint_put(bytes, (uint64_t)recipes.count);
    for (int i = 0; i < recipes.count; i++) {
        buffer_append(bytes, recipes.items[i].text, strlen(recipes.items[i].text) + 1);
    }
    varint_put(bytes, (uint64_t)objects.count);
    buffer_append(bytes, records.bytes, records.size);
    buffer_free(&records);
    text_set_free(&recipes);
    return content;
}

void shelf_pack(SceneryObjects objects, Buffer *bytes) {
    pack(objects, bytes);
}

Tile *shelf_make(SceneryObjects objects) {
    Buffer bytes = {0};
    uint64_t content = pack(objects, &bytes);
    int count = 0;
    for (int i = 0; i < objects.count; i++) {
        count += !scenery_is_group(&objects.items[i]);
    }
    Tile *tile = tile_packed(bytes.bytes, (int)bytes.size, count, content);
    buffer_free(&bytes);
    return tile;
}

typedef struct {
    VarintReader bytes;
    const char **recipes;
    int64_t recipe_count;
} Unpacking;

static bool take_recipes(Unpacking *from) {
    VarintReader *bytes = &from->bytes;
    from->recipe_count = varint_take(bytes);
    if (from->recipe_count > (int64_t)bytes->left) {
        return false;
    }
    from->recipes = memory_new(from->recipe_count, sizeof *from->recipes);
    for (int i = 0; i < from->recipe_count; i++) {
        const uint8_t *end = memchr(bytes->next, 0, bytes->left);
        if (!end) {
            return false;
        }
        from->recipes[i] = (const char *)bytes->next;
        bytes->left -= (size_t)(end + 1 - bytes->next);
        bytes->next = end + 1;
    }
    return true;
}

// `object` comes in as the record before.
static bool take_record(Unpacking *from, int shelf, SceneryObject *object) {
    VarintReader *bytes = &from->bytes;
    int64_t gap = varint_take(bytes);
    object->id += gap;
    object->group += varint_take_signed(bytes);
    object->x += varint_take_signed(bytes);
    object->y += varint_take_signed(bytes);
    int64_t turn = varint_take(bytes);
    int64_t scale = varint_take(bytes);
    int64_t recipe = varint_take(bytes);
    if (gap == 0 || object->id > SCENERY_MAX_ID || shelf_of(object->id) != shelf ||
        object->group < 0 || object->group > SCENERY_MAX_ID ||
        llabs(object->x) > SCENERY_MAX_POSITION || llabs(object->y) > SCENERY_MAX_POSITION ||
        turn >= SCENERY_FULL_TURN || scale < 1 || scale > SCENERY_MAX_SCALE ||
        recipe >= from->recipe_count) {
        return false;
    }
    object->turn = (int32_t)turn;
    object->scale = (int32_t)scale;
    object->recipe = from->recipes[recipe];
    return true;
}

static bool take_records(Unpacking *from, int shelf, SceneryObjects *objects) {
    int64_t count = varint_take(&from->bytes);
    if (count > (int64_t)(from->bytes.left / LEAST_RECORD_SIZE)) {
        return false;
    }
    objects->items = memory_resize(NULL, count, sizeof(SceneryObject));
    SceneryObject object = {0};
    while (objects->count < count && take_record(from, shelf, &object)) {
        objects->items[objects->count++] = object;
    }
    return objects->count == count && from->bytes.left == 0 && !from->bytes.has_failed;
}

bool shelf_unpack(int shelf, const uint8_t *bytes, size_t size, SceneryObjects *objects,
                  Error *error) {
    *objects = (SceneryObjects){0};
    Unpacking from = {.bytes = {.next = bytes, .left = size}};
    bool is_sound = size == 0 || (take_recipes(&from) && take_records(&from, shelf, objects));
    free(from.recipes);
    if (!is_sound) {
        free(objects->items);
        *objects = (SceneryObjects){0};
        return fail(error, ERROR_DAMAGED, "the scenery on shelf %d is damaged", shelf);
    }
    return true;
}

bool shelf_read(int shelf, Tile *tile, SceneryObjects *objects, Error *error) {
    *objects = (SceneryObjects){0};
    return tile_load(tile, error) &&
           shelf_unpack(shelf, tile_bytes(tile), (size_t)tile->width, objects, error);
}

// Beyond the end it is larger than any.
static int64_t id_at(SceneryObjects objects, int index) {
    return index < objects.count ? objects.items[index].id : INT64_MAX;
}

SceneryObjects shelf_merge(SceneryObjects old, SceneryObjects removed, SceneryObjects added) {
    SceneryObjects all = {memory_resize(NULL, old.count + added.count, sizeof(SceneryObject)), 0};
    for (int kept = 0, gone = 0, fresh = 0; kept < old.count || fresh < added.count;) {
        int64_t id = id_at(old, kept);
        if (id_at(added, fresh) <= id) {
            kept += id_at(added, fresh) == id;
            all.items[all.count++] = added.items[fresh++];
            continue;
        }
        while (id_at(removed, gone) < id) {
            gone++;
        }
        if (id_at(removed, gone) != id) {
            all.items[all.count++] = old.items[kept];
        }
        kept++;
    }
    return all;
}

void shelf_compare(SceneryObjects before, SceneryObjects after, SceneryObjects *removed,
                   SceneryObjects *added) {
    *removed = *added = (SceneryObjects){0};
    for (int old = 0, now = 0; old < before.count || now < after.count;) {
        if (id_at(before, old) < id_at(after, now)) {
            scenery_objects_add(removed, &before.items[old++]);
            continue;
        }
        bool was_there = id_at(before, old) == id_at(after, now);
        if (!was_there || !scenery_same(&before.items[old], &after.items[now])) {
            scenery_objects_add(added, &after.items[now]);
        }
        old += was_there;
        now++;
    }
}
