#include "server/store/entries.h"
#include "tests/unit/support/landscape.h"
#include "tests/unit/support/ops.h"
#include "tests/unit/support/workshop.h"

#include <stdlib.h>

#include "tests/unit/support/expect.h"

static int64_t raise_at(Workshop *shop, int author, int stroke, int x, double amount) {
    return workshop_step(shop, author, stroke,
                         op_literal(shop->world->grid,
                                    "{'op': 'raise', 'at': [[%d, 30]], 'outer': 15, 'amount': %f}",
                                    x, amount));
}

// Three people draw interleaved strokes, close to the bounds, and flip entries of any age.
static int play_at_random(uint64_t seed, int turns) {
    Workshop shop = workshop_open(520, 200, 5, 14, seed);
    int strokes[3] = {1, 1, 1};
    int skipped = 0;
    for (int turn = 0; turn < turns; turn++) {
        int author = landscape_pick(&seed, 0, 2);
        strokes[author] += landscape_pick(&seed, 0, 5) == 0;
        workshop_step(&shop, author, strokes[author], random_op(shop.world->grid, 14, &seed));
        if (shop.entry_count > 0 && landscape_pick(&seed, 0, 24) == 0) {
            skipped += workshop_flip(&shop, landscape_pick(&seed, 1, (int)shop.entry_count));
            assert_equals_full_replay(&shop);
        }
        if (landscape_pick(&seed, 0, 99) == 0) {
            workshop_reopen(&shop);
        }
    }
    assert_true(shop.world->now.last_cut > turns / 2);
    assert_verifies(&shop);
    workshop_reopen(&shop);
    assert_equals_full_replay(&shop);
    workshop_close(&shop);
    return skipped;
}

TEST(any_flips_leave_what_a_full_replay_would) {
    // One short game; or with SEEDS, that many long ones.
    const char *count = getenv("SEEDS");
    int skipped = 0;
    for (uint64_t seed = 1; seed <= (count ? strtoull(count, NULL, 10) : 1); seed++) {
        skipped += play_at_random(seed, count ? 700 : 500);
    }
    // Or the bounds were never met, and that part went untested.
    assert_true(skipped > 0);
}

TEST(undoing_a_levelled_hill_digs_no_pit) {
    Workshop shop = workshop_open(64, 64, 0, 100, 1);
    int64_t hill = raise_at(&shop, 0, 0, 30, 10);
    workshop_step(&shop, 1, 0,
                  op_literal(shop.world->grid, "{'op': 'level', 'at': [[30, 30]], 'inner': 20, "
                                               "'outer': 30, 'height': 0}"));
    workshop_flip(&shop, hill);
    assert_int_equal(terrain_hash(shop.world->now.terrain), terrain_hash(shop.base));
    workshop_close(&shop);
}

TEST(a_step_that_would_now_cross_the_bounds_is_skipped_until_it_would_not) {
    Workshop shop = workshop_open(64, 64, 0, 10, 1);
    int64_t pit = raise_at(&shop, 0, 0, 30, -8);
    int64_t hill = raise_at(&shop, 0, 0, 30, 15);
    assert_int_equal(workshop_flip(&shop, pit), 1);
    workshop_reopen(&shop);
    assert_near(height_at(shop.world->now.terrain, 30, 30), 0, 0);
    json_t *entry = entries_describe(shop.world->store->db, shop.world->grid, hill);
    assert_int_equal(json_integer_at(entry, "skipped"), 1);
    json_decref(entry);

    assert_int_equal(workshop_flip(&shop, pit), 0);
    assert_near(height_at(shop.world->now.terrain, 30, 30), 7, 0);
    assert_verifies(&shop);
    workshop_close(&shop);
}

static int64_t steps_run_to_undo_first(Workshop *shop) {
    Flipping flipping = {.author = author_numbered(0), .selection = selection_of_one(1)};
    json_t *answer;
    Error error;
    assert_int_equal(flipping_attempt(&flipping, shop->world, &answer, &error), FLIP_DONE);
    int64_t steps_run = flipping.replay.steps_run;
    flipping_end(&flipping, shop->world);
    free(flipping.selection.ids);
    json_decref(answer);
    return steps_run;
}

TEST(replay_passes_over_what_lies_elsewhere) {
    Workshop shop = workshop_open(300, 64, 5, 2000, 1);
    raise_at(&shop, 0, 0, 30, 1);
    for (int i = 0; i < 600; i++) {
        raise_at(&shop, 0, 0, i == 400 ? 35 : 220, 1);
    }
    assert_int_equal(steps_run_to_undo_first(&shop), 1);
    workshop_close(&shop);
}

