#include "common/base/memory.h"
#include "server/room/world/compaction.h"
#include "server/store/checkpoints.h"
#include "server/store/entries.h"
#include "server/store/marks.h"
#include "server/store/receipts.h"
#include "server/store/roads.h"
#include "tests/unit/support/landscape.h"
#include "tests/unit/support/ops.h"
#include "tests/unit/support/stamps.h"
#include "tests/unit/support/workshop.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/unit/support/expect.h"

#define RULE(...) ((FoldRule){.older_than = NAN, __VA_ARGS__})

static int64_t ask(const Workshop *shop, const char *sql) {
    return db_scalar(shop->world->store->db, sql, NULL);
}

static void assert_sound(World *world) {
    Error error;
    bool is_sound = history_verify(&world->log.history, world->grid, world->now.revision,
                                   &(Verified){0}, NULL, &error);
    assert_string_equal(is_sound ? "" : error.message, "");
}

static json_t *compact(Workshop *shop, FoldRule rule) {
    uint64_t hash = terrain_hash(shop->world->now.terrain);
    int64_t revision = shop->world->now.revision;
    Error error;
    assert_true(world_commit(shop->world, &error));
    json_t *result = world_compact(shop->world, &rule, NULL, &error);
    assert_string_equal(result ? "" : error.message, "");
    assert_int_equal(json_array_size(json_object_get(result, "notes")), 0);
    world_begin(shop->world);
    workshop_reopen(shop);
    assert_int_equal(terrain_hash(shop->world->now.terrain), hash);
    assert_int_equal(shop->world->now.revision, revision);
    assert_sound(shop->world);
    return result;
}

static int64_t compact_for(Workshop *shop, FoldRule rule, const char *field) {
    json_t *result = compact(shop, rule);
    int64_t count = json_integer_at(result, field);
    json_decref(result);
    return count;
}

static int64_t raise_at(Workshop *shop, int x) {
    return workshop_step(shop, 0, 0,
                         op_literal(shop->world->grid,
                                    "{'op': 'raise', 'at': [[%d, 30]], 'outer': 40, 'amount': 1}",
                                    x));
}

// The same is done to both worlds, but only one is ever compacted.
typedef struct {
    Workshop folded, whole;
    uint64_t seed;
    int strokes[3];
    Terrain *saved[2]; // of the newest checkpoint
    int64_t checkpoints;
    int64_t straddling_steps, folded_roads;
} Twins;

static Op any_op(const Workshop *shop, uint64_t seed) {
    const Grid *grid = shop->world->grid;
    int kind = landscape_pick(&seed, 0, 19);
    if (kind == 0) {
        return op_literal(grid, "{'op': 'road', 'path': [[5, %d, 0], [60, 40, 1]], 'width': 3}",
                          landscape_pick(&seed, 0, 60));
    }
    return kind < 3 ? random_scenery_op(grid, (int)shop->entry_count, &seed)
                    : random_op(grid, 14, &seed);
}

static void step_both(Twins *twins) {
    int author = landscape_pick(&twins->seed, 0, 2);
    twins->strokes[author] += landscape_pick(&twins->seed, 0, 3) == 0;
    uint64_t seed = (uint64_t)landscape_pick(&twins->seed, 1, 1000000000);
    int64_t entries[2];
    for (int i = 0; i < 2; i++) {
        Workshop *shop = i ? &twins->whole : &twins->folded;
        shop->world->cut_after.steps = 7;
        entries[i] = workshop_step(shop, author, twins->strokes[author], any_op(shop, seed));
    }
    assert_int_equal(entries[0], entries[1]);
}

static void flip_both(Twins *twins) {
    int64_t oldest = ask(&twins->folded, "SELECT min(id) FROM entries");
    if (oldest) {
        int64_t entry = landscape_pick(&twins->seed, (int)oldest, (int)twins->folded.entry_count);
        workshop_flip(&twins->folded, entry);
        workshop_flip(&twins->whole, entry);
    }
}

// Takes a checkpoint; or else restores the last, and removes every other one.
static void use_checkpoint(Twins *twins) {
    for (int i = 0; i < 2; i++) {
        Workshop *shop = i ? &twins->whole : &twins->folded;
        if (!twins->saved[i]) {
            twins->checkpoints += i == 0;
            assert_int_equal(workshop_checkpoint(shop, &twins->saved[i]), twins->checkpoints);
            db_run(
                shop->world->store->db, "UPDATE checkpoints SET revision = ? WHERE id = ?",
                DB_VALUES(db_integer(shop->world->now.revision), db_integer(twins->checkpoints)));
            continue;
        }
        workshop_restore(shop, twins->checkpoints, twins->saved[i]);
        twins->saved[i] = NULL;
        if (twins->checkpoints % 2) {
            checkpoint_remove(shop->world->store->db, twins->checkpoints);
        }
    }
}

