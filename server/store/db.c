#include "server/store/db.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    BUSY_TIMEOUT_MS = 2000,
    PAGES_AT_ONCE = 1024,
};

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} Prepared;

struct Db {
    sqlite3 *connection;
    Prepared *prepared;
    int prepared_count;
    Error failure; // ERROR_NONE while all is well
};

static bool has_failed(const Db *db) {
    return db->failure.code != ERROR_NONE;
}

// SQLite has one phrase for most that a disk can do, and calls a file malformed if it cannot be
// read.
static const char *disk_fault(int status, int system_error) {
    if (status == SQLITE_FULL) {
        return "the disk that holds the world is full; free some space there, and try again";
    }
    if (status != SQLITE_IOERR && status != SQLITE_CANTOPEN && status != SQLITE_CORRUPT) {
        return NULL;
    }
    switch (system_error) {
    case ENOSPC:
    case EDQUOT:
        return disk_fault(SQLITE_FULL, 0);
    case EFBIG:
        return "the world file is as large as the system allows; raise that limit, and try again";
    case EIO:
        return "the disk that holds the world reports an input/output error; check it, and try "
               "again";
    default:
        return NULL;
    }
}

// Clear errno before a call that may reach the disk.
static bool check(Db *db, int status) {
    if (status == SQLITE_OK || status == SQLITE_DONE || has_failed(db)) {
        return !has_failed(db);
    }
    const char *fault = disk_fault(status, errno);
    if (fault) {
        return fail(&db->failure, ERROR_STORAGE, "%s", fault);
    }
    if (status == SQLITE_BUSY) {
        return fail(&db->failure, ERROR_STORAGE,
                    "another program is holding the world file; close it, and try again");
    }
    const char *cause = sqlite3_errmsg(db->connection);
    // Our statements are sound, so a plain error means that a table or a column is missing.
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR) {
        db_damaged(db, cause);
        return false;
    }
    return fail(&db->failure, ERROR_STORAGE, "the world file cannot be used: %s", cause);
}

// As a URI, in which no character of the path has a meaning of its own.
static char *uri_of(const char *path, DbMode mode) {
    const char *scheme = path[0] == '/' ? "file://" : "file:./";
    Buffer uri = {0};
    buffer_append(&uri, scheme, strlen(scheme));
    for (const unsigned char *next = (const unsigned char *)path; *next; next++) {
        char piece[4];
        bool is_plain = isalnum(*next) || *next == '/';
        buffer_append(&uri, piece,
                      snprintf(piece, sizeof piece, is_plain ? "%c" : "%%%02x", *next));
    }
    const char *query = mode == DB_FROZEN ? "?immutable=1" : "";
    buffer_append(&uri, query, strlen(query) + 1);
    return (char *)uri.bytes;
}

