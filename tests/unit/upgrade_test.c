#include "common/base/text.h"
#include "server/store/schema.h"
#include "tests/unit/support/ops.h"
#include "tests/unit/support/workshop.h"

#include <stdlib.h>
#include <unistd.h>

#include "tests/unit/support/expect.h"

#define ADVICE "before a release run `make format-samples`; after one, add a migration first"

static const char *const samples[] = {"edited", "study"};

static Db *open_frozen(const char *path) {
    Error error;
    Db *db = db_open(path, DB_FROZEN, &error);
    if (!db) {
        fail_msg("%s: %s; " ADVICE, path, error.message);
    }
    return db;
}

static int64_t ask_file(const char *path, const char *sql) {
    Db *db = open_frozen(path);
    int64_t answer = db_scalar(db, sql, NULL);
    db_close(db);
    return answer;
}

static char *sample_path(int format, int sample) {
    return text_format("tests/formats/%d/%s.knoll", format, samples[sample]);
}

// A new string.
static char *schema_of(Db *db) {
    sqlite3_stmt *row = db_select(
        db, "SELECT group_concat(sql, char(10)) FROM (SELECT sql FROM sqlite_schema ORDER BY name)",
        NULL);
    assert_true(db_next(db, row));
    char *schema = text_format("%s", db_column_text(row, 0));
    db_finish(row);
    return schema;
}

TEST(every_kept_format_upgrades_to_exactly_todays_schema) {
    Workshop shop = workshop_open(9, 9, 0, 10, 1);
    char *todays = schema_of(shop.world->store->db);
    for (int format = 1; format <= schema_version(); format++) {
        char *kept = sample_path(format, 0);
        assert_int_equal(ask_file(kept, "PRAGMA user_version"), format);
        Error error;
        Store *store = store_open(kept, true, &error);
        char *schema = store ? schema_of(store->db) : NULL;
        if (!store || strcmp(schema, todays) != 0) {
            fail_msg("the schema has changed since %s was made: " ADVICE, kept);
        }
        store_close(store);
        free(schema);
        free(kept);
    }
    free(todays);
    workshop_close(&shop);
}

TEST(todays_samples_have_rows_in_every_table_and_tiles_in_every_layer) {
    char *paths[] = {sample_path(schema_version(), 0), sample_path(schema_version(), 1)};
    Db *db = open_frozen(paths[0]);
    // A closed world has no orphans.
    sqlite3_stmt *rows = db_select(
        db, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'orphans'", NULL);
    while (db_next(db, rows)) {
        char *sql = text_format("SELECT count(*) FROM %s", db_column_text(rows, 0));
        if (ask_file(paths[0], sql) + ask_file(paths[1], sql) == 0) {
            fail_msg("have tests/formats/make.ts fill the table %s", db_column_text(rows, 0));
        }
        free(sql);
    }
    db_close(db);
    World *world = world_open(paths[0], true, &(Error){0});
    assert_non_null(world);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        assert_false(
            tile_is_constant(terrain_tile(world->now.terrain, layer, 0, 0), &(int32_t){0}));
    }
    world_close(world);
    free(paths[0]);
    free(paths[1]);
}

// Formats that do not exist: the second needs the first, and the third fails half way.
static const char *const later_formats[] = {
    "ALTER TABLE entries ADD COLUMN note TEXT; UPDATE entries SET note = 'a ' || op",
    ("CREATE TABLE notes (entry INT, text TEXT); INSERT INTO notes SELECT id, note FROM entries;"
     "ALTER TABLE entries DROP COLUMN note"),
    "DELETE FROM notes; DELETE FROM steps; INSERT INTO nowhere VALUES (1)",
};

#define COUNT_NOTES "SELECT count(*) FROM notes WHERE text = 'a raise'"

// A closed world of three entries in today's format, which then becomes an old one.
typedef struct {
    Workshop shop;
    int format;
    uint64_t hash;
    char *kept; // where its copy is to be
} Old;

