// Random edits through a real room on the brittle disk, and a look at what each outage would leave.
#pragma once

#include "common/base/error.h"

#include <stdint.h>

typedef struct {
    uint64_t seed;
    int rounds;              // of a few edits each; the world is closed and opened again halfway
    const char *synchronous; // in place of the store's own setting, if not NULL
    double outage_chance;    // before each write and sync; one also follows each round's answers
    double failure_chance;   // that one read, write or sync fails in a round
} TrialPlan;

typedef struct {
    int saved, refused; // edits; the second counts only those that the disk failed
    int outages;
    int checkpoint_outages; // while the log was being folded into the file
    int failed_calls[3];    // by DiskCall
    int losses;             // outages that left something wrong
    Error first_loss;
} TrialFigures;

// Adds to the figures.
void trial_run(const TrialPlan *plan, TrialFigures *figures);
