#include "server/room/turns.h"

#include "common/base/memory.h"
#include "common/base/numeric.h"
#include "tests/unit/support/expect.h"

typedef struct {
    Author author;
    double cost; // of each of their items
    int served;
} Asker;

static Asker asker(uint8_t link, uint8_t person, double cost) {
    return (Asker){.author = {.link = {{link}}, .identity = {{link, person}}}, .cost = cost};
}

static void ask(Turns *turns, Asker *who, int count) {
    for (int i = 0; i < count; i++) {
        turns_add(turns, &who->author, who);
    }
}

static Asker *serve(Turns *turns) {
    const Asker *expected = turns_peek(turns);
    Asker *who = turns_take(turns);
    assert_ptr_equal(who, expected);
    if (who) {
        who->served++;
        turns_finish(turns, &who->author, who->cost);
    }
    return who;
}

static void serve_times(Turns *turns, int count) {
    for (int i = 0; i < count; i++) {
        assert_non_null(serve(turns));
    }
}

static void drain(Turns *turns) {
    while (serve(turns)) {
    }
    assert_true(LIST_EMPTY(&turns->links.shares));
}

TEST(a_newcomer_goes_ahead_of_a_backlog_and_time_is_shared_by_cost) {
    for (uint8_t link = 1; link <= 2; link++) {
        Turns turns = {0};
        Asker heavy = asker(1, 1, 100);
        Asker light = asker(link, 2, 1);
        ask(&turns, &heavy, 1000);
        serve_times(&turns, 50);
        ask(&turns, &light, 1000);
        serve_times(&turns, 505);
        assert_int_equal(light.served, 500);
        assert_int_equal(heavy.served, 55);
        drain(&turns);
    }
}

TEST(posing_as_many_people_gains_nothing_on_another_link) {
    Turns turns = {0};
    Asker posers[50];
    for (int i = 0; i < COUNT_OF(posers); i++) {
        posers[i] = asker(1, (uint8_t)i, 1);
        ask(&turns, &posers[i], 20);
    }
    Asker honest = asker(2, 0, 1);
    ask(&turns, &honest, 500);
    serve_times(&turns, 200);
    assert_int_equal(honest.served, 100);
    drain(&turns);
}

TEST(one_who_sends_a_costly_item_at_a_time_still_pays) {
    Turns turns = {0};
    Asker heavy = asker(1, 0, 100);
    Asker light = asker(2, 0, 1);
    ask(&turns, &light, 2000);
    ask(&turns, &heavy, 1);
    while (light.served < 1000) {
        ask(&turns, &heavy, serve(&turns) == &heavy);
    }
    assert_in_range(heavy.served, 9, 11);
    drain(&turns);
}

TEST(a_stream_of_newcomers_starves_nobody) {
    Turns turns = {0};
    Asker steady = asker(1, 0, 1);
    Asker newcomers[200];
    ask(&turns, &steady, 1000);
    for (int i = 0; i < COUNT_OF(newcomers); i++) {
        newcomers[i] = asker(1, (uint8_t)(i + 1), 1);
        ask(&turns, &newcomers[i], 1);
        serve_times(&turns, 1);
    }
    assert_true(steady.served >= 5);
    drain(&turns);
}

TEST(a_link_leaves_a_place_for_others) {
    Turns turns = {.most_at_once = 3};
    Asker greedy = asker(1, 0, 1);
    Asker other = asker(2, 0, 1);
    ask(&turns, &greedy, 10);
    for (int i = 0; i < 3; i++) {
        assert_ptr_equal(turns_take(&turns), &greedy);
    }
    assert_null(turns_take(&turns));
    ask(&turns, &other, 1);
    assert_ptr_equal(serve(&turns), &other);
    for (int i = 0; i < 3; i++) {
        turns_finish(&turns, &greedy.author, 1);
    }
    drain(&turns);
    assert_int_equal(greedy.served, 7);
}

TEST(each_persons_items_come_out_once_and_in_order) {
    Turns turns = {0};
    Asker items[3000];
    int added[12] = {0}, served[12] = {0};
    uint64_t seed = 1;
    for (int count = 0; count < COUNT_OF(items) || turns_peek(&turns);) {
        if (count < COUNT_OF(items) && random_fraction(&seed) < 0.52) {
            uint8_t person = (uint8_t)(random_fraction(&seed) * COUNT_OF(added));
            items[count] = asker(person % 3, person, 1 + 1000 * pow(random_fraction(&seed), 8));
            items[count].served = added[person]++;
            ask(&turns, &items[count++], 1);
        } else if (turns_peek(&turns)) {
            const Asker *item = serve(&turns);
            assert_int_equal(item->served, ++served[item->author.identity.bytes[1]]);
        }
    }
    assert_memory_equal(served, added, sizeof added);
    drain(&turns);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_newcomer_goes_ahead_of_a_backlog_and_time_is_shared_by_cost),
        cmocka_unit_test(posing_as_many_people_gains_nothing_on_another_link),
        cmocka_unit_test(one_who_sends_a_costly_item_at_a_time_still_pays),
        cmocka_unit_test(a_stream_of_newcomers_starves_nobody),
        cmocka_unit_test(a_link_leaves_a_place_for_others),
        cmocka_unit_test(each_persons_items_come_out_once_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
