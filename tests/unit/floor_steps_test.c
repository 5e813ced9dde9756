// Steps found from force alone, against made-up walkers whose true steps are known.
#include "client-vr/floor/sensing/gait.h"
#include "client-vr/floor/sensing/spot.h"
#include "client-vr/floor/stroll.h"
#include "common/base/memory.h"
#include "common/base/numeric.h"
#include "tests/unit/support/ops.h"

#include "tests/unit/support/expect.h"

#include <stdio.h>

#define TICK 0.004
#define NOISE 1.5 // newtons either way, on every sensor

enum {
    MOST_STEPS = 64
};

typedef struct {
    GaitStep truth[MOST_STEPS];
    int walker[MOST_STEPS];
    int count;
    Foot found[MOST_STEPS];
    int found_count, landings;
} Scene;

typedef struct {
    int steps, found, extra, sided, wrong_sides, pairs, kept_pairs;
    double distance, turn, force; // sums of errors
} Score;

static void press(const Scene *scene, double time, uint64_t *seed, Forces *forces) {
    Layout layout = layout_default();
    for (int tile = 0; tile < layout_tile_count(&layout); tile++) {
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            forces->corners[tile][corner] = 0;
        }
    }
    for (int i = 0; i < scene->count; i++) {
        gait_press(&scene->truth[i], time, &layout, forces);
    }
    for (int tile = 0; tile < layout_tile_count(&layout); tile++) {
        for (int corner = 0; forces_on_tile(forces, tile) > 0 && corner < CORNER_COUNT; corner++) {
            float *force = &forces->corners[tile][corner];
            *force = (float)fmax(0, *force + number_between(seed, -NOISE, NOISE));
        }
    }
}

static void play(Scene *scene) {
    Layout layout = layout_default();
    Steps *steps = steps_new(&layout, NULL);
    static Forces forces;
    uint64_t seed = 1;
    double end = 0;
    for (int i = 0; i < scene->count; i++) {
        end = fmax(end, scene->truth[i].start + scene->truth[i].duration);
    }
    for (int tick = 0; tick * TICK < end + 0.1; tick++) {
        press(scene, tick * TICK, &seed, &forces);
        const Feet *feet = steps_update(steps, tick * TICK, &forces, NULL);
        for (int i = 0; i < feet->down_count; i++) {
            scene->landings += feet->down[i].fresh;
        }
        for (int i = 0; i < feet->footfall_count && scene->found_count < MOST_STEPS; i++) {
            scene->found[scene->found_count++] = feet->footfalls[i];
        }
    }
    steps_free(steps);
    assert_int_equal(scene->landings, scene->found_count);
}

// Keeps the steps that are wholly on the floor.
static void add_walk(Scene *scene, const GaitWalk *walk, int walker, GaitKind kind) {
    GaitStep steps[16];
    gait_plan(walk, steps, COUNT_OF(steps));
    for (int i = 0; i < COUNT_OF(steps); i++) {
        if (fmax(fabs(steps[i].at.x - 0.915), fabs(steps[i].at.y - 0.915)) < 0.915 - 0.14) {
            steps[i].kind = kind;
            scene->walker[scene->count] = walker;
            scene->truth[scene->count++] = steps[i];
        }
    }
}

// It passes `aside` to the right of the floor's middle.
static GaitWalk random_walk(uint64_t *seed, double heading, double aside, double stride) {
    FloorSpot from = spot_moved((FloorSpot){0.915, 0.915}, spot_from_heading(heading + 90), aside);
    GaitWalk walk = {.heading = heading, .stride = stride, .seed = random_next(seed)};
    walk.from = spot_moved(from, spot_from_heading(heading), -number_between(seed, 0.7, 1));
    walk.start = number_between(seed, 0.05, 0.5);
    walk.speed = stride / number_between(seed, 0.48, 0.68);
    walk.weight = number_between(seed, 300, 1000);
    walk.shoe = number_between(seed, 0.21, 0.31);
    return walk;
}

