#include "server/store/file/upgrade.h"

#include "common/base/text.h"
#include "server/report/journal.h"
#include "server/store/file/copy.h"
#include "server/store/file/world_file.h"
#include "server/store/schema.h"

#include <stdlib.h>
#include <unistd.h>

static bool migrate(const char *path, int version, Error *error) {
    Db *db = db_open(path, DB_READ_WRITE, error);
    if (!db) {
        return false;
    }
    db_script(db, "PRAGMA synchronous = FULL");
    for (; version < schema_version() && db_ok(db, error); version++) {
        db_script(db, "BEGIN");
        schema_step(db, version);
        db_script(db, "COMMIT");
    }
    db_empty_log(db);
    bool is_done = db_ok(db, error);
    db_close(db);
    return is_done;
}

static bool keep_copy(const char *path, const char *kept, Error *error) {
    char *draft = world_file_draft_name(path);
    bool is_kept = store_copy(path, draft, COPY_EXACT, NULL, error) &&
                   world_file_install(draft, kept, true, error);
    world_file_remove_draft(draft);
    free(draft);
    return is_kept;
}

static void blame_upgrade(int version, Error *error) {
    error_prefix(error, "the world cannot be brought from format %d to %d: ", version,
                 schema_version());
}

bool upgrade_in_place(const char *path, int version, Error *error) {
    char *kept = text_format("%s.format-%d", path, version);
    bool is_done = keep_copy(path, kept, error) && migrate(path, version, error);
    if (is_done) {
        journal(LEVEL_INFO, "upgraded %s from format %d to %d; the old file is %s", path, version,
                schema_version(), kept);
    } else {
        blame_upgrade(version, error);
    }
    free(kept);
    return is_done;
}

char *upgrade_aside(const char *path, int version, Error *error) {
    // The world may lie where a reader cannot write.
    const char *temporary = getenv("TMPDIR");
    char *beside = text_format("%s/world", temporary ? temporary : "/var/tmp");
    char *copy = world_file_draft_name(beside);
    free(beside);
    if (store_copy(path, copy, COPY_EXACT, NULL, error) && migrate(copy, version, error)) {
        return copy;
    }
    blame_upgrade(version, error);
    world_file_remove_draft(copy);
    free(copy);
    return NULL;
}