TEST(replay_stops_at_the_first_cut_where_tiles_come_out_the_same) {
    Workshop shop = workshop_open(64, 64, 5, 2000, 1);
    raise_at(&shop, 0, 0, 30, 1);
    workshop_step(&shop, 0, 0, op_literal(shop.world->grid, "{'op': 'generate'}"));
    for (int i = 0; i < 600; i++) {
        raise_at(&shop, 0, 0, 30, 1);
    }
    assert_in_range(steps_run_to_undo_first(&shop), 1, 128);
    workshop_close(&shop);
}

TEST(a_stroke_is_one_entry_until_it_is_undone_or_the_world_reopens) {
    Workshop shop = workshop_open(64, 64, 0, 100, 1);
    assert_int_equal(raise_at(&shop, 0, 7, 10, 1), 1);
    assert_int_equal(raise_at(&shop, 1, 7, 20, 1), 2);
    assert_int_equal(raise_at(&shop, 0, 7, 30, 1), 1);
    workshop_flip(&shop, 1);
    assert_int_equal(raise_at(&shop, 0, 7, 40, 1), 3);
    assert_int_equal(raise_at(&shop, 1, 7, 20, 1), 2);
    workshop_reopen(&shop);
    assert_int_equal(raise_at(&shop, 1, 7, 20, 1), 4);
    workshop_close(&shop);
}

// The entry flipped; 0 if there was none.
static int64_t flip_own(Workshop *shop, int author_number, bool active) {
    Flipping flipping = {.author = author_numbered(author_number),
                         .selection = selection_of_one(0),
                         .active = active};
    json_t *answer;
    workshop_attempt(shop, &flipping, &answer);
    int64_t id = json_integer_at(answer, "id");
    json_decref(answer);
    return id;
}

TEST(own_undo_and_redo_are_a_stack_for_each_author) {
    Workshop shop = workshop_open(64, 64, 0, 100, 1);
    for (int i = 0; i < 5; i++) {
        raise_at(&shop, 1 + i % 2, 0, 30, 1);
    }
    assert_int_equal(flip_own(&shop, 3, false), 0);
    assert_int_equal(flip_own(&shop, 1, false), 5);
    assert_int_equal(flip_own(&shop, 1, false), 3);
    assert_int_equal(flip_own(&shop, 2, true), 0);
    workshop_reopen(&shop);
    assert_int_equal(flip_own(&shop, 1, true), 3);
    raise_at(&shop, 1, 0, 30, 1);
    assert_int_equal(flip_own(&shop, 1, true), 0);
    assert_int_equal(flip_own(&shop, 2, false), 4);
    workshop_close(&shop);
}

TEST(a_checkpoint_outlasts_undo_and_a_restore_can_be_undone) {
    uint64_t seed = 5;
    Workshop shop = workshop_open(200, 130, 5, 14, seed);
    Terrain *saved = NULL;
    int64_t checkpoint = 0;
    for (int turn = 1; turn <= 300; turn++) {
        workshop_step(&shop, 0, 0, random_op(shop.world->grid, 14, &seed));
        if (turn % 70 == 20) {
            checkpoint = workshop_checkpoint(&shop, &saved);
        } else if (turn % 70 == 0) {
            workshop_reopen(&shop);
            workshop_restore(&shop, checkpoint, saved);
            saved = NULL;
            assert_equals_full_replay(&shop);
            workshop_flip(&shop, shop.entry_count - turn / 70 % 2);
        } else if (turn % 15 == 0) {
            workshop_flip(&shop, landscape_pick(&seed, 1, (int)shop.entry_count));
            assert_equals_full_replay(&shop);
        }
    }
    terrain_free(saved);
    assert_verifies(&shop);
    workshop_close(&shop);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_flips_leave_what_a_full_replay_would),
        cmocka_unit_test(undoing_a_levelled_hill_digs_no_pit),
        cmocka_unit_test(a_step_that_would_now_cross_the_bounds_is_skipped_until_it_would_not),
        cmocka_unit_test(replay_passes_over_what_lies_elsewhere),
        cmocka_unit_test(replay_stops_at_the_first_cut_where_tiles_come_out_the_same),
        cmocka_unit_test(a_stroke_is_one_entry_until_it_is_undone_or_the_world_reopens),
        cmocka_unit_test(own_undo_and_redo_are_a_stack_for_each_author),
        cmocka_unit_test(a_checkpoint_outlasts_undo_and_a_restore_can_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
