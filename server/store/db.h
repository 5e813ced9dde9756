// One SQLite connection, for one thread at a time.
//
// A failure sticks: after the first, statements do nothing and queries find nothing, until db_ok()
// is asked and db_rollback() clears it. So a transaction is written straight through, and checked
// before anything read in it is believed.
#pragma once

#include "common/base/progress.h"
#include "common/base/rect.h"
#include "proto/json.h"
#include "server/store/digest.h"

#include <sqlite3.h>

typedef struct Db Db;

typedef enum {
    DB_READ_WRITE,
    DB_FROZEN, // nobody can change the file meanwhile: it is read with no lock and no side files
} DbMode;

// The file must exist.
Db *db_open(const char *path, DbMode mode, Error *error);

// Takes NULL too.
void db_close(Db *db);

// Closes its connection, and takes over the other's, so that pointers to `db` stay good.
void db_replace(Db *db, Db *fresh);

// Closing will then leave the write-ahead log as it is, and not fold it into the file.
void db_keep_log(Db *db);

// Reads the file's first bytes as they lie, with zeros past its end, and returns its size. Unlike a
// descriptor of our own, this costs other connections none of their locks.
int64_t db_read_start(Db *db, void *bytes, int count);

typedef struct {
    int type; // SQLITE_INTEGER and so on; 0 ends a list
    int64_t integer;
    double real;
    const void *bytes;
    size_t size;
} DbValue;

DbValue db_integer(int64_t value);
DbValue db_real(double value);
DbValue db_text(const char *text);
DbValue db_blob(const void *bytes, size_t size);
DbValue db_digest(const Digest *digest); // NULL if it is not set

// What a statement's ? marks stand for. Pass NULL where it has none.
#define DB_VALUES(...) ((const DbValue[]){__VA_ARGS__, {0}})

// Four values: x0, y0, x1, y1.
#define DB_RECT(rect)                                                                              \
    db_integer((rect).x0), db_integer((rect).y0), db_integer((rect).x1), db_integer((rect).y1)

// Statements are prepared once and found again by address, so `sql` must be a constant.
void db_run(Db *db, const char *sql, const DbValue *values);

// As db_run(); returns the new row's id.
int64_t db_insert(Db *db, const char *sql, const DbValue *values);

// As db_run(); returns how many rows it changed.
int64_t db_change(Db *db, const char *sql, const DbValue *values);

// The first column of the first row, or 0 if there is none.
int64_t db_scalar(Db *db, const char *sql, const DbValue *values);

// Loop with db_next(). Call db_finish() only when leaving before the end.
sqlite3_stmt *db_select(Db *db, const char *sql, const DbValue *values);
bool db_next(Db *db, sqlite3_stmt *rows);
void db_finish(sqlite3_stmt *rows);

// Never NULL.
const char *db_column_text(sqlite3_stmt *row, int column);

// From this column and the next three.
Rect db_column_rect(sqlite3_stmt *row, int column);

// Fit for JSON and for a terminal, whatever the file held.
json_t *db_column_label(sqlite3_stmt *row, int column);

// In bytes, as the file will be once its log is folded in.
int64_t db_size(Db *db);

// Several statements, with no values.
void db_script(Db *db, const char *sql);

// Outside any transaction: folds all of the write-ahead log into the file. Closing does that too,
// but does not say if it fails.
void db_empty_log(Db *db);

// Replaces all that is in `target` with `source` as of its last commit, whatever is committed to it
// meanwhile.
bool db_copy(Db *source, Db *target, Progress *progress, Error *error);

// Fails the transaction for a cause outside SQLite, as if a statement had failed.
void db_spoil(Db *db, const Error *cause);

// Records that what was read cannot be right.
void db_damaged(Db *db, const char *what);

bool db_ok(const Db *db, Error *error);

// Abandons the open transaction, if any, and forgets the failure.
void db_rollback(Db *db);