Db *db_open(const char *path, DbMode mode, Error *error) {
    Db *db = memory_new(1, sizeof *db);
    int flags = SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX |
                (mode == DB_FROZEN ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE);
    char *uri = uri_of(path, mode);
    errno = 0;
    if (check(db, sqlite3_open_v2(uri, &db->connection, flags, NULL))) {
        sqlite3_busy_timeout(db->connection, BUSY_TIMEOUT_MS);
        // A world file may come from anyone, and has no use for triggers or views.
        sqlite3_db_config(db->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
        sqlite3_db_config(db->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
        sqlite3_db_config(db->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    }
    free(uri);
    if (!db_ok(db, error)) {
        db_close(db);
        return NULL;
    }
    return db;
}

void db_close(Db *db) {
    if (db) {
        for (int i = 0; i < db->prepared_count; i++) {
            sqlite3_finalize(db->prepared[i].statement);
        }
        sqlite3_close(db->connection);
        free(db->prepared);
        free(db);
    }
}

void db_replace(Db *db, Db *fresh) {
    Db old = *db;
    *db = *fresh;
    *fresh = old;
    db_close(fresh);
}

void db_keep_log(Db *db) {
    sqlite3_db_config(db->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

int64_t db_read_start(Db *db, void *bytes, int count) {
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    errno = 0;
    int status = file->pMethods->xRead(file, bytes, count, 0);
    if (status == SQLITE_OK || status == SQLITE_IOERR_SHORT_READ) {
        status = file->pMethods->xFileSize(file, &size);
    }
    check(db, status == SQLITE_OK ? SQLITE_OK : SQLITE_IOERR);
    return size;
}

DbValue db_integer(int64_t value) {
    return (DbValue){.type = SQLITE_INTEGER, .integer = value};
}

DbValue db_real(double value) {
    return (DbValue){.type = SQLITE_FLOAT, .real = value};
}

DbValue db_text(const char *text) {
    return (DbValue){.type = SQLITE_TEXT, .bytes = text, .size = strlen(text)};
}

DbValue db_blob(const void *bytes, size_t size) {
    return (DbValue){.type = SQLITE_BLOB, .bytes = size ? bytes : "", .size = size};
}

DbValue db_digest(const Digest *digest) {
    return digest_is_set(digest) ? db_blob(digest->bytes, sizeof digest->bytes)
                                 : (DbValue){.type = SQLITE_NULL};
}

static int bind(sqlite3_stmt *statement, int index, const DbValue *value) {
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, index, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, index, value->bytes, (int)value->size, SQLITE_STATIC);
    case SQLITE_BLOB:
        return sqlite3_bind_blob(statement, index, value->bytes, (int)value->size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

static sqlite3_stmt *prepare(Db *db, const char *sql) {
    for (int i = 0; i < db->prepared_count; i++) {
        if (db->prepared[i].sql == sql) {
            return db->prepared[i].statement;
        }
    }
    sqlite3_stmt *statement = NULL;
    errno = 0;
    if (check(db, sqlite3_prepare_v3(db->connection, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement,
                                     NULL))) {
        db->prepared = memory_grow(db->prepared, db->prepared_count, sizeof(Prepared));
        db->prepared[db->prepared_count++] = (Prepared){.sql = sql, .statement = statement};
    }
    return statement;
}

sqlite3_stmt *db_select(Db *db, const char *sql, const DbValue *values) {
    sqlite3_stmt *statement = has_failed(db) ? NULL : prepare(db, sql);
    for (int i = 0; statement && values && values[i].type; i++) {
        check(db, bind(statement, i + 1, &values[i]));
    }
    return statement;
}

bool db_next(Db *db, sqlite3_stmt *rows) {
    errno = 0;
    int status = has_failed(db) ? SQLITE_DONE : sqlite3_step(rows);
    if (status != SQLITE_ROW) {
        check(db, status);
        db_finish(rows);
    }
    return status == SQLITE_ROW;
}

void db_finish(sqlite3_stmt *rows) {
    if (rows) {
        sqlite3_reset(rows);
        // Texts and blobs are bound without a copy, and SQLite may hold on to them until this.
        sqlite3_clear_bindings(rows);
    }
}

void db_run(Db *db, const char *sql, const DbValue *values) {
    sqlite3_stmt *rows = db_select(db, sql, values);
    while (db_next(db, rows)) {
    }
}

int64_t db_insert(Db *db, const char *sql, const DbValue *values) {
    db_run(db, sql, values);
    return sqlite3_last_insert_rowid(db->connection);
}

int64_t db_change(Db *db, const char *sql, const DbValue *values) {
    db_run(db, sql, values);
    return sqlite3_changes(db->connection);
}

int64_t db_scalar(Db *db, const char *sql, const DbValue *values) {
    sqlite3_stmt *rows = db_select(db, sql, values);
    int64_t value = db_next(db, rows) ? sqlite3_column_int64(rows, 0) : 0;
    db_finish(rows);
    return value;
}

int64_t db_size(Db *db) {
    return db_scalar(db, "PRAGMA page_count", NULL) * db_scalar(db, "PRAGMA page_size", NULL);
}

const char *db_column_text(sqlite3_stmt *row, int column) {
    const unsigned char *text = sqlite3_column_text(row, column);
    return text ? (const char *)text : "";
}

Rect db_column_rect(sqlite3_stmt *row, int column) {
    return (Rect){sqlite3_column_int(row, column), sqlite3_column_int(row, column + 1),
                  sqlite3_column_int(row, column + 2), sqlite3_column_int(row, column + 3)};
}

json_t *db_column_label(sqlite3_stmt *row, int column) {
    char label[128];
    text_copy(label, sizeof label, db_column_text(row, column));
    return json_string(label);
}

void db_script(Db *db, const char *sql) {
    if (!has_failed(db)) {
        errno = 0;
        check(db, sqlite3_exec(db->connection, sql, NULL, NULL, NULL));
    }
}

// The pragma would report a reader that is in the way only in its result.
void db_empty_log(Db *db) {
    if (!has_failed(db)) {
        errno = 0;
        check(db, sqlite3_wal_checkpoint_v2(db->connection, "main", SQLITE_CHECKPOINT_TRUNCATE,
                                            NULL, NULL));
    }
}

bool db_copy(Db *source, Db *target, Progress *progress, Error *error) {
    // Without a read that spans them, each commit between two steps would start the copy afresh.
    db_script(source, "BEGIN; SELECT count(*) FROM sqlite_schema");
    if (!db_ok(source, error) || !db_ok(target, error)) {
        return false;
    }
    sqlite3_backup *copy =
        sqlite3_backup_init(target->connection, "main", source->connection, "main");
    int status = copy ? SQLITE_OK : sqlite3_errcode(target->connection);
    bool is_wanted = true;
    while (is_wanted && status == SQLITE_OK) {
        status = sqlite3_backup_step(copy, PAGES_AT_ONCE);
        double left = sqlite3_backup_remaining(copy) / (sqlite3_backup_pagecount(copy) + 1.0);
        is_wanted = progress_report(progress, 1 - left, error);
    }
    sqlite3_backup_finish(copy);
    db_rollback(source);
    return is_wanted &&
           (status == SQLITE_DONE ||
            fail(error, ERROR_STORAGE, "the world cannot be copied: %s", sqlite3_errstr(status)));
}

void db_spoil(Db *db, const Error *cause) {
    if (!has_failed(db)) {
        db->failure = *cause;
    }
}

void db_damaged(Db *db, const char *what) {
    if (!has_failed(db)) {
        error_set(&db->failure, ERROR_DAMAGED, "the world file is damaged: %s", what);
    }
}

bool db_ok(const Db *db, Error *error) {
    if (has_failed(db)) {
        *error = db->failure;
        return false;
    }
    return true;
}

void db_rollback(Db *db) {
    db->failure.code = ERROR_NONE;
    // After some errors SQLite has rolled back by itself.
    if (!sqlite3_get_autocommit(db->connection)) {
        db_script(db, "ROLLBACK");
    }
}
