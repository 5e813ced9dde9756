#include "server/store/file/copy.h"

#include "server/store/db.h"
#include "server/store/file/world_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static bool copy_pages(const char *path, DbMode mode, const char *draft, Progress *progress,
                       Error *error) {
    Db *source = db_open(path, mode, error);
    Db *target = source ? db_open(draft, DB_READ_WRITE, error) : NULL;
    bool is_copied = false;
    if (target) {
        // Nobody sees a draft until it is whole and synced, so it needs no journal.
        db_script(target, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
        is_copied = db_copy(source, target, progress, error);
    }
    db_close(target);
    db_close(source);
    return is_copied;
}

// One who may not write would leave side files that the world's owner cannot use, or could make
// none. So where there are none, the lock keeps writers out instead.
static bool copy_world(const char *path, const char *draft, Progress *progress, Error *error) {
    if (world_file_is_writable(path) || world_file_has_log(path)) {
        return copy_pages(path, DB_READ_WRITE, draft, progress, error);
    }
    int lock = world_file_lock(path, true, error);
    if (lock < 0) {
        return false;
    }
    bool is_copied = copy_pages(path, DB_FROZEN, draft, progress, error);
    world_file_unlock(lock);
    return is_copied;
}

bool store_alter_copy(const char *draft, CopyKind kind, Error *error) {
    if (kind == COPY_EXACT) {
        return true;
    }
    Db *db = db_open(draft, DB_READ_WRITE, error);
    if (!db) {
        return false;
    }
    db_script(db, "PRAGMA secure_delete = ON; BEGIN");
    if (kind & COPY_WITHOUT_INVITES) {
        db_run(db, "DELETE FROM invites", NULL);
    }
    if (kind & COPY_NEW_UID) {
        char uid[SECRET_SIZE];
        secret_make(uid);
        db_run(db, "UPDATE world SET uid = ?", DB_VALUES(db_text(uid)));
        db_run(db, "DELETE FROM receipts", NULL);
    }
    db_script(db, "COMMIT");
    db_empty_log(db);
    bool is_made = db_ok(db, error);
    db_close(db);
    return is_made;
}

bool store_copy(const char *path, const char *draft, CopyKind kind, Progress *progress,
                Error *error) {
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return fail(error, ERROR_STORAGE, "the copy cannot be made: %s", strerror(errno));
    }
    bool is_written =
        copy_world(path, draft, progress, error) && store_alter_copy(draft, kind, error);
    if (is_written && fsync(file) != 0) {
        is_written = fail(error, ERROR_STORAGE, "the copy cannot be saved: %s", strerror(errno));
    }
    close(file);
    return is_written;
}
