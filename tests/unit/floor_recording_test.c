// Forces as CSV, written and read.
#include "client-vr/floor/sensing/gait.h"
#include "client-vr/floor/sensing/recording.h"
#include "common/base/memory.h"
#include "tests/unit/support/expect.h"

#include <stdio.h>
#include <unistd.h>

#define HEADER "time,tile,nw,ne,sw,se\n"

static bool parse(const char *words, Recording *recording, Error *error) {
    Buffer text = {0};
    buffer_append(&text, words, strlen(words));
    Layout layout = layout_default();
    bool is_good = recording_parse(&text, &layout, recording, error);
    buffer_free(&text);
    return is_good;
}

TEST(what_is_recorded_is_replayed) {
    char folder[] = "/tmp/knoll-forces-XXXXXX", path[64];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/walk.csv", folder);
    Layout layout = layout_default();
    Error error;
    ForceRecorder *recorder = force_recorder_open(path, &layout, &error);
    Forces forces, played = {0};
    for (int tick = 0; tick <= 750; tick++) {
        gait_crowd(&layout, 2, tick * 0.004, &forces);
        force_recorder_add(recorder, tick * 0.004, &forces);
    }
    assert_true(force_recorder_close(recorder, &error));
    assert_null(force_recorder_open(path, &layout, &error));
    assert_contains(error.message, "exists already");

    Recording recording;
    assert_true(recording_load(path, &layout, &recording, &error));
    assert_near(recording_end(&recording), 3, 0);
    assert_in_range(recording.count, 1000, 750 * 36 / 4);
    for (int tick = 0; tick <= 750; tick++) {
        gait_crowd(&layout, 2, tick * 0.004, &forces);
        recording_play(&recording, tick * 0.004 + 1e-6, &played);
        for (int i = 0; i < 36 * CORNER_COUNT; i++) {
            assert_near(played.corners[i / 4][i % 4], forces.corners[i / 4][i % 4], 0.011);
        }
    }
    recording_free(&recording);
    unlink(path);
    rmdir(folder);
}

TEST(a_spreadsheets_file_reads_the_same) {
    const char *files[] = {
        HEADER "0,8,0,0,0,0\n0.5,8,1.5,2,3,-4",
        HEADER "0.5,8.0,15e-1,2,3,0\n0,8,0,0,0,0\n",
        "\xef\xbb\xbfTime;Tile;NW;NE;SW;SE\r\n0;8;0;0;0;0\r\n;;;;;\r\n0,5;8;1,5;2;3;0\r\n",
        "A "
        "walk\n\nse\tsw\tne\tnw\ttile\ttime\tnote\n0\t0\t0\t0\t8\t0\tstill\n0\t3\t2\t1.5\t8\t.5\n",
        "\"time\", \"tile\", nw, ne, sw, se,\n# still\n0,8,0,0,0,0,\n" HEADER
        "\"0,5\",8,\"1,5\",2,3,0\n",
        "time (s),tile,nw [N],ne [N],sw [N],se [N]\n0,8,0,0,0,0\n0.5,8,1.5,2,3,0\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        Recording recording;
        Error error = {0};
        parse(files[i], &recording, &error);
        assert_string_equal(error.message, "");
        Forces forces = {0};
        recording_play(&recording, 0.49, &forces);
        assert_near(forces_on_tile(&forces, 8), 0, 0);
        recording_play(&recording, 0.5, &forces);
        assert_memory_equal(forces.corners[8], ((float[]){1.5F, 2, 3, 0}),
                            sizeof forces.corners[8]);
        recording_free(&recording);
    }
}

TEST(an_error_names_the_line_and_the_column) {
    const char *cases[][2] = {
        {"0,8,1,2,3,4\n", "its first line should be time,tile,nw,ne,sw,se"},
        {"time (ms),tile,nw,ne,sw,se\n0,8,1,2,3,4\n", "its first line should be"},
        {HEADER, "no rows"},
        {HEADER "0,8,1,2,3,4\n\n1,36,1,2,3,4\n", "line 4: tile is 36, and must be from 0 to 35"},
        {HEADER "0,8.5,1,2,3,4\n", "line 2: tile is 8.5, which is not a whole number"},
        {HEADER "0,8,1,2,3\n", "line 2: se is missing"},
        {HEADER "0,8,nan,2,3,4\n", "line 2: nw is \"nan\""},
        {HEADER "#REF!,8,1,2,3,4\n", "line 2: time is \"#REF!\""},
        {HEADER "-1,8,1,2,3,4\n", "line 2: time is -1"},
        {HEADER "0,5,8,1,2,3,4\n", "line 2: it has 7 cells and the header 6"},
        {HEADER "0.5,8,\"1,200\",2,3,4\n", "line 2: nw is \"1,200\""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Recording recording;
        Error error;
        assert_false(parse(cases[i][0], &recording, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_recorded_is_replayed),
        cmocka_unit_test(a_spreadsheets_file_reads_the_same),
        cmocka_unit_test(an_error_names_the_line_and_the_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
