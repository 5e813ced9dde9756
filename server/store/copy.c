#include "server/store/copy.h"

#include "server/store/db.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static bool copy_pages(const char *path, const char *draft, Progress *progress, Error *error) {
    Db *source = db_open(path, DB_READ_WRITE, error);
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

static bool make_new(const char *draft, Error *error) {
    Db *db = db_open(draft, DB_READ_WRITE, error);
    if (!db) {
        return false;
    }
    char uid[SECRET_SIZE];
    secret_make(uid);
    db_script(db, "PRAGMA secure_delete = ON; BEGIN; DELETE FROM invites; DELETE FROM receipts");
    db_run(db, "UPDATE world SET uid = ?", DB_VALUES(db_text(uid)));
    // Closing would fold the log in too, but would not say if that failed.
    db_script(db, "COMMIT; PRAGMA wal_checkpoint(TRUNCATE)");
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
        copy_pages(path, draft, progress, error) && (kind == COPY_EXACT || make_new(draft, error));
    if (is_written && fsync(file) != 0) {
        is_written = fail(error, ERROR_STORAGE, "the copy cannot be saved: %s", strerror(errno));
    }
    close(file);
    return is_written;
}
