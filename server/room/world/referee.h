// Holds every edit to the rules of the study, while someone is taking part, and records it. There
// is no timer: what the clock allows is worked out when it is asked.
#pragma once

#include "server/room/world/world.h"
#include "server/store/study.h"

// Of one edit, from before it is made until it is recorded.
typedef struct {
    Participant participant;
    int64_t time;
} Ruling;

// `op` is NULL for an undo or a redo. Sand is made to settle, or not, as the condition says.
bool referee_admit(World *world, Op *op, Ruling *ruling, Error *error);

// After the edit has been made. `verb` names it, unless there is an op.
bool referee_record(World *world, const Ruling *ruling, const char *verb, const Op *op,
                    Error *error);

// {id, condition, phase, remaining}
json_t *participant_to_json(const Participant *present, const json_t *plan, int64_t now);

// All that the `study` message is made of, as of one commit.
typedef struct {
    json_t *target, *plan; // NULL for none
    Participant present;
} Standing;

Standing *standing_load(World *world);

// Takes NULL too.
void standing_free(Standing *standing);

// The `study` message, as it is at this time.
json_t *standing_to_json(const Standing *standing, int64_t now);
