#include "client-vr/floor/sound/wiring.h"

#include "tests/unit/support/expect.h"

static Wiring wiring;
static Error error;

static bool read_texts(OutputSettings output) {
    return wiring_read(&output, 36, &wiring, &error);
}

TEST(by_default_each_tile_has_the_channel_of_its_number) {
    assert_true(read_texts((OutputSettings){0}));
    assert_int_equal(wiring.channel_count, 36);
    assert_int_equal(wiring.tiles[35], 35);
    assert_near(wiring.gains[35], 1, 0);
}

TEST(a_list_may_be_typed_in_many_ways) {
    const OutputSettings ways[] = {
        {.tiles = "0-2, x, 9, 7-6", .gains = "1: -6, 9: 1.5"},
        {.tiles = "0,1,2,X,9,7,6,", .gains = "1:-6,9:1,5"},
        {.tiles = "0 \u2013 2; x; 9; 7 - 6", .gains = "1 : \u22126,0 dB; 9 : +1,50dB"},
        {.tiles = " 00 01 02\tx 9 7 6 ", .gains = "9: 1.5 1: -6"},
    };
    for (size_t way = 0; way < sizeof ways / sizeof *ways; way++) {
        assert_true(read_texts(ways[way]));
        const int tiles[] = {0, 1, 2, WIRING_UNUSED, 9, 7, 6};
        assert_int_equal(wiring.channel_count, 7);
        assert_memory_equal(wiring.tiles, tiles, sizeof tiles);
        assert_near(wiring.gains[0], 1, 0);
        assert_near(wiring.gains[1], 0.5012, 1e-4);
        assert_near(wiring.gains[4], 1.1885, 1e-4);
    }
}

TEST(a_mistake_is_named) {
    const struct {
        OutputSettings output;
        const char *words;
    } mistakes[] = {
        {{.tiles = "30-36"}, "tiles: there is no tile 36; this floor has 0 to 35"},
        {{.tiles = "99999999999999999999"}, "no tile 99999999999999999999;"},
        {{.tiles = "0-3, 2"}, "tile 2 is there twice"},
        {{.tiles = "0, one"}, "in place of one"},
        {{.tiles = "3-"}, "at the end"},
        {{.tiles = "stereo, 1"}, "nothing may follow"},
        {{.tiles = "0-3", .gains = "4: 1"}, "gains: tile 4 has no channel"},
        {{.gains = "4: 21"}, "from -60 to 20 decibels"},
        {{.gains = "4: nan"}, "from -60 to 20 decibels"},
        {{.gains = "4 -3"}, "needs a colon"},
    };
    for (size_t index = 0; index < sizeof mistakes / sizeof *mistakes; index++) {
        assert_false(read_texts(mistakes[index].output));
        assert_contains(error.message, mistakes[index].words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_each_tile_has_the_channel_of_its_number),
        cmocka_unit_test(a_list_may_be_typed_in_many_ways),
        cmocka_unit_test(a_mistake_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