static uint64_t hash_of_checkpoint(World *world, int64_t id) {
    Error error;
    Terrain *terrain =
        checkpoint_load(world->store->db, world->grid, &world->store->own_blobs.source, id, &error);
    assert_non_null(terrain);
    for (Key key = 0; key < key_limit(world->grid); key = key_next(key)) {
        assert_true(tile_load(terrain_get(terrain, key), &error));
    }
    uint64_t hash = terrain_hash(terrain);
    terrain_free(terrain);
    return hash;
}

static void assert_alike(const Twins *twins) {
    World *folded = twins->folded.world;
    World *whole = twins->whole.world;
    assert_int_equal(terrain_hash(folded->now.terrain), terrain_hash(whole->now.terrain));
    assert_int_equal(folded->now.revision, whole->now.revision);
    json_t *roads[] = {roads_in_effect(folded->store->db, &(Error){0}),
                       roads_in_effect(whole->store->db, &(Error){0})};
    assert_true(json_equal(roads[0], roads[1]));
    json_decref(roads[0]);
    json_decref(roads[1]);
}

static void compact_one(Twins *twins) {
    int keep = landscape_pick(&twins->seed, 0, 12);
    json_decref(compact(&twins->folded, RULE(.all = keep == 0, .keep = keep)));
    workshop_reopen(&twins->whole);
    assert_in_range(ask(&twins->folded, "SELECT count(*) FROM entries"), keep > 0, keep);
    for (int64_t id = 2; id <= twins->checkpoints; id += 2) {
        assert_int_equal(hash_of_checkpoint(twins->folded.world, id),
                         hash_of_checkpoint(twins->whole.world, id));
    }
    twins->straddling_steps += ask(&twins->folded, "SELECT count(*) FROM steps WHERE entry = 0");
    twins->folded_roads += ask(&twins->folded, "SELECT count(*) FROM folded_roads");
    Buffer image = test_stamp_bytes();
    attachments_add(twins->folded.world->store->db, &image, (char[SECRET_SIZE]){0});
    buffer_free(&image);
}

static void play_at_random(uint64_t seed) {
    Twins twins = {.folded = workshop_open(140, 70, 5, 14, seed),
                   .whole = workshop_open(140, 70, 5, 14, seed),
                   .seed = seed,
                   .strokes = {1, 1, 1}};
    for (int turn = 1; turn <= 260; turn++) {
        step_both(&twins);
        if (turn % 5 == 0) {
            flip_both(&twins);
        }
        if (turn % 31 == 0) {
            use_checkpoint(&twins);
        }
        if (turn % 23 == 0) {
            compact_one(&twins);
        }
        assert_alike(&twins);
    }
    assert_equals_full_replay(&twins.folded);
    assert_sound(twins.folded.world);
    // Or the hard cases went untested.
    assert_true(twins.straddling_steps > 0);
    assert_true(twins.folded_roads > 0);
    terrain_free(twins.saved[0]);
    terrain_free(twins.saved[1]);
    workshop_close(&twins.folded);
    workshop_close(&twins.whole);
}

TEST(a_compacted_world_goes_on_as_its_whole_twin_does) {
    const char *count = getenv("SEEDS");
    for (uint64_t seed = 1; seed <= (count ? strtoull(count, NULL, 10) : 1); seed++) {
        play_at_random(seed);
    }
}

TEST(each_rule_forgets_what_it_says_and_a_group_stays_whole) {
    Workshop shop = workshop_open(64, 64, 5, 100, 1);
    for (int i = 0; i < 10; i++) {
        raise_at(&shop, 30);
    }
    groups_add(shop.world->store->db, "Old", (int64_t[]){1, 2}, 2);
    groups_add(shop.world->store->db, "Split", (int64_t[]){4, 9}, 2);
    db_script(shop.world->store->db, "UPDATE entries SET time = time - 3 * 86400000 WHERE id <= 2;"
                                     "UPDATE entries SET locked = 1 WHERE id = 10");
    assert_int_equal(compact_for(&shop, RULE(.keep = 99), "entries"), 0);
    assert_int_equal(compact_for(&shop, (FoldRule){.older_than = 4}, "entries"), 0);
    assert_int_equal(compact_for(&shop, (FoldRule){.older_than = 2}, "entries"), 2);
    assert_int_equal(compact_for(&shop, RULE(.before = 7), "entries"), 3);
    assert_int_equal(ask(&shop, "SELECT sum(id) FROM entries"), 4 + 7 + 8 + 9 + 10);
    assert_int_equal(ask(&shop, "SELECT sum(id) FROM entry_groups"), 2);
    assert_int_equal(ask(&shop, "SELECT id FROM entries WHERE locked"), 10);
    workshop_flip(&shop, 4);
    assert_equals_full_replay(&shop);
    assert_int_equal(compact_for(&shop, RULE(.all = true), "undone"), 1);
    assert_int_equal(raise_at(&shop, 30), 11);
    workshop_close(&shop);
}

