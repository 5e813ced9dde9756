// Live sensing under test, which looks for boards in a folder of its own and nowhere else.
#pragma once

#include "client-vr/floor/sensing/sensing.h"

#include <sys/types.h>

typedef struct {
    char folder[64];
    SensingSettings settings;
    Sensing *sensing;
    const Sensed *sensed;
    char notices[1 << 14]; // a line each
    Foot footfall;         // the last
    int footfall_count;
} Watch;

// Makes the folder and the settings. Boards are the links in it that are named tty*.
void watch_prepare(Watch *watch);
void watch_open(Watch *watch);
void watch_close(Watch *watch);

// Waits once. Fails the test if it is past the deadline, on the clock of sensing.
void watch_wait(Watch *watch, double deadline);

#define WATCH_UNTIL(watch, condition)                                                              \
    for (double deadline = (watch)->sensed->time + 60; !(condition);)                              \
    watch_wait(watch, deadline)

bool watch_was_told(const Watch *watch, const char *words);

// A program with pipes to its input and from its output. Reading that never waits.
typedef struct {
    pid_t pid;
    int input, output;
    char heard[1 << 14];
} Program;

void program_start(Program *program, char *const *words);
bool program_has_said(Program *program, const char *words);
void program_stop(Program *program);
