// The entries that a request is about.
#pragma once

#include "server/room/world/world.h"

enum {
    MAX_SELECTION = 10000
};

// With neither ids nor a group it is the author's own latest, as Ctrl+Z and Ctrl+Shift+Z mean it.
typedef struct {
    int64_t *ids; // owned; in rising order, and each once
    int count;
    int64_t group;
    // One entry was asked for: the answer names it in `id`, and a lock on it is a refusal.
    bool is_single;
} Selection;

// An id of 0 is the author's own latest.
Selection selection_of_one(int64_t id);

// Reads `ids` or `group` from an object.
bool selection_from_json(const json_t *object, Selection *selection, Error *error);

// Turns a group into its ids, and checks that they all exist.
bool selection_resolve(Selection *selection, World *world, Error *error);

// {id, revision, skipped} or {revision, changed, locked, skipped}. Takes over the three lists.
json_t *selection_answer(const Selection *selection, const World *world, json_t *changed,
                         json_t *locked, json_t *skipped);

// Locks or unlocks them, and returns the answer.
json_t *selection_lock(Selection *selection, World *world, bool locked, Error *error);
