#include "server/store/receipts.h"

#include "server/store/log.h"

#include <stdlib.h>

json_t *receipts_find(Db *db, const Digest *key) {
    if (!digest_is_set(key)) {
        return NULL;
    }
    sqlite3_stmt *row =
        db_select(db, "SELECT answer FROM receipts WHERE key = ?", DB_VALUES(db_digest(key)));
    if (!db_next(db, row)) {
        return NULL;
    }
    const char *text = db_column_text(row, 0);
    Error fault;
    json_t *answer = json_parse(text, sqlite3_column_bytes(row, 0), &fault);
    db_finish(row);
    if (!answer) {
        db_damaged(db, "a receipt is malformed");
    }
    return answer;
}

void receipts_add(Db *db, const Digest *key, const json_t *answer) {
    if (digest_is_set(key)) {
        char *text = json_to_text(answer);
        db_run(db, "INSERT INTO receipts VALUES (?, ?, ?)",
               DB_VALUES(db_digest(key), db_text(text), db_integer(log_time())));
        free(text);
    }
}

void receipts_drop_before(Db *db, int64_t time) {
    db_run(db, "DELETE FROM receipts WHERE time < ?", DB_VALUES(db_integer(time)));
}
