// A SQLite VFS that knows which writes to one database have been synced, and so what a power cut
// could leave of it. It never waits for the real disk.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    DISK_READ,
    DISK_WRITE,
    DISK_SYNC,
} DiskCall;

// Comes before each call on the database or its log, on SQLite's thread and with the disk locked.
// Returns SQLITE_OK, or the status with which the call is to fail.
typedef int DiskWatcher(void *context, DiskCall call, bool is_on_log);

// Makes it the default VFS. The file is taken as synced, and must have no log.
void brittle_start(const char *path, DiskWatcher *watcher, void *context);
void brittle_stop(void);

void brittle_lock(void);
void brittle_unlock(void);

// What becomes of the writes that have not been synced.
typedef enum {
    UNSYNCED_KEPT, // as when only the process dies
    UNSYNCED_DROPPED,
    UNSYNCED_TORN, // each is kept, dropped, or kept in some of its sectors
    UNSYNCED_FATE_COUNT,
} Fate;

// With the disk locked: writes what would be left of the database and its log, under another name.
void brittle_save_remains(const char *path, Fate fate, uint64_t *seed);
