// A world file as the file system sees it: its lock, and putting a new one in place.
#pragma once

#include "common/base/error.h"

#define WORLD_EXTENSION ".knoll"

// Whether it is safe as a file's name, in an address and in a header.
bool world_name_is_valid(const char *name);

// Opens and locks it, for one writer or any number of readers; -1 on failure. Unlock it only after
// closing every connection: see lock.h.
int world_file_lock(const char *path, bool shared, Error *error);
void world_file_unlock(int lock);

// Whether a write-ahead log lies beside it: a writer has it open, or was killed.
bool world_file_has_log(const char *path);

// Whether that log holds anything, so that the file may be incomplete without it.
bool world_file_needs_log(const char *path);

// Whether this process may write it, and make side files beside it.
bool world_file_is_writable(const char *path);

// A new string: a hidden, unused name beside `path`, under which to build a world for it.
char *world_file_draft_name(const char *path);

// Removes one that has failed, and its side files.
void world_file_remove_draft(const char *draft);

// The same for a world that is closed.
bool world_file_remove(const char *path, Error *error);

// Removes the drafts in a folder that are too old for anyone still to be writing them.
void world_file_sweep_drafts(const char *folder);

// Renames a finished draft to `path`, durably. Without `replace` it fails if something is there;
// with it, if that is in use.
bool world_file_install(const char *draft, const char *path, bool replace, Error *error);

// Renames a world that is closed, durably, and never over another file. A log that a crash left is
// folded in first, so that a crash now finds the world whole under one name or the other. A file
// too damaged for that takes its log along.
bool world_file_move(const char *path, const char *target, Error *error);

// Rises with each move, so that whoever lists a folder can tell that it changed meanwhile.
unsigned world_file_move_count(void);

// Call these round a brief look at a file that is not locked. SQLite finds its side files by name,
// so a connection that outlasted its file would use those of the next, and could spoil them.
void world_file_pause_installs(void);
void world_file_resume_installs(void);