static const Foot *match(const Scene *scene, const GaitStep *step, bool *taken) {
    int best = -1;
    double nearest = 0.15;
    for (int i = 0; i < scene->found_count; i++) {
        double distance = spot_distance(scene->found[i].at, step->at);
        if (!taken[i] && distance < nearest && fabs(scene->found[i].landed - step->start) < 0.2) {
            best = i;
            nearest = distance;
        }
    }
    if (best >= 0) {
        taken[best] = true;
    }
    return best < 0 ? NULL : &scene->found[best];
}

static void judge(Scene *scene, Score *score) {
    play(scene);
    bool taken[MOST_STEPS] = {0};
    const Foot *before = NULL;
    score->steps += scene->count;
    score->extra += scene->found_count;
    for (int i = 0; i < scene->count; i++) {
        const GaitStep *step = &scene->truth[i];
        const Foot *foot = match(scene, step, taken);
        if (foot) {
            score->found++;
            score->extra--;
            score->distance += spot_distance(foot->at, step->at);
            score->turn += fabs(remainder(foot->heading - step->heading, 360));
            score->force += fabs(foot->peak / step->peak - 1);
            score->sided += foot->side != SIDE_EITHER;
            score->wrong_sides += foot->side != SIDE_EITHER && foot->side != step->side;
        }
        if (foot && before) {
            score->pairs++;
            score->kept_pairs +=
                (foot->walker == before->walker) == (scene->walker[i] == scene->walker[i - 1]);
        }
        before = foot;
    }
}

typedef struct {
    double found, extra, distance, turn; // the least share found; the most of the rest
} Bounds;

static void expect_score(const Score *score, Bounds bounds) {
    printf("# %d steps: %.1f%% found, %.1f%% extra; off by %.1f cm, %.1f degrees and %.1f%% of "
           "force; %d of %d sides wrong; %d of %d walkers right\n",
           score->steps, 100.0 * score->found / score->steps, 100.0 * score->extra / score->steps,
           100 * score->distance / score->found, score->turn / score->found,
           100 * score->force / score->found, score->wrong_sides, score->sided, score->kept_pairs,
           score->pairs);
    assert_true(score->found >= bounds.found * score->steps);
    assert_true(score->extra <= bounds.extra * score->steps);
    assert_true(score->distance <= bounds.distance * score->found);
    assert_true(score->turn <= bounds.turn * score->found);
}

static Score score_walks(int walkers, double shortest, double longest, GaitKind kind) {
    uint64_t seed = 7;
    Score score = {0};
    for (int round = 0; round < 72 / walkers; round++) {
        Scene scene = {0};
        double heading = walkers > 2 ? 90 * (round % 4) : number_between(&seed, 0, 360);
        for (int walker = 0; walker < walkers; walker++) {
            double lane =
                (walker - (walkers - 1) / 2.0) * 0.55 + number_between(&seed, -0.05, 0.05);
            double back = walker % 2;
            GaitWalk walk = random_walk(&seed, heading + 180 * back, back ? -lane : lane,
                                        number_between(&seed, shortest, longest));
            walk.turn = walkers == 1 ? number_between(&seed, -10, 10) : 0;
            add_walk(&scene, &walk, walker, kind);
        }
        judge(&scene, &score);
    }
    return score;
}

TEST(one_walker_is_followed_in_any_direction) {
    Score score = score_walks(1, 0.5, 0.75, GAIT_ROLL);
    expect_score(&score, (Bounds){0.99, 0.02, 0.015, 3});
    assert_true(score.force < 0.02 * score.found);
    assert_true(score.sided > 0.5 * score.found && score.wrong_sides < 0.03 * score.sided);
    assert_true(score.kept_pairs > 0.98 * score.pairs);
}

