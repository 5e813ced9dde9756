// The queue of footfalls, against a stand-in for the server that applies each `seq` once.
#include "client-vr/floor/world/outbox.h"

#include "tests/unit/support/expect.h"

enum {
    MOST_SEQS = 4000
};

static const Floor floor_here = {.x = 1, .y = 1, .scale = 1, .columns = 6, .rows = 6, .tile = 0.3};

typedef struct {
    bool is_applied[MOST_SEQS];
    int forces[MOST_SEQS], entries[MOST_SEQS]; // of each step in the log
    int step_count, ends;
} Log;

// Footfalls are told apart by their forces. Both clocks run alike.
static void tread(Outbox *outbox, int force, double time) {
    outbox_add(outbox, &(Print){.length = 0.27, .force = force}, &floor_here, time, time);
}

static void apply(Log *log, const json_t *request) {
    int64_t seq = json_integer_at(request, "seq");
    if (log->is_applied[seq]) {
        return;
    }
    log->is_applied[seq] = true;
    if (strcmp(json_text_at(request, "type"), "end") == 0) {
        log->ends++;
    } else {
        log->entries[log->step_count] = (int)json_integer_at(request, "stroke");
        log->forces[log->step_count++] =
            (int)json_number_at(json_object_get(request, "op"), "force");
    }
}

// With no code, it is an `ack`. It frees the request.
static bool answer(Outbox *outbox, json_t *request, const char *code, double now, Error *error) {
    json_t *reply = json_pack("{s:s, s:O, s:i, s:s*, s:s}", "type", code ? "error" : "ack", "seq",
                              json_object_get(request, "seq"), "revision", 7, "code", code,
                              "message", "a reason");
    bool is_taken = outbox_answer(outbox, reply, now, error);
    json_decref(reply);
    json_decref(request);
    return is_taken;
}

static void drain(Outbox *outbox, Log *log, double now) {
    Error error;
    for (json_t *request; (request = outbox_next(outbox, now));) {
        apply(log, request);
        assert_true(answer(outbox, request, NULL, now, &error));
    }
}

TEST(a_visit_ends_after_half_a_minute_of_stillness) {
    Outbox outbox = {0};
    Log log = {0};
    tread(&outbox, 1, 10);
    tread(&outbox, 2, 39.9);
    outbox_pass_time(&outbox, 69.8);
    drain(&outbox, &log, 0);
    assert_int_equal(log.ends, 0);
    outbox_pass_time(&outbox, 70);
    drain(&outbox, &log, 0);
    assert_int_equal(log.ends, 1);
    tread(&outbox, 3, 500);
    drain(&outbox, &log, 0);
    assert_memory_equal(log.entries, ((int[]){1, 1, 2}), 3 * sizeof(int));
    outbox_free(&outbox);
}

TEST(a_visit_ends_after_five_minutes_of_walking) {
    Outbox outbox = {0};
    Log log = {0};
    for (int second = 0; second < 700; second++) {
        tread(&outbox, 700, second);
    }
    drain(&outbox, &log, 0);
    for (int second = 0; second < 700; second++) {
        assert_int_equal(log.entries[second], 1 + second / 300);
    }
    assert_int_equal(log.ends, 2);
    outbox_free(&outbox);
}

TEST(the_last_thousand_are_kept_less_those_before_a_wipe) {
    Outbox outbox = {0};
    Log log = {0};
    for (int i = 0; i < 1200; i++) {
        tread(&outbox, i, 40.0 * i);
    }
    assert_int_equal(outbox_unanswered_footfalls(&outbox), 1000);
    assert_int_equal(outbox.lost, 200);
    assert_in_range(outbox.count, 1000, 2000);
    assert_int_equal(outbox_wipe(&outbox, 40 * 299.5), 100);
    drain(&outbox, &log, 0);
    assert_int_equal(log.step_count, 900);
    for (int i = 0; i < 900; i++) {
        assert_int_equal(log.forces[i], 300 + i);
    }
    outbox_free(&outbox);
}

TEST(a_busy_world_is_tried_again_and_a_refusal_is_final) {
    Outbox outbox = {0};
    Log log = {0};
    Error error;
    tread(&outbox, 1, 0);
    tread(&outbox, 2, 1);
    outbox_pass_time(&outbox, INFINITY);
    json_t *first = outbox_next(&outbox, 0);
    json_t *second = outbox_next(&outbox, 0);
    assert_null(outbox_next(&outbox, 0));
    assert_false(answer(&outbox, first, "busy", 0, &error));
    assert_int_equal(error.code, ERROR_BUSY);
    assert_false(answer(&outbox, second, "out_of_bounds", 0, &error));
    assert_int_equal(error.code, ERROR_OUT_OF_BOUNDS);
    assert_null(outbox_next(&outbox, 0.5));
    drain(&outbox, &log, 1.5);
    assert_int_equal(log.step_count, 1);
    assert_int_equal(log.forces[0], 1);
    assert_int_equal(log.ends, 1);
    assert_int_equal(outbox.refused, 1);
    outbox_retire(&outbox, 6);
    assert_int_equal(outbox.count, 1);
    outbox_retire(&outbox, 7);
    assert_int_equal(outbox.count, 0);
    outbox_free(&outbox);
}

// A connection passes some of what is sent, answers some of that, and breaks.
static void break_connection(Outbox *outbox, Log *log, uint64_t *random) {
    int arriving = (int)(random_next(random) % 12);
    int answered = (int)(random_next(random) % (arriving + 1));
    Error error;
    json_t *request;
    for (int i = 0; (request = outbox_next(outbox, 0)); i++) {
        if (i < arriving) {
            apply(log, request);
        }
        if (i < answered) {
            answer(outbox, request, NULL, 0, &error);
        } else {
            json_decref(request);
        }
    }
    outbox_reconnect(outbox);
}

TEST(whatever_is_lost_each_footfall_is_logged_once_and_in_order) {
    Outbox outbox = {0};
    Log log = {0};
    uint64_t random = 1;
    double time = 0;
    for (int i = 0; i < 500; i++) {
        time += 35 * random_fraction(&random);
        tread(&outbox, i, time);
        if (random_fraction(&random) < 0.3) {
            break_connection(&outbox, &log, &random);
        }
    }
    drain(&outbox, &log, 0);
    assert_int_equal(log.step_count, 500);
    for (int i = 0; i < 500; i++) {
        assert_int_equal(log.forces[i], i);
    }
    outbox_free(&outbox);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_visit_ends_after_half_a_minute_of_stillness),
        cmocka_unit_test(a_visit_ends_after_five_minutes_of_walking),
        cmocka_unit_test(the_last_thousand_are_kept_less_those_before_a_wipe),
        cmocka_unit_test(a_busy_world_is_tried_again_and_a_refusal_is_final),
        cmocka_unit_test(whatever_is_lost_each_footfall_is_logged_once_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
