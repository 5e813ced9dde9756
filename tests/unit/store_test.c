#include "common/base/memory.h"
#include "tests/unit/support/ops.h"
#include "tests/unit/support/workshop.h"

#include <sys/stat.h>
#include <unistd.h>

#include "tests/unit/support/expect.h"

static Op hill(const Workshop *shop) {
    return op_literal(shop->world->grid,
                      "{'op': 'raise', 'at': [[60, 60]], 'outer': 30, 'amount': 0.1}");
}

// With a cut behind it, and steps after that.
static Workshop worked_shop(void) {
    Workshop shop = workshop_open(200, 130, 20, 1000, 1);
    for (int i = 0; i < 130; i++) {
        workshop_step(&shop, 0, 0, hill(&shop));
    }
    workshop_commit(&shop);
    return shop;
}

TEST(a_commit_that_finds_the_disk_full_puts_the_world_back) {
    Workshop shop = worked_shop();
    World *world = shop.world;
    db_script(world->store->db, "PRAGMA max_page_count = 1");
    Author author = author_numbered(0);
    Error error;
    for (int i = 0; i < 200; i++) {
        Op op = hill(&shop);
        json_decref(world_step(world, &author, &(Digest){0}, &op, NULL, &error));
        op_free(&op);
    }
    assert_false(world_commit(world, &error));
    assert_int_equal(error.code, ERROR_STORAGE);
    assert_contains(error.message, "full");
    assert_int_equal(world->now.revision, 130);
    assert_equals_full_replay(&shop);

    db_script(world->store->db, "PRAGMA max_page_count = 1000000");
    world_begin(world);
    assert_int_equal(workshop_step(&shop, 0, 0, hill(&shop)), 131);
    workshop_reopen(&shop);
    assert_equals_full_replay(&shop);
    assert_verifies(&shop);
    workshop_close(&shop);
}

static void *hold_write_lock(void *db) {
    usleep(50000);
    db_rollback(db);
    return NULL;
}

TEST(an_edit_waits_for_another_connection_that_has_the_write_lock) {
    Workshop shop = workshop_open(64, 64, 0, 1000, 1);
    Error error;
    assert_true(world_commit(shop.world, &error));
    Db *other = db_open(shop.path, DB_READ_WRITE, &error);
    db_script(other, "BEGIN IMMEDIATE");
    assert_true(db_ok(other, &error));
    pthread_t holder;
    assert_int_equal(pthread_create(&holder, NULL, hold_write_lock, other), 0);
    world_begin(shop.world);
    workshop_step(&shop, 0, 0, hill(&shop));
    bool is_saved = world_commit(shop.world, &error);
    pthread_join(holder, NULL);
    db_close(other);
    assert_true(is_saved);
    world_begin(shop.world);
    workshop_close(&shop);
}

// As if the steps since the last cut had taken so long.
static void close_after_working(Workshop *shop, int64_t microseconds) {
    assert_true(world_commit(shop->world, &(Error){0}));
    shop->world->now.tail.cost = microseconds;
    world_prepare_to_close(shop->world);
    world_begin(shop->world);
    workshop_reopen(shop);
}

TEST(costly_steps_are_not_left_for_every_opening_to_replay) {
    Workshop shop = worked_shop();
    close_after_working(&shop, 1000);
    assert_int_equal(shop.world->now.tail.steps, 2);
    workshop_flip(&shop, 129);
    close_after_working(&shop, 50000);
    assert_int_equal(shop.world->now.tail.steps, 0);
    assert_verifies(&shop);
    for (int entry = 129; entry <= 130; entry++) {
        workshop_flip(&shop, entry);
        workshop_reopen(&shop);
        assert_equals_full_replay(&shop);
    }
    assert_verifies(&shop);
    workshop_close(&shop);
}

static int64_t blob_count(const Workshop *shop) {
    return db_scalar(shop->world->store->db, "SELECT count(*) FROM blobs", NULL);
}

