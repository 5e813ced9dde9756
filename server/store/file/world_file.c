#include "server/store/file/world_file.h"

#include "common/base/text.h"
#include "proto/files/draft.h"
#include "proto/files/path.h"
#include "server/store/db.h"
#include "server/store/file/lock.h"
#include "server/store/file/release.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define DRAFT_PREFIX ".knoll-draft-"

enum {
    MAX_NAME_LENGTH = 64,
    STALE_DRAFT_SECONDS = 3600, // beyond any job's time limit
};

int world_file_lock(const char *path, bool shared, Error *error) {
    int lock = lock_take(path, shared ? LOCK_TO_READ : LOCK_TO_WRITE, error);
    if (lock < 0 && error->code == ERROR_NOT_FOUND) {
        check_not_released(path, error);
    }
    return lock;
}

void world_file_unlock(int lock) {
    lock_release(lock);
}

bool world_name_is_valid(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.");
    return length > 0 && length <= MAX_NAME_LENGTH && name[length] == '\0' && name[0] != '.';
}

// -1 if there is none.
static off_t size_of_log(const char *path) {
    // SQLite keeps the log beside the file that a link leads to.
    char *real = realpath(path, NULL);
    char *log = text_format("%s-wal", real ? real : path);
    struct stat about;
    off_t size = stat(log, &about) == 0 ? about.st_size : -1;
    free(log);
    free(real);
    return size;
}

bool world_file_has_log(const char *path) {
    return size_of_log(path) >= 0;
}

bool world_file_needs_log(const char *path) {
    return size_of_log(path) > 0;
}

bool world_file_is_writable(const char *path) {
    char *real = realpath(path, NULL);
    char *folder = path_folder(real ? real : path);
    bool is_writable = access(path, W_OK) == 0 && access(folder, W_OK) == 0;
    free(folder);
    free(real);
    return is_writable;
}

char *world_file_draft_name(const char *path) {
    char unique[SECRET_SIZE];
    secret_make(unique);
    char *folder = path_folder(path);
    char *draft = text_format("%s/" DRAFT_PREFIX "%s", folder, unique);
    free(folder);
    return draft;
}

