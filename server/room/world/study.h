// Setting up a study in a world, and taking its participants through it one after another. Inside a
// transaction.
#pragma once

#include "server/room/world/world.h"
#include "server/store/study.h"

// The world as it is becomes the target, and is then made flat.
bool study_set_up(World *world, json_t *plan, const Author *author, Progress *progress,
                  Error *error);

typedef struct {
    World *world;
    const Author *author;
    Study study;
    Participant participant; // the one who is acted on
    int64_t now;
} Sitting;

// `id` is a participant's, or 0. After success the caller releases the study's plan.
bool sitting_open(Sitting *sitting, World *world, const Author *author, int64_t id, Error *error);

typedef bool SittingAction(Sitting *sitting, Error *error);

// The next participant gets flat ground and a condition, and begins the tutorial.
SittingAction sitting_enrol;
// The ground is made flat again, and the clock starts.
SittingAction sitting_start;
// The time ends early.
SittingAction sitting_stop;
// After the questionnaire. What they made is kept as a checkpoint.
SittingAction sitting_finish;
// At any time, even afterwards. Their record stays, marked, and their condition is given again.
SittingAction sitting_withdraw;