static Old old_world(int formats_since) {
    Old old = {.shop = workshop_open(70, 70, 5, 100, 1), .format = schema_version()};
    for (int i = 0; i < 3; i++) {
        workshop_step(&old.shop, 0, 0,
                      op_literal(old.shop.world->grid,
                                 "{'op': 'raise', 'at': [[%d, 30]], 'outer': 9, 'amount': 1}", i));
    }
    workshop_commit(&old.shop);
    old.hash = terrain_hash(old.shop.world->now.terrain);
    old.kept = text_format("%s.format-%d", old.shop.path, old.format);
    world_close(old.shop.world);
    old.shop.world = NULL;
    schema_pretend(later_formats, formats_since);
    return old;
}

static World *open_whole(const char *path, bool read_only, uint64_t hash) {
    Error error;
    World *world = world_open(path, read_only, &error);
    assert_string_equal(world ? "" : error.message, "");
    assert_int_equal(terrain_hash(world->now.terrain), hash);
    return world;
}

// It fails if anything else is left in the folder.
static void old_world_close(Old *old) {
    schema_pretend(NULL, 0);
    if (access(old->kept, F_OK) == 0) {
        world_close(open_whole(old->kept, true, old->hash));
        unlink(old->kept);
    }
    free(old->kept);
    workshop_close(&old->shop);
}

TEST(a_writer_keeps_a_copy_and_takes_each_step_in_turn) {
    Old old = old_world(2);
    old.shop.world = open_whole(old.shop.path, false, old.hash);
    world_begin(old.shop.world);
    assert_int_equal(db_scalar(old.shop.world->store->db, COUNT_NOTES, NULL), 3);
    workshop_flip(&old.shop, 1);
    workshop_reopen(&old.shop);
    assert_equals_full_replay(&old.shop);
    assert_verifies(&old.shop);
    assert_int_equal(db_scalar(old.shop.world->store->db, "PRAGMA user_version", NULL),
                     old.format + 2);
    assert_int_equal(ask_file(old.kept, "PRAGMA user_version"), old.format);
    old_world_close(&old);
}

TEST(a_reader_sees_the_new_format_and_leaves_nothing_changed) {
    Old old = old_world(2);
    setenv("TMPDIR", old.shop.folder, true);
    World *world = open_whole(old.shop.path, true, old.hash);
    unsetenv("TMPDIR");
    assert_int_equal(db_scalar(world->store->db, COUNT_NOTES, NULL), 3);
    assert_true(history_verify(&world->log.history, world->grid, world->now.revision,
                               &(Verified){0}, NULL, &(Error){0}));
    world_close(world);
    assert_int_equal(ask_file(old.shop.path, "PRAGMA user_version"), old.format);
    assert_int_not_equal(access(old.kept, F_OK), 0);
    old_world_close(&old);
}

TEST(a_step_that_fails_leaves_the_format_before_it_whole) {
    Old old = old_world(3);
    Error error;
    assert_null(world_open(old.shop.path, false, &error));
    assert_contains(error.message, "cannot be brought from format");
    assert_int_equal(ask_file(old.shop.path, "PRAGMA user_version"), old.format + 2);
    assert_int_equal(ask_file(old.shop.path, COUNT_NOTES), 3);

    schema_pretend(later_formats, 2);
    world_close(open_whole(old.shop.path, false, old.hash));
    schema_pretend(NULL, 0);
    assert_null(world_open(old.shop.path, false, &error));
    assert_contains(error.message, "needs a newer Knoll");
    old_world_close(&old);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kept_format_upgrades_to_exactly_todays_schema),
        cmocka_unit_test(todays_samples_have_rows_in_every_table_and_tiles_in_every_layer),
        cmocka_unit_test(a_writer_keeps_a_copy_and_takes_each_step_in_turn),
        cmocka_unit_test(a_reader_sees_the_new_format_and_leaves_nothing_changed),
        cmocka_unit_test(a_step_that_fails_leaves_the_format_before_it_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
