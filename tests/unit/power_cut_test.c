// Whatever anyone has seen outlasts a power cut, and a failing disk. TRIALS sets how many worlds
// each test goes through, with an outage before every write and sync.
#include "tests/rigs/disk/brittle.h"
#include "tests/rigs/disk/trial.h"

#include <stdlib.h>

#include "tests/unit/support/expect.h"

static TrialFigures run_trials(TrialPlan plan) {
    const char *given = getenv("TRIALS");
    long count = given ? strtol(given, NULL, 10) : 1;
    if (given && plan.outage_chance > 0) {
        plan.outage_chance = 1;
    }
    TrialFigures figures = {0};
    for (plan.seed = 1; (long)plan.seed <= count; plan.seed++) {
        trial_run(&plan, &figures);
    }
    print_message("# synchronous=%s: %d edits saved, %d refused; %d reads, %d writes and %d syncs "
                  "failed; %d outages, %d in checkpoints; %d losses\n",
                  plan.synchronous ? plan.synchronous : "the store's", figures.saved,
                  figures.refused, figures.failed_calls[DISK_READ],
                  figures.failed_calls[DISK_WRITE], figures.failed_calls[DISK_SYNC],
                  figures.outages, figures.checkpoint_outages, figures.losses);
    return figures;
}

TEST(no_power_cut_loses_what_has_been_seen) {
    TrialFigures figures = run_trials((TrialPlan){.rounds = 16, .outage_chance = 0.15});
    assert_string_equal(figures.first_loss.message, "");
    assert_true(figures.saved > 10 && figures.checkpoint_outages > 0);
}

TEST(with_fewer_syncs_the_same_test_finds_losses) {
    TrialFigures off = run_trials((TrialPlan){.rounds = 8, .synchronous = "OFF"});
    assert_contains(off.first_loss.message, "was seen, and is lost");
    TrialFigures normal = run_trials((TrialPlan){.rounds = 8, .synchronous = "NORMAL"});
    assert_contains(normal.first_loss.message, "was seen, and is lost");
}

TEST(a_failed_read_write_or_sync_refuses_whole_edits_and_the_next_go_on) {
    TrialFigures figures = run_trials((TrialPlan){.rounds = 40, .failure_chance = 0.7});
    assert_string_equal(figures.first_loss.message, "");
    assert_true(figures.saved > 10 && figures.refused > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_power_cut_loses_what_has_been_seen),
        cmocka_unit_test(with_fewer_syncs_the_same_test_finds_losses),
        cmocka_unit_test(a_failed_read_write_or_sync_refuses_whole_edits_and_the_next_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