TEST(what_nothing_refers_to_goes_and_the_rest_stays) {
    Workshop shop = workshop_open(64, 64, 5, 100, 1);
    Terrain *saved[3];
    for (int i = 0; i < 3; i++) {
        raise_at(&shop, 30);
        checkpoint_remove(shop.world->store->db, workshop_checkpoint(&shop, &saved[i]));
    }
    workshop_restore(&shop, 1, saved[0]);
    terrain_free(saved[1]);
    terrain_free(saved[2]);
    Digest keys[] = {digest_of("old"), digest_of("new")};
    json_t *answer = json_object();
    receipts_add(shop.world->store->db, &keys[0], answer);
    db_script(shop.world->store->db,
              "UPDATE receipts SET time = time - 8 * 86400000; INSERT INTO target VALUES (2)");
    receipts_add(shop.world->store->db, &keys[1], answer);
    json_decref(answer);

    assert_int_equal(compact_for(&shop, RULE(.keep = 1), "uploads"), 1);
    assert_int_equal(ask(&shop, "SELECT sum(id) FROM checkpoints"), 1 + 2);
    assert_null(receipts_find(shop.world->store->db, &keys[0]));
    assert_int_equal(ask(&shop, "SELECT count(*) FROM receipts"), 1);

    db_script(shop.world->store->db, "DELETE FROM target");
    assert_int_equal(compact_for(&shop, RULE(.all = true), "checkpoints"), 2);
    assert_int_equal(ask(&shop, "SELECT count(*) FROM blobs"), 1);
    assert_int_equal(ask(&shop, "SELECT count(*) FROM cuts"), 1);
    workshop_close(&shop);
}

static void die(int signal_number) {
    (void)signal_number;
    raise(SIGKILL);
}

// In a process that is killed, or else refused, at its first write beyond `limit` in any file.
static int compact_within(const char *path, rlim_t limit, bool is_killed) {
    pid_t child = fork();
    if (child == 0) {
        Error error;
        World *world = world_open(path, false, &error);
        signal(SIGXFSZ, is_killed ? die : SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
        bool is_done = world_compact(world, &RULE(.keep = 20), NULL, &error);
        world_close(world);
        _exit(!is_done);
    }
    int status;
    waitpid(child, &status, 0);
    return status;
}

static off_t size_of(const char *path) {
    struct stat about;
    assert_int_equal(stat(path, &about), 0);
    return about.st_size;
}

TEST(a_kill_or_a_full_disk_at_any_point_loses_nothing_and_the_file_shrinks) {
    Workshop shop = workshop_open(128, 64, 5, 1000, 1);
    shop.world->cut_after.steps = 4;
    for (int i = 0; i < 120; i++) {
        raise_at(&shop, i);
    }
    workshop_commit(&shop);
    uint64_t hash = terrain_hash(shop.world->now.terrain);
    world_close(shop.world);
    shop.world = NULL;
    off_t size_before = size_of(shop.path);
    int kills[2] = {0}; // that left it whole, and folded
    bool is_finished = false;
    for (int round = 1; !is_finished; round++) {
        bool is_killed = round % 3;
        int status = compact_within(shop.path, (rlim_t)round * 17000, is_killed);
        World *world = world_open(shop.path, false, &(Error){0});
        assert_non_null(world);
        assert_int_equal(terrain_hash(world->now.terrain), hash);
        int64_t entries = db_scalar(world->store->db, "SELECT count(*) FROM entries", NULL);
        assert_true(entries == 20 || (entries == 120 && status != 0));
        assert_sound(world);
        world_close(world);
        kills[entries == 20] += WIFSIGNALED(status);
        is_finished = is_killed && status == 0;
    }
    assert_true(kills[0] > 0 && kills[1] > 0);
    assert_in_range(size_of(shop.path), 1, size_before * 2 / 3);
    workshop_close(&shop);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compacted_world_goes_on_as_its_whole_twin_does),
        cmocka_unit_test(each_rule_forgets_what_it_says_and_a_group_stays_whole),
        cmocka_unit_test(what_nothing_refers_to_goes_and_the_rest_stays),
        cmocka_unit_test(a_kill_or_a_full_disk_at_any_point_loses_nothing_and_the_file_shrinks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
