// proto/golden/scenery/NAME.bin takes a shelf from the `before` of NAME.json to its `after`. To add
// a frame, write its JSON and run this with WRITE_GOLDEN=1.
#include "common/base/text.h"
#include "common/scenery/recipe_text.h"
#include "common/scenery/stock.h"
#include "proto/client/replica.h"
#include "proto/scenery_frame.h"
#include "tests/unit/support/ops.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/unit/support/expect.h"

static Terrain *bare_terrain(void) {
    Grid grid;
    assert_true(grid_init(&grid, 33, 33, 100, 100, &(Error){0}));
    return terrain_new(&grid);
}

static Terrain *terrain_with(const json_t *records) {
    SceneryObjects objects = {0};
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        SceneryObject object = {
            .id = json_integer_at(record, "id"),
            .group = json_integer_at(record, "group"),
            .x = json_integer_at(record, "x"),
            .y = json_integer_at(record, "y"),
            .turn = (int32_t)json_integer_at(record, "turn"),
            .scale = (int32_t)json_integer_at(record, "scale"),
            .recipe = json_text_at(record, "recipe"),
        };
        scenery_objects_add(&objects, &object);
    }
    Terrain *terrain = bare_terrain();
    assert_true(scenery_add(terrain, objects, &(Error){0}));
    free(objects.items);
    return terrain;
}

// Of the shelves that differ; with no `before`, of the first `count` whole.
static Buffer frame_between(const Terrain *before, const Terrain *after, int count) {
    Buffer frame = {0};
    FrameHeader header = {.complete = true, .revision = 1, .hash = terrain_hash(after)};
    frame_write_header(buffer_reserve(&frame, FRAME_HEADER_SIZE), header);
    frame.size = FRAME_HEADER_SIZE;
    for (int shelf = 0; shelf < count; shelf++) {
        Key key = shelf_key(shelf);
        if (!before || !tile_equal(terrain_get(before, key), terrain_get(after, key))) {
            assert_true(frame_put_shelf(&frame, shelf, before, after, &(Error){0}));
        }
    }
    return frame;
}

// Frees the frame, and returns its size.
static size_t take_frame(Replica *replica, Buffer frame) {
    size_t size = frame.size;
    assert_true(replica_apply(replica, frame.bytes, frame.size, NULL, &(Error){0}));
    buffer_free(&frame);
    return size;
}

static void assert_holds(const Replica *replica, const Terrain *terrain) {
    Bitset differing = bitset_make(key_limit(terrain_grid(terrain)));
    terrain_differences(replica_terrain(replica, 0), terrain, &differing);
    assert_true(bitset_is_empty(&differing));
    assert_int_equal(terrain_hash(replica_terrain(replica, 0)), replica_header(replica).hash);
    bitset_free(&differing);
}

static void assert_file_holds(const char *path, const Buffer *frame) {
    bool writes = getenv("WRITE_GOLDEN");
    FILE *file = fopen(path, writes ? "w+b" : "rb");
    assert_non_null(file);
    if (writes) {
        assert_int_equal(fwrite(frame->bytes, 1, frame->size, file), frame->size);
        assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    }
    uint8_t kept[4096];
    assert_int_equal(fread(kept, 1, sizeof kept, file), frame->size);
    assert_memory_equal(kept, frame->bytes, frame->size);
    fclose(file);
}

static void check_golden(const char *json_path) {
    json_t *golden = json_load_file(json_path, JSON_REJECT_DUPLICATES, NULL);
    const json_t *records = json_object_get(golden, "before");
    Terrain *before = terrain_with(records);
    Terrain *after = terrain_with(json_object_get(golden, "after"));
    Buffer frame = frame_between(json_is_null(records) ? NULL : before, after, 1);
    char *path = text_format("%.*sbin", (int)(strlen(json_path) - strlen("json")), json_path);
    assert_file_holds(path, &frame);

    Replica *replica = replica_new(terrain_grid(after));
    take_frame(replica, frame_between(NULL, before, 1));
    take_frame(replica, frame);
    assert_holds(replica, after);
    replica_free(replica);
    free(path);
    terrain_free(before);
    terrain_free(after);
    json_decref(golden);
}

