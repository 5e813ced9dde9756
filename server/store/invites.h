// The tokens that open one world. Only their digests are kept.
#pragma once

#include "server/store/log.h"

// Each may do all that the one before may. The numbers are stored.
typedef enum {
    ROLE_VIEWER,
    ROLE_EDITOR,
    ROLE_OWNER,
} Role;

// By Role; ends with NULL.
extern const char *const role_names[];

typedef struct {
    int64_t id;
    Digest token;
    Role role;
    char name[NAME_SIZE];
    int64_t created, expires; // milliseconds since 1970; `expires` is 0 for never
} Invite;

typedef struct {
    Invite *items; // the holder frees this
    int count;
} Invites;

Invites invites_load(Db *db);

// NULL if none has that token. It finds those that have expired too.
const Invite *invites_find(const Invites *invites, const Digest *token);

// The token's invite; or NULL, saying why, if it has none or that has expired.
const Invite *invites_honour(const Invites *invites, const Digest *token, Error *error);

// Fails as for a token that has no invite.
bool refuse_token(Error *error);

// Returns its id.
int64_t invites_add(Db *db, const Invite *invite);

// Returns whether it was there.
bool invites_remove(Db *db, int64_t id);
