#include "tests/rigs/floor/watch.h"

#include "tests/unit/support/expect.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void watch_prepare(Watch *watch) {
    *watch = (Watch){.folder = "/tmp/knoll-floor-XXXXXX"};
    assert_non_null(mkdtemp(watch->folder));
    sensing_settings_reset(&watch->settings);
    BoardSettings *sensors = &watch->settings.sensors;
    snprintf(sensors->devices, sizeof sensors->devices, "%s/tty*", watch->folder);
    snprintf(sensors->calibration, sizeof sensors->calibration, "%s/calibration.csv",
             watch->folder);
}

static void note(void *context, const char *line) {
    Watch *watch = context;
    size_t used = strlen(watch->notices);
    snprintf(watch->notices + used, sizeof watch->notices - used, "%s\n", line);
}

void watch_open(Watch *watch) {
    Error error = {0};
    watch->sensing = sensing_open(&watch->settings, note, watch, &error);
    assert_string_equal(error.message, "");
    watch_wait(watch, INFINITY);
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void watch_close(Watch *watch) {
    sensing_close(watch->sensing);
    assert_int_equal(nftw(watch->folder, remove_one, 2, FTW_DEPTH | FTW_PHYS), 0);
}

void watch_wait(Watch *watch, double deadline) {
    watch->sensed = sensing_wait(watch->sensing);
    for (int i = 0; i < watch->sensed->feet.footfall_count; i++) {
        watch->footfall = watch->sensed->feet.footfalls[i];
        watch->footfall_count++;
    }
    if (watch->sensed->time > deadline) {
        fail_msg("it waited in vain, and was told:\n%s", watch->notices);
    }
}

bool watch_was_told(const Watch *watch, const char *words) {
    return strstr(watch->notices, words) != NULL;
}

void program_start(Program *program, char *const *words) {
    int input[2] = {0}, output[2] = {0};
    assert_true(pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0);
    *program = (Program){.input = input[1], .output = output[0], .pid = fork()};
    if (program->pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        execvp(words[0], words);
        _exit(127);
    }
    assert_true(program->pid > 0);
    close(input[0]);
    close(output[1]);
    fcntl(program->output, F_SETFL, O_NONBLOCK);
}

bool program_has_said(Program *program, const char *words) {
    size_t used = strlen(program->heard);
    ssize_t got = read(program->output, program->heard + used, sizeof program->heard - used - 1);
    (void)got;
    return strstr(program->heard, words) != NULL;
}

void program_stop(Program *program) {
    kill(program->pid, SIGKILL);
    waitpid(program->pid, NULL, 0);
    close(program->input);
    close(program->output);
}