TEST(golden_frames_encode_and_decode) {
    glob_t found;
    assert_int_equal(glob("proto/golden/scenery/*.json", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        check_golden(found.gl_pathv[i]);
    }
    globfree(&found);
}

TEST(a_replica_follows_any_edits_by_their_diffs) {
    uint64_t seed = 7;
    Terrain *terrain = bare_terrain();
    Replica *replica = replica_new(terrain_grid(terrain));
    take_frame(replica, frame_between(NULL, terrain, SHELF_COUNT));
    for (int entry = 1; entry <= 150; entry++) {
        Terrain *before = terrain_copy(terrain);
        Op op = random_scenery_op(terrain_grid(terrain), entry, &seed);
        if (op.type->number) {
            op.type->number(op.args, (int64_t)entry * SCENERY_IDS_PER_ENTRY);
        }
        apply_and_free(&terrain, op);
        take_frame(replica, frame_between(before, terrain, SHELF_COUNT));
        assert_holds(replica, terrain);
        terrain_free(before);
    }
    assert_true(scenery_count(terrain) > 300);
    replica_free(replica);
    terrain_free(terrain);
}

#define OAK "{\"model\":\"tree\",\"version\":1,\"height\":12}"

static Terrain *forest_of(int count) {
    uint64_t seed = 1;
    SceneryObjects trees = {0};
    for (int i = 1; i <= count; i++) {
        SceneryObject tree = {
            .id = SCENERY_IDS_PER_ENTRY + i,
            .group = SCENERY_IDS_PER_ENTRY,
            .x = scenery_position(3200 * random_fraction(&seed)),
            .y = scenery_position(3200 * random_fraction(&seed)),
            .turn = scenery_turn(360 * random_fraction(&seed)),
            .scale = scenery_scale(0.5 + random_fraction(&seed)),
            .recipe = OAK,
        };
        scenery_objects_add(&trees, &tree);
    }
    Terrain *terrain = bare_terrain();
    assert_true(scenery_add(terrain, trees, &(Error){0}));
    free(trees.items);
    return terrain;
}

TEST(a_large_forest_is_small_on_the_wire_and_one_tree_less_is_a_few_bytes) {
    Terrain *forest = forest_of(100000);
    Replica *replica = replica_new(terrain_grid(forest));
    assert_in_range(take_frame(replica, frame_between(NULL, forest, SHELF_COUNT)), 1, 1600000);
    Terrain *after = terrain_copy(forest);
    apply_and_free(&after, op_literal(terrain_grid(after), "{'op': 'erase', 'ids': [10054321]}"));
    assert_in_range(take_frame(replica, frame_between(forest, after, SHELF_COUNT)), 1, 40);
    assert_holds(replica, after);
    assert_int_equal(scenery_count(replica_terrain(replica, 0)), 99999);
    replica_free(replica);
    terrain_free(after);
    terrain_free(forest);
}

TEST(a_shelf_is_followed_by_the_extents_of_its_recipes) {
    Terrain *forest = forest_of(3);
    Buffer frame = frame_between(NULL, forest, 1);
    SceneryRecipe oak;
    assert_true(scenery_recipe_from_text(OAK, &oak, &(Error){0}));
    const float sizes[] = {(float)scenery_extent(&oak).radius, (float)scenery_extent(&oak).top};
    const uint8_t *section = frame.bytes + frame.size - sizeof sizes - 2;
    assert_int_equal(section[0], SECTION_EXTENTS);
    assert_int_equal(section[1], sizeof sizes);
    assert_memory_equal(section + 2, sizes, sizeof sizes);
    scenery_recipe_free(&oak);
    buffer_free(&frame);
    terrain_free(forest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(golden_frames_encode_and_decode),
        cmocka_unit_test(a_replica_follows_any_edits_by_their_diffs),
        cmocka_unit_test(a_large_forest_is_small_on_the_wire_and_one_tree_less_is_a_few_bytes),
        cmocka_unit_test(a_shelf_is_followed_by_the_extents_of_its_recipes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