TEST(short_steps_that_share_tiles_are_told_apart) {
    Score score = score_walks(1, 0.3, 0.45, GAIT_ROLL);
    expect_score(&score, (Bounds){0.98, 0.02, 0.02, 5});
}

TEST(shuffles_are_steps) {
    Score score = score_walks(1, 0.15, 0.3, GAIT_FLAT);
    expect_score(&score, (Bounds){0.95, 0.05, 0.04, 45});
}

TEST(two_walkers_pass_each_other) {
    Score score = score_walks(2, 0.5, 0.75, GAIT_ROLL);
    expect_score(&score, (Bounds){0.97, 0.03, 0.02, 5});
    assert_true(score.kept_pairs > 0.85 * score.pairs);
}

TEST(three_walkers_fill_the_floor) {
    Score score = score_walks(3, 0.5, 0.75, GAIT_ROLL);
    expect_score(&score, (Bounds){0.97, 0.03, 0.02, 5});
    assert_true(score.kept_pairs > 0.8 * score.pairs);
}

TEST(a_tap_and_a_stomp_are_one_step_each_wherever_they_fall) {
    uint64_t seed = 3;
    for (int round = 0; round < 120; round++) {
        bool is_tap = round % 2;
        GaitStep step = {.kind = is_tap ? GAIT_TAP : GAIT_FLAT, .start = 0.02, .ramp = 0.02};
        step.duration = is_tap ? 0.08 : 0.2;
        step.peak = is_tap ? 90 : 1800;
        step.at.x = number_between(&seed, 0.2, 1.6);
        step.at.y = number_between(&seed, 0.2, 1.6);
        step.heading = number_between(&seed, 0, 360);
        Scene scene = {.truth = {step}, .count = 1};
        play(&scene);
        assert_int_equal(scene.found_count, 1);
        assert_near(scene.found[0].peak, step.peak, 0.2 * step.peak);
        assert_near(spot_distance(scene.found[0].at, step.at), 0, 0.1);
    }
}

// The second foot takes half the weight from the first, and both stay for three seconds.
TEST(standing_is_two_feet_on_one_tile_or_on_several) {
    uint64_t seed = 5;
    Score score = {0};
    for (int round = 0; round < 30; round++) {
        GaitStep left = {.kind = GAIT_STOP, .start = 0.02, .duration = 3, .ramp = 0.1, .peak = 350};
        left.at.x = number_between(&seed, 0.4, 1.4);
        left.at.y = number_between(&seed, 0.4, 1.4);
        left.heading = number_between(&seed, 0, 360);
        left.side = SIDE_LEFT;
        GaitStep right = left, early = left;
        right.at = spot_moved(left.at, spot_from_heading(left.heading + 90), 0.2);
        right.side = SIDE_RIGHT;
        right.start = 0.6;
        right.duration = 2.42;
        early.duration = 0.68;
        Scene scene = {.truth = {left, right, early}, .count = 3};
        Score own = {0};
        judge(&scene, &own);
        score.steps += 2;
        score.found += own.found;
        score.extra += own.extra;
        score.distance += own.distance;
        score.turn += own.turn;
    }
    expect_score(&score, (Bounds){0.95, 0.05, 0.03, 10});
}

TEST(a_walkers_velocity_comes_from_the_gait) {
    Scene scene = {0};
    add_walk(&scene,
             &(GaitWalk){.from = {0.2, 0.8},
                         .heading = 90,
                         .start = 0.1,
                         .speed = 0.9,
                         .stride = 0.47,
                         .weight = 700},
             0, GAIT_ROLL);
    play(&scene);
    assert_int_equal(scene.found_count, 4);
    for (int i = 1; i < 4; i++) {
        assert_near(spot_distance(scene.found[i].velocity, (FloorSpot){0.9, 0}), 0, 0.2);
    }
}