void world_file_sweep_drafts(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (struct dirent *item = readdir(listing); item; item = readdir(listing)) {
        struct stat about;
        if (strncmp(item->d_name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0 &&
            fstatat(dirfd(listing), item->d_name, &about, 0) == 0 &&
            time(NULL) - about.st_mtime > STALE_DRAFT_SECONDS) {
            unlinkat(dirfd(listing), item->d_name, 0);
        }
    }
    closedir(listing);
}

// The last connection to close does it. ERROR_DAMAGED means that it never can.
static bool fold_log(const char *path, Error *error) {
    Error cause = {0};
    Db *db = world_file_has_log(path) ? db_open(path, DB_READ_WRITE, &cause) : NULL;
    if (db) {
        db_script(db, "PRAGMA wal_checkpoint");
        db_ok(db, &cause);
        db_close(db);
    }
    if (!world_file_has_log(path)) {
        return true;
    }
    if (cause.code == ERROR_DAMAGED) {
        *error = cause;
        return false;
    }
    return fail(error, ERROR_BUSY,
                "the world's newest edits cannot be taken into its file; close any other program "
                "that has it open, and see that the disk has room");
}

static void remove_side_files(const char *path) {
    static const char *const suffixes[] = {"-wal", "-shm"};
    for (int i = 0; i < 2; i++) {
        char *side = text_format("%s%s", path, suffixes[i]);
        unlink(side);
        free(side);
    }
}

bool world_file_remove(const char *path, Error *error) {
    if (unlink(path) != 0) {
        return fail(error, ERROR_STORAGE, "the file cannot be removed: %s", strerror(errno));
    }
    remove_side_files(path);
    return true;
}

void world_file_remove_draft(const char *draft) {
    unlink(draft);
    remove_side_files(draft);
}

// A log left by the file that had this name would be replayed into the new one.
static void clear_place(const char *path) {
    bool had_log = world_file_needs_log(path);
    // If the old file outlives this, by a crash or a failed rename, it must have lost nothing.
    if (had_log) {
        fold_log(path, &(Error){0});
    }
    remove_side_files(path);
    // Or a power cut could keep the rename that follows, and bring the log back.
    if (had_log) {
        draft_sync_folder_of(path);
    }
}

static bool move_into_place(const char *draft, const char *path, bool replace, Error *error) {
    if (!check_not_released(path, error)) {
        return false;
    }
    int status = renameat2(AT_FDCWD, draft, AT_FDCWD, path, replace ? 0 : RENAME_NOREPLACE);
    // Some file systems lack that flag; the caller has seen that nothing is there.
    if (status != 0 && errno == EINVAL) {
        status = rename(draft, path);
    }
    if (status != 0) {
        return fail(error, errno == EEXIST ? ERROR_EXISTS : ERROR_STORAGE,
                    "the world file cannot be made: %s", strerror(errno));
    }
    draft_sync_folder_of(path);
    return true;
}

static pthread_mutex_t installing = PTHREAD_MUTEX_INITIALIZER;

void world_file_pause_installs(void) {
    pthread_mutex_lock(&installing);
}

void world_file_resume_installs(void) {
    pthread_mutex_unlock(&installing);
}

bool world_file_install(const char *draft, const char *path, bool replace, Error *error) {
    if (!replace && access(path, F_OK) == 0) {
        return fail(error, ERROR_EXISTS, "a world of that name exists already");
    }
    Error refusal;
    int old = lock_take(path, LOCK_TO_MOVE, &refusal);
    if (old < 0 && refusal.code == ERROR_BUSY) {
        *error = refusal;
        return false;
    }
    world_file_pause_installs();
    clear_place(path);
    bool installed = move_into_place(draft, path, replace, error);
    world_file_resume_installs();
    if (old >= 0) {
        lock_release(old);
    }
    return installed;
}

// A damaged world must make way for its backup, and its log may yet help to salvage it. The log
// goes first, since one that a crash left under the old name would be cleared away.
static bool move_with_log(const char *path, const char *target, Error *error) {
    char *log = text_format("%s-wal", path);
    char *moved_log = text_format("%s-wal", target);
    bool is_moved =
        rename(log, moved_log) == 0 || errno == ENOENT ||
        fail(error, ERROR_STORAGE, "the world's log cannot be moved: %s", strerror(errno));
    if (is_moved) {
        remove_side_files(path);
        is_moved = move_into_place(path, target, false, error);
        if (!is_moved) {
            rename(moved_log, log);
        }
    }
    free(moved_log);
    free(log);
    return is_moved;
}

static bool move_whole(const char *path, const char *target, Error *error) {
    Error hindrance;
    if (fold_log(path, &hindrance)) {
        return move_into_place(path, target, false, error);
    }
    if (hindrance.code == ERROR_DAMAGED) {
        return move_with_log(path, target, error);
    }
    *error = hindrance;
    return false;
}

static bool move_locked(const char *path, const char *target, Error *error) {
    if (access(target, F_OK) == 0) {
        return fail(error, ERROR_EXISTS,
                    "a world of that name exists already; rename that one, or choose another name");
    }
    clear_place(target);
    if (!move_whole(path, target, error)) {
        return false;
    }
    draft_sync_folder_of(path);
    return true;
}

static unsigned move_count; // guarded by `installing`

unsigned world_file_move_count(void) {
    world_file_pause_installs();
    unsigned count = move_count;
    world_file_resume_installs();
    return count;
}

bool world_file_move(const char *path, const char *target, Error *error) {
    int lock = lock_take(path, LOCK_TO_MOVE, error);
    if (lock < 0) {
        return false;
    }
    world_file_pause_installs();
    bool is_moved = move_locked(path, target, error);
    move_count += is_moved;
    lock_release(lock);
    world_file_resume_installs();
    return is_moved;
}
