// What the two native programs do alike, at the command line and on a signal.
#pragma once

#include "common/base/error.h"

enum {
    EXIT_DONE,
    EXIT_FAILED,
    EXIT_USAGE,
};

// Fails with what was wrong, after getopt_long() has returned '?' or ':'.
bool flag_refuse(int flag, char **argv, Error *error);

// Says why the command line could not be taken, and gives the exit status.
int program_refuse_options(const Error *error);

// From now on SIGINT, SIGTERM and SIGHUP are only noted. A second SIGINT or SIGTERM ends the
// program at once.
void program_watch_signals(void);
bool program_is_signalled(void);

// One line on stderr, under the program's name, from any thread.
void say(const char *format, ...) PRINTF_LIKE(1, 2);

// The same, in the form that other parts take as a callback.
void say_line(void *unused, const char *line);
