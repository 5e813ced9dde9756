#include "server/api/access.h"

#include "common/base/text.h"

bool server_tokens_have(const ServerTokens *tokens, const Digest *token) {
    bool is_there = false;
    for (int i = 0; i < tokens->count; i++) {
        is_there |= digest_equal(&tokens->digests[i], token);
    }
    return is_there;
}

bool caller_identify(Caller *caller, const char *token, const ServerTokens *servers, Error *error) {
    if (!token || !*token) {
        return fail(error, ERROR_UNAUTHORIZED,
                    "a token is needed: it follows '#token=' in the link that you were given");
    }
    *caller = (Caller){.token = digest_of(token)};
    if (server_tokens_have(servers, &caller->token)) {
        *caller = (Caller){
            .token = servers->digests[0], .is_server = true, .role = ROLE_OWNER, .name = "owner"};
    }
    return true;
}

Caller caller_local(void) {
    return (Caller){.token = digest_of(""), .is_server = true, .role = ROLE_OWNER, .name = "owner"};
}

const Digest *caller_invite_token(const Caller *caller) {
    return caller->is_server ? NULL : &caller->token;
}

bool caller_enter(Caller *caller, const Room *room, const Error *failure, const char *world,
                  Error *error) {
    if (caller->is_server) {
        return !failure || fail(error, failure->code, "%s: %s", world, failure->message);
    }
    if (!failure) {
        return caller_admit(caller, room_invites(room), error);
    }
    if (failure->code == ERROR_UNAUTHORIZED) {
        *error = *failure;
        return false;
    }
    return failure->code == ERROR_NOT_FOUND
               ? refuse_token(error)
               : fail(error, ERROR_UNAVAILABLE, "the world cannot be opened just now");
}

bool caller_admit(Caller *caller, const Invites *invites, Error *error) {
    if (caller->is_server) {
        return true;
    }
    const Invite *invite = invites_honour(invites, &caller->token, error);
    if (!invite) {
        return false;
    }
    caller->role = invite->role;
    caller->expires = invite->expires;
    text_copy(caller->name, sizeof caller->name,
              invite->name[0] ? invite->name : role_names[invite->role]);
    return true;
}

bool caller_may(const Caller *caller, Role needed, Error *error) {
    return caller->role >= needed ||
           fail(error, ERROR_FORBIDDEN, "this needs an %s's link, and yours is for the role '%s'",
                role_names[needed], role_names[caller->role]);
}

Author caller_as_author(const Caller *caller, const char *person, const char *name) {
    Author author = {.identity = digest_under(&caller->token, "person %s", person),
                     .link = caller->token};
    text_copy(author.name, sizeof author.name, *name ? name : caller->name);
    return author;
}

const Param cancellation_params[] = {
    {PARAM(Cancellation, what, PARAM_CHOICE), .choices = work_kind_names, .required = true},
    {0},
};

bool caller_cancel(const Caller *caller, const Author *author, Room *room,
                   Cancellation *cancellation, Error *error) {
    return room_cancel_work(room, (WorkKind)cancellation->what,
                            caller->role == ROLE_OWNER ? NULL : author, &cancellation->was_running,
                            error);
}
