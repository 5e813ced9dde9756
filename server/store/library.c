#include "server/store/library.h"

#include "common/base/text.h"
#include "server/store/checkpoints.h"
#include "server/store/patch.h"

bool attachments_add(Db *db, const Buffer *bytes, char hash[SECRET_SIZE]) {
    Digest digest = digest_of_bytes(bytes->bytes, bytes->size);
    text_hex(hash, digest.bytes, sizeof digest.bytes);
    bool is_new =
        !db_scalar(db, "SELECT 1 FROM attachments WHERE hash = ?", DB_VALUES(db_text(hash)));
    db_run(db, "INSERT OR IGNORE INTO attachments VALUES (?, ?)",
           DB_VALUES(db_text(hash), db_blob(bytes->bytes, bytes->size)));
    return is_new;
}

void attachments_remove(Db *db, const char *hash) {
    db_run(db, "DELETE FROM attachments WHERE hash = ?", DB_VALUES(db_text(hash)));
}

int64_t attachments_size(Db *db) {
    return db_scalar(db, "SELECT coalesce(sum(length(bytes)), 0) FROM attachments", NULL);
}

static bool load_attachment(Library *library, const char *hash, Buffer *bytes, Error *error) {
    Db *db = ((StoredLibrary *)library)->blobs->db;
    sqlite3_stmt *row =
        db_select(db, "SELECT bytes FROM attachments WHERE hash = ?", DB_VALUES(db_text(hash)));
    if (!db_next(db, row)) {
        return db_ok(db, error) &&
               fail(error, ERROR_NOT_FOUND, "nothing has been uploaded as '%.40s'", hash);
    }
    const void *stored = sqlite3_column_blob(row, 0);
    buffer_append(bytes, stored, sqlite3_column_bytes(row, 0));
    db_finish(row);
    return true;
}

static bool load_patch(Library *library, const char *hash, const int size[2], int32_t *samples,
                       Error *error) {
    Buffer bytes = {0};
    bool loaded =
        load_attachment(library, hash, &bytes, error) && patch_decode(&bytes, size, samples, error);
    buffer_free(&bytes);
    return loaded;
}

static Terrain *load_checkpoint(Library *library, int64_t id, Error *error) {
    StoredLibrary *stored = (StoredLibrary *)library;
    return checkpoint_load(stored->blobs->db, stored->grid, &stored->blobs->source, id, error);
}

StoredLibrary stored_library(BlobSource *blobs, const Grid *grid) {
    return (StoredLibrary){
        .library = {.attachment = load_attachment,
                    .patch = load_patch,
                    .checkpoint = load_checkpoint},
        .blobs = blobs,
        .grid = grid,
    };
}
