// Who is asking, and what they may do.
#pragma once

#include "server/room/hub.h"

typedef struct {
    Digest token;
    bool is_server; // holds the server's own token, and so owns every world
    Role role;
    char name[NAME_SIZE]; // for edits that bring none of their own
    int64_t expires;      // of their invite
} Caller;

// They all stand for one and the same owner, who is known by the first.
typedef struct {
    Digest *digests;
    int count;
} ServerTokens;

bool server_tokens_have(const ServerTokens *tokens, const Digest *token);

// Before any world is opened: only the server's token gives a role yet. Fails if there is no token.
bool caller_identify(Caller *caller, const char *token, const ServerTokens *servers, Error *error);

// The owner of the file, for a command that opens it directly.
Caller caller_local(void);

// For the `token` of their Hold. It is lent.
const Digest *caller_invite_token(const Caller *caller);

// Settles the caller's role in a world that has just been asked for; `failure` is why it did not
// open, if it did not. A stranger learns nothing of which worlds exist.
bool caller_enter(Caller *caller, const Room *room, const Error *failure, const char *world,
                  Error *error);

// Gives the caller their role among these invites. Fails, saying why, if the token opens none.
bool caller_admit(Caller *caller, const Invites *invites, Error *error);

bool caller_may(const Caller *caller, Role needed, Error *error);

// `person` and `name` may be empty.
Author caller_as_author(const Caller *caller, const char *person, const char *name);

typedef struct {
    int what;         // a WorkKind
    bool was_running; // the outcome
} Cancellation;

extern const Param cancellation_params[];

// An editor may cancel their own work, and an owner anyone's.
bool caller_cancel(const Caller *caller, const Author *author, Room *room,
                   Cancellation *cancellation, Error *error);
