#include "server/store/invites.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <string.h>

const char *const role_names[] = {
    [ROLE_VIEWER] = "viewer", [ROLE_EDITOR] = "editor", [ROLE_OWNER] = "owner", NULL};

Invites invites_load(Db *db) {
    Invites invites = {0};
    sqlite3_stmt *rows = db_select(
        db, "SELECT id, token, role, name, created, expires FROM invites ORDER BY id", NULL);
    while (db_next(db, rows)) {
        const void *token = sqlite3_column_blob(rows, 1);
        int role = sqlite3_column_int(rows, 2);
        if (sqlite3_column_bytes(rows, 1) != sizeof(Digest) || role < 0 || role > ROLE_OWNER) {
            db_damaged(db, "an invite is malformed");
            continue;
        }
        invites.items = memory_grow(invites.items, invites.count, sizeof(Invite));
        Invite *invite = &invites.items[invites.count++];
        *invite = (Invite){.id = sqlite3_column_int64(rows, 0), .role = (Role)role};
        memcpy(invite->token.bytes, token, sizeof(Digest));
        text_copy(invite->name, sizeof invite->name, db_column_text(rows, 3));
        invite->created = sqlite3_column_int64(rows, 4);
        invite->expires = sqlite3_column_int64(rows, 5);
    }
    return invites;
}

const Invite *invites_find(const Invites *invites, const Digest *token) {
    for (int i = 0; i < invites->count; i++) {
        if (digest_equal(&invites->items[i].token, token)) {
            return &invites->items[i];
        }
    }
    return NULL;
}

bool refuse_token(Error *error) {
    return fail(error, ERROR_UNAUTHORIZED,
                "the token is not valid here, or was revoked; ask an owner for a new link");
}

const Invite *invites_honour(const Invites *invites, const Digest *token, Error *error) {
    const Invite *invite = invites_find(invites, token);
    if (!invite) {
        refuse_token(error);
        return NULL;
    }
    if (invite->expires != 0 && log_time() >= invite->expires) {
        error_set(error, ERROR_UNAUTHORIZED, "the link has expired; ask an owner for a new one");
        return NULL;
    }
    return invite;
}

int64_t invites_add(Db *db, const Invite *invite) {
    return db_insert(
        db, "INSERT INTO invites (token, role, name, created, expires) VALUES (?, ?, ?, ?, ?)",
        DB_VALUES(db_digest(&invite->token), db_integer(invite->role), db_text(invite->name),
                  db_integer(invite->created), db_integer(invite->expires)));
}

bool invites_remove(Db *db, int64_t id) {
    return db_change(db, "DELETE FROM invites WHERE id = ?", DB_VALUES(db_integer(id))) > 0;
}