TEST(a_snapshot_still_loads_tiles_that_an_undo_has_replaced_and_they_go_at_close) {
    Workshop shop = workshop_open(200, 130, 20, 1000, 1);
    for (int i = 0; i < 128; i++) {
        workshop_step(&shop, 0, 0, hill(&shop));
    }
    double height = height_at(shop.world->now.terrain, 60, 60);
    int64_t blobs = blob_count(&shop);
    workshop_reopen(&shop);
    Terrain *snapshot = terrain_copy(shop.world->now.terrain);
    for (int i = 1; i <= 3; i++) {
        workshop_flip(&shop, i);
        workshop_commit(&shop);
    }
    assert_near(height_at(snapshot, 60, 60), height, 0);
    terrain_free(snapshot);
    workshop_reopen(&shop);
    assert_int_equal(blob_count(&shop), blobs);
    workshop_close(&shop);
}

// Closes the world, and changes its file behind its back.
static void tamper(Workshop *shop, const char *sql) {
    db_script(shop->world->store->db, sql);
    Error error;
    assert_true(world_commit(shop->world, &error));
    world_close(shop->world);
    shop->world = NULL;
}

static void assert_damage_is_found(const char *sql, bool on_opening, const char *words) {
    Workshop shop = worked_shop();
    tamper(&shop, sql);
    Error error;
    World *world = world_open(shop.path, true, &error);
    assert_int_equal(world == NULL, on_opening);
    if (world) {
        Verified verified;
        assert_false(
            history_verify(&world->log.history, world->grid, 130, &verified, NULL, &error));
        world_close(world);
    }
    assert_int_equal(error.code, ERROR_DAMAGED);
    assert_contains(error.message, words);
    workshop_close(&shop);
}

TEST(damage_is_found_on_opening_or_by_verifying) {
    assert_damage_is_found("UPDATE steps SET op = replace(op, '30', '31') WHERE revision = 5",
                           false, "replaying the log");
    assert_damage_is_found("UPDATE blobs SET coded = (SELECT coded FROM blobs WHERE id = 2)"
                           " WHERE id = 3",
                           false, "hash");
    assert_damage_is_found("UPDATE blobs SET coded = substr(coded, 1, 99) WHERE id = 3", false,
                           "truncated");
    assert_damage_is_found("DELETE FROM steps WHERE revision = 130", true, "hash");
    assert_damage_is_found("UPDATE steps SET version = 99", true, "newer Knoll");
    assert_damage_is_found("UPDATE world SET width = 100", true, "damaged");
    assert_damage_is_found("DROP TABLE cuts", true, "cuts");
    assert_damage_is_found("PRAGMA user_version = 999", true, "newer Knoll");
    assert_damage_is_found("PRAGMA application_id = 7", true, "not a Knoll world");
}

TEST(a_truncated_file_is_refused_and_left_as_it_is) {
    Workshop shop = worked_shop();
    tamper(&shop, "");
    struct stat before;
    assert_int_equal(stat(shop.path, &before), 0);
    assert_int_equal(truncate(shop.path, before.st_size / 2), 0);
    assert_int_equal(stat(shop.path, &before), 0);
    Error error;
    assert_null(world_open(shop.path, false, &error));
    assert_int_equal(error.code, ERROR_DAMAGED);
    struct stat after;
    assert_int_equal(stat(shop.path, &after), 0);
    assert_memory_equal(&after.st_mtim, &before.st_mtim, sizeof after.st_mtim);
    workshop_close(&shop);
}

TEST(a_world_has_one_writer_or_many_readers) {
    Workshop shop = worked_shop();
    Error error;
    assert_null(world_open(shop.path, true, &error));
    assert_int_equal(error.code, ERROR_BUSY);
    tamper(&shop, "");
    World *readers[] = {world_open(shop.path, true, &error), world_open(shop.path, true, &error)};
    assert_null(world_open(shop.path, false, &error));
    for (int i = 0; i < COUNT_OF(readers); i++) {
        assert_non_null(readers[i]);
        world_close(readers[i]);
    }
    workshop_close(&shop);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_commit_that_finds_the_disk_full_puts_the_world_back),
        cmocka_unit_test(
            a_snapshot_still_loads_tiles_that_an_undo_has_replaced_and_they_go_at_close),
        cmocka_unit_test(an_edit_waits_for_another_connection_that_has_the_write_lock),
        cmocka_unit_test(costly_steps_are_not_left_for_every_opening_to_replay),
        cmocka_unit_test(damage_is_found_on_opening_or_by_verifying),
        cmocka_unit_test(a_truncated_file_is_refused_and_left_as_it_is),
        cmocka_unit_test(a_world_has_one_writer_or_many_readers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