TEST(a_foot_that_stands_is_reported_once_and_a_glitch_never) {
    Layout layout = layout_default();
    Steps *steps = steps_new(&layout, NULL);
    int footfalls = 0;
    for (int tick = 0; tick <= 1000; tick++) {
        Forces forces = {0};
        forces_add_load(&forces, &layout, (FloorSpot){0.5, 0.5}, tick < 1000 ? 700 : 0);
        forces_add_load(&forces, &layout, (FloorSpot){1.5, 1.5}, tick % 100 == 50 ? 900 : 0);
        const Feet *feet = steps_update(steps, tick * TICK, &forces, NULL);
        footfalls += feet->footfall_count;
        assert_int_equal(footfalls, tick * TICK >= STEPS_STANDING_SECONDS);
        assert_int_equal(feet->down_count, tick >= 3 && tick < 1000);
    }
    steps_free(steps);
}

TEST(any_forces_give_one_footfall_for_each_foot) {
    Layout layout = layout_default();
    Steps *steps = steps_new(&layout, NULL);
    uint64_t seed = 11;
    Forces forces = {0};
    int unreported = 0;
    for (int tick = 0; tick <= 5000; tick++) {
        float *corners = forces.corners[random_next(&seed) % 36];
        bool is_lifted = random_next(&seed) % 3 == 0;
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            corners[corner] = is_lifted ? 0 : (float)(900 * pow(random_fraction(&seed), 4));
        }
        const Feet *feet =
            steps_update(steps, tick * TICK, tick < 5000 ? &forces : &(Forces){0}, NULL);
        for (int i = 0; i < feet->down_count; i++) {
            const Foot *foot = &feet->down[i];
            unreported += foot->fresh;
            assert_near(spot_distance(foot->at, (FloorSpot){0.915, 0.915}), 0, 1.5);
            assert_true(spot_length(foot->velocity) < 10 && foot->heading >= 0 &&
                        foot->heading < 360);
            assert_true(foot->peak > 0);
        }
        unreported -= feet->footfall_count;
    }
    assert_int_equal(unreported, 0);
    steps_free(steps);
}

TEST(a_drag_of_the_mouse_gives_one_footfall_for_each_step) {
    Layout layout = layout_default();
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        double places[4];
        for (int i = 0; i < 4; i++) {
            places[i] = number_between(&seed, 0.2, 1.6);
        }
        FloorSpot from = {places[0], places[1]}, to = {places[2], places[3]};
        double seconds = spot_distance(from, to) / number_between(&seed, 0.5, 3);
        Steps *steps = steps_new(&layout, NULL);
        Stroll stroll = {0};
        int footfalls = 0;
        for (int tick = 0; tick * TICK < seconds + 0.6; tick++) {
            double time = tick * TICK;
            StrollPress press = time < seconds ? STROLL_STEP + round % 3 : STROLL_LIFTED;
            stroll_point(&stroll, spot_toward(from, to, fmin(1, time / seconds)), press, time);
            Forces forces;
            Markers markers;
            stroll_sense(&stroll, &layout, time, &forces, &markers);
            footfalls += steps_update(steps, time, &forces, &markers)->footfall_count;
        }
        assert_int_equal(footfalls, stroll.count);
        steps_free(steps);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_walker_is_followed_in_any_direction),
        cmocka_unit_test(short_steps_that_share_tiles_are_told_apart),
        cmocka_unit_test(shuffles_are_steps),
        cmocka_unit_test(two_walkers_pass_each_other),
        cmocka_unit_test(three_walkers_fill_the_floor),
        cmocka_unit_test(a_tap_and_a_stomp_are_one_step_each_wherever_they_fall),
        cmocka_unit_test(standing_is_two_feet_on_one_tile_or_on_several),
        cmocka_unit_test(a_walkers_velocity_comes_from_the_gait),
        cmocka_unit_test(a_foot_that_stands_is_reported_once_and_a_glitch_never),
        cmocka_unit_test(any_forces_give_one_footfall_for_each_foot),
        cmocka_unit_test(a_drag_of_the_mouse_gives_one_footfall_for_each_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
