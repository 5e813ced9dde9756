#include "server/store/file/lock.h"

#include "common/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/file.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Held {
    int file;
    struct stat about;
    LockKind kind;
    LIST_ENTRY(Held) link;
} Held;

// SQLite's locks belong to the whole process, so this does too.
static LIST_HEAD(, Held) all_held;
static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// To open the file and be refused its lock would cost the holder SQLite's. Two names for one file
// come of a link, or of a file system that ignores case.
static bool check_not_held_here(const char *path, LockKind kind, Error *error) {
    struct stat named;
    if (stat(path, &named) != 0) {
        return true;
    }
    const Held *held;
    LIST_FOREACH(held, &all_held, link) {
        bool is_shared = kind == LOCK_TO_READ && held->kind == LOCK_TO_READ;
        if (!is_shared && is_same_file(&held->about, &named)) {
            return fail(error, ERROR_BUSY,
                        "the world is open here already, by this or another name");
        }
    }
    return true;
}

static bool check_is_plain(const Held *held, Error *error) {
    return held->kind == LOCK_TO_MOVE || S_ISREG(held->about.st_mode) ||
           fail(error, ERROR_DAMAGED, "the file is not a Knoll world");
}

static bool lock_open_file(const Held *held, Error *error) {
    if (flock(held->file, (held->kind == LOCK_TO_READ ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0) {
        return true;
    }
    if (errno == EWOULDBLOCK) {
        return fail(error, ERROR_BUSY,
                    "the world is open in another process; if that is a server, use the world's "
                    "address in place of its file");
    }
    return fail(error, ERROR_STORAGE, "the world file cannot be locked: %s", strerror(errno));
}

// A lock on a file that was replaced just after we opened it would guard nothing.
static bool check_still_at(const Held *held, const char *path, Error *error) {
    struct stat named;
    return (stat(path, &named) == 0 && is_same_file(&held->about, &named)) ||
           fail(error, ERROR_BUSY, "the world file has just been replaced; try again");
}

static bool open_file(Held *held, const char *path, Error *error) {
    int access_mode = held->kind == LOCK_TO_WRITE ? O_RDWR : O_RDONLY;
    held->file = open(path, access_mode | O_CLOEXEC | O_NONBLOCK);
    if (held->file >= 0 && fstat(held->file, &held->about) == 0) {
        return true;
    }
    return errno == ENOENT
               ? fail(error, ERROR_NOT_FOUND, "no such world")
               : fail(error, ERROR_STORAGE, "the world file cannot be opened: %s", strerror(errno));
}

int lock_take(const char *path, LockKind kind, Error *error) {
    Held held = {.file = -1, .kind = kind};
    pthread_mutex_lock(&guard);
    bool is_taken = check_not_held_here(path, kind, error) && open_file(&held, path, error) &&
                    check_is_plain(&held, error) && lock_open_file(&held, error) &&
                    check_still_at(&held, path, error);
    if (is_taken) {
        Held *kept = memory_copy(&held, sizeof held);
        LIST_INSERT_HEAD(&all_held, kept, link);
    } else if (held.file >= 0) {
        close(held.file);
    }
    pthread_mutex_unlock(&guard);
    return is_taken ? held.file : -1;
}

void lock_release(int lock) {
    pthread_mutex_lock(&guard);
    Held *held = LIST_FIRST(&all_held);
    while (held->file != lock) {
        held = LIST_NEXT(held, link);
    }
    LIST_REMOVE(held, link);
    free(held);
    // A child that is between fork and exec shares the lock, and close() alone would leave it held.
    flock(lock, LOCK_UN);
    close(lock);
    pthread_mutex_unlock(&guard);
}
