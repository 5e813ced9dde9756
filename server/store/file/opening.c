#include "server/store/file/opening.h"

#include "server/store/file/world_file.h"
#include "server/store/schema.h"

#include <inttypes.h>
#include <string.h>

// In SQLite's header, whose numbers are big-endian.
enum {
    PAGE_SIZE_OFFSET = 16,
    PAGE_COUNT_OFFSET = 28,
    APPLICATION_ID_OFFSET = 68,
    HEADER_SIZE = 100,
};

static int64_t number_at(const uint8_t *bytes, int count) {
    int64_t number = 0;
    for (int i = 0; i < count; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

static int64_t page_size_in(const uint8_t *header) {
    int64_t size = number_at(header + PAGE_SIZE_OFFSET, 2);
    return size == 1 ? 65536 : size;
}

// Before any statement, since the first would take in whatever log or journal lies beside the file.
static bool check_header(Db *db, const char *path, Error *error) {
    static const char magic[] = "SQLite format 3";
    // In the middle of a checkpoint, the header counts pages that are still only in the log.
    bool stands_alone = !world_file_needs_log(path);
    uint8_t header[HEADER_SIZE];
    int64_t size = db_read_start(db, header, sizeof header);
    if (!db_ok(db, error)) {
        return false;
    }
    if (memcmp(header, magic, sizeof magic) != 0 ||
        number_at(header + APPLICATION_ID_OFFSET, 4) != KNOLL_APPLICATION_ID) {
        return fail(error, ERROR_DAMAGED, "the file is not a Knoll world");
    }
    // SQLite itself takes a last page that is cut short for one that ends in zeros.
    int64_t whole = page_size_in(header) * number_at(header + PAGE_COUNT_OFFSET, 4);
    if (stands_alone && size < whole) {
        return fail(error, ERROR_DAMAGED,
                    "the world file is damaged: it is cut short, at %" PRId64 " of its %" PRId64
                    " bytes; copy it again, or use a backup",
                    size, whole);
    }
    return true;
}

Db *opening_connect(const char *path, DbMode mode, int *version, Error *error) {
    Db *db = db_open(path, mode, error);
    if (db && !(check_header(db, path, error) && schema_check(db, version, error))) {
        opening_abandon(db, path);
        return NULL;
    }
    return db;
}

Db *opening_connect_or_freeze(const char *path, DbMode *mode, int *version, Error *error) {
    Error failure;
    Db *db = opening_connect(path, *mode, version, &failure);
    if (!db && failure.code == ERROR_STORAGE && *mode != DB_FROZEN && !world_file_needs_log(path)) {
        *mode = DB_FROZEN;
        return opening_connect(path, *mode, version, error);
    }
    if (!db) {
        *error = failure;
    }
    return db;
}

void opening_abandon(Db *db, const char *path) {
    // An empty log is most likely of our own making, and closing removes it.
    if (db && world_file_needs_log(path)) {
        db_keep_log(db);
    }
    db_close(db);
}
