// Writing the log in a world file, and reading its steps back. Entries are read through entries.h.
#pragma once

#include "common/history/history.h"
#include "server/store/db.h"

enum {
    NAME_SIZE = 65,
    NO_ENTRY = 0, // of a step whose entry has been forgotten: see folding.h
};

typedef struct {
    Digest identity;      // of the token and the person id
    char name[NAME_SIZE]; // only a label
    Digest link;          // of the token alone, for fair turns; it is not stored
} Author;

// 0 for one who has done nothing yet.
int64_t log_find_author(Db *db, const Author *author);

// Milliseconds since 1970.
int64_t log_time(void);

// Logs a step, and returns its entry: the open one of `stroke`, or else a new one, which is left
// open if `stroke` is set.
int64_t log_add_step(Db *db, const Author *author, const Digest *stroke, const Op *op,
                     const Step *step);

void log_close_stroke(Db *db, const Digest *stroke);
// The id for the next scenery that a step of this stroke makes; and how many a step has taken.
int64_t log_next_object_id(Db *db, const Digest *stroke);
void log_count_object_ids(Db *db, int64_t entry, int count);

// In place of its first operation's name.
void log_label_entry(Db *db, int64_t entry, const char *label);

void log_close_entry(Db *db, int64_t entry);
void log_close_all_strokes(Db *db);

// Also closes the entry.
void log_add_flip(Db *db, int64_t revision, const Author *author, int64_t entry, bool active);

void log_set_locked(Db *db, int64_t entry, bool locked);
void log_lock_all(Db *db);
void log_set_skipped(Db *db, int64_t revision, bool skipped);

// These two are as in History, but that the op is not fetched.
bool log_steps(Db *db, const Grid *grid, Span span, Step **steps, int *count, Error *error);
bool log_op(Db *db, const Grid *grid, int64_t revision, Op *op, Error *error);
