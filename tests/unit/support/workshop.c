#include "tests/unit/support/workshop.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/op_json.h"
#include "server/store/checkpoints.h"
#include "tests/unit/support/landscape.h"
#include "tests/unit/support/stamps.h"

#include <unistd.h>

#include "tests/unit/support/expect.h"

enum {
    MAX_ENTRIES = 100000
};

static void require(bool succeeded, const Error *error) {
    if (!succeeded) {
        fail_msg("%s", error->message);
    }
}

static void open_world(Workshop *shop) {
    Error error;
    shop->world = world_open(shop->path, false, &error);
    require(shop->world, &error);
    // So that cuts and flips fall the same way however slow the machine is.
    shop->world->cut_after.cost = INT64_MAX;
    shop->world->flip_budget = INT64_MAX;
    world_begin(shop->world);
}

Workshop workshop_open(int width, int height, double relief, double bound, uint64_t seed) {
    Landscape land = landscape_flat(width, height, 1, 1);
    landscape_roughen(&land, relief, &seed);
    Workshop shop = {
        .folder = text_format("/tmp/knoll-test-XXXXXX"),
        .base = landscape_terrain(&land),
        .undone = memory_new(MAX_ENTRIES, sizeof(bool)),
    };
    terrain_set_setting(shop.base, SETTING_FLOOR, grid_sample(&land.grid, -bound));
    terrain_set_setting(shop.base, SETTING_CEILING, grid_sample(&land.grid, bound));
    landscape_free(&land);
    assert_non_null(mkdtemp(shop.folder));
    shop.path = text_format("%s/what? 100%%.knoll", shop.folder);
    Error error;
    require(store_create(shop.path, shop.base, NULL, &error), &error);
    open_world(&shop);
    Buffer image = test_stamp_bytes();
    attachments_add(shop.world->store->db, &image, (char[SECRET_SIZE]){0});
    buffer_free(&image);
    return shop;
}

void workshop_close_world(Workshop *shop) {
    Error error;
    require(world_commit(shop->world, &error), &error);
    world_close(shop->world);
    shop->world = NULL;
}

void workshop_close(Workshop *shop) {
    if (shop->world) {
        workshop_close_world(shop);
    }
    assert_int_equal(unlink(shop->path), 0);
    assert_int_equal(rmdir(shop->folder), 0);
    for (int i = 0; i < shop->step_count; i++) {
        op_free(&shop->steps[i].op);
        terrain_free(shop->steps[i].restored);
    }
    terrain_free(shop->base);
    free(shop->steps);
    free(shop->undone);
    free(shop->path);
    free(shop->folder);
}

void workshop_commit(Workshop *shop) {
    Error error;
    require(world_commit(shop->world, &error), &error);
    world_begin(shop->world);
}

void workshop_reopen(Workshop *shop) {
    workshop_close_world(shop);
    open_world(shop);
}

Author author_numbered(int number) {
    Digest root = digest_of("tests");
    return (Author){.identity = digest_under(&root, "author %d", number), .name = "Tester"};
}

int64_t workshop_step(Workshop *shop, int author_number, int stroke_number, Op op) {
    Author author = author_numbered(author_number);
    Digest stroke =
        stroke_number ? digest_under(&author.identity, "%d", stroke_number) : (Digest){0};
    Error error;
    json_t *answer = world_step(shop->world, &author, &stroke, &op, NULL, &error);
    if (!answer) {
        require(error.code == ERROR_OUT_OF_BOUNDS, &error);
        op_free(&op);
        return 0;
    }
    int64_t entry = json_integer_at(answer, "id");
    json_decref(answer);
    shop->entry_count = entry > shop->entry_count ? entry : shop->entry_count;
    shop->steps = memory_grow(shop->steps, shop->step_count, sizeof(Done));
    shop->steps[shop->step_count++] = (Done){.op = op, .entry = entry};
    return entry;
}

FlipOutcome workshop_attempt(Workshop *shop, Flipping *flipping, json_t **answer) {
    Error error;
    FlipOutcome outcome = flipping_attempt(flipping, shop->world, answer, &error);
    if (outcome == FLIP_DONE) {
        require(*answer || error.code == ERROR_NOT_FOUND, &error);
        for (int i = 0; *answer && i < flipping->selection.count; i++) {
            shop->undone[flipping->selection.ids[i]] = !flipping->active;
        }
        flipping_end(flipping, shop->world);
        free(flipping->selection.ids);
    }
    return outcome;
}

int workshop_flip(Workshop *shop, int64_t entry) {
    Flipping flipping = {.author = author_numbered(0),
                         .selection = selection_of_one(entry),
                         .active = shop->undone[entry]};
    json_t *answer;
    assert_int_equal(workshop_attempt(shop, &flipping, &answer), FLIP_DONE);
    assert_non_null(answer);
    int skipped = (int)json_array_size(json_object_get(answer, "skipped"));
    json_decref(answer);
    return skipped;
}

static Terrain *replay_in_full(const Workshop *shop) {
    Terrain *terrain = terrain_copy(shop->base);
    for (int i = 0; i < shop->step_count; i++) {
        const Done *done = &shop->steps[i];
        Error error;
        if (shop->undone[done->entry]) {
            continue;
        }
        if (done->restored) {
            terrain_free(terrain);
            terrain = terrain_copy(done->restored);
        } else if (!op_apply(&done->op, &terrain, NULL, &error)) {
            require(error.code == ERROR_OUT_OF_BOUNDS, &error);
        }
    }
    return terrain;
}

int64_t workshop_checkpoint(Workshop *shop, Terrain **saved) {
    NewCheckpoint checkpoint = {
        .name = "Saved", .author = "Tester", .terrain = shop->world->now.terrain};
    Error error;
    int64_t id = checkpoint_add(shop->world->store->db, checkpoint, NULL, &error);
    require(id, &error);
    *saved = replay_in_full(shop);
    return id;
}

void workshop_restore(Workshop *shop, int64_t checkpoint, Terrain *saved) {
    json_t *json = json_pack("{s:s, s:I}", "op", "restore", "checkpoint", (json_int_t)checkpoint);
    Op op;
    Error error;
    require(op_from_json(json, OP_NEWEST, shop->world->grid, &op, &error), &error);
    json_decref(json);
    assert_int_not_equal(workshop_step(shop, 0, 0, op), 0);
    shop->steps[shop->step_count - 1].restored = saved;
}

void assert_equals_full_replay(const Workshop *shop) {
    Terrain *terrain = replay_in_full(shop);
    assert_int_equal(terrain_hash(shop->world->now.terrain), terrain_hash(terrain));
    terrain_free(terrain);
}

void assert_verifies(const Workshop *shop) {
    World *world = shop->world;
    Verified verified;
    Error error;
    require(history_verify(&world->log.history, world->grid, world->now.revision, &verified, NULL,
                           &error),
            &error);
    assert_int_equal(verified.steps, shop->step_count);
}
