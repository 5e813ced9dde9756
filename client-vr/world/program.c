#include "client-vr/world/program.h"

#include "common/base/text.h"

#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_bool is_signalled;

bool flag_refuse(int flag, char **argv, Error *error) {
    const char *word = argv[optind - 1];
    if (flag == '?' && strncmp(word, "--", 2) != 0) {
        return fail(error, ERROR_INVALID, "unknown option -%c", optopt);
    }
    return fail(error, ERROR_INVALID, flag == '?' ? "unknown option %s" : "%s needs a value", word);
}

int program_refuse_options(const Error *error) {
    say("%s", error->message);
    if (error->code != ERROR_INVALID) {
        return EXIT_FAILED;
    }
    fprintf(stderr, "See: %s --help\n", program_invocation_short_name);
    return EXIT_USAGE;
}

static void note_signal(int number) {
    (void)number;
    is_signalled = true;
}

void program_watch_signals(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    // A terminal that closes may send SIGHUP twice, and under nohup it is to stay ignored.
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        action.sa_flags = SA_RESTART;
        sigaction(SIGHUP, &action, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
}

bool program_is_signalled(void) {
    return is_signalled;
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    text_make_printable(text);
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, text);
    free(text);
}

void say_line(void *unused, const char *line) {
    (void)unused;
    say("%s", line);
}
