// Making, listing and revoking invites.
#include "server/api/endpoints.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/params_json.h"
#include "server/api/worlds/expiry.h"

#include <inttypes.h>

enum {
    MAX_INVITES = 1000
};

typedef struct {
    int role;
    char name[PARAM_TEXT_SIZE];
    char expires[PARAM_TEXT_SIZE];
} InviteOptions;

static const Param invite_params[] = {
    {PARAM(InviteOptions, role, PARAM_CHOICE), .choices = role_names, .required = true},
    {PARAM(InviteOptions, name, PARAM_TEXT), .most = NAME_SIZE - 1},
    {PARAM(InviteOptions, expires, PARAM_TEXT)},
    {0},
};

typedef struct {
    RoomTask task;
    Request *request;
    Invite invite;
    char token[SECRET_SIZE]; // never given to the store
} InviteTask;

static json_t *invite_to_json(const Invite *invite) {
    return json_pack("{s:I, s:s, s:s, s:o, s:o}", "id", (json_int_t)invite->id, "role",
                     role_names[invite->role], "name", invite->name, "created",
                     json_from_time(invite->created), "expires",
                     invite->expires ? json_from_time(invite->expires) : json_null());
}

static json_t *add_invite(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    (void)error;
    Invite *invite = &((InviteTask *)task)->invite;
    invite->id = invites_add(world->store->db, invite);
    world->changes.invites = true;
    return invite_to_json(invite);
}

static void on_invited(RoomTask *task) {
    InviteTask *change = (InviteTask *)task;
    Request *request = change->request;
    if (task->answer) {
        json_object_set_new(task->answer, "token", json_string(change->token));
        json_object_set_new(task->answer, "url",
                            json_sprintf("%s/w/%s#token=%s", request->site,
                                         request->is_local ? request->label : request->world,
                                         change->token));
    }
    request_answer_task(request, 201, task);
    json_decref(task->answer);
    free(change);
}

// A repeated request must get the same token, which is stored nowhere. So it is then derived from
// the asker's own token (not from its digest, which is stored) and the key.
static void make_token(const Request *request, const Digest *resend_key, char token[SECRET_SIZE]) {
    if (!digest_is_set(resend_key)) {
        secret_make(token);
        return;
    }
    Digest derived =
        digest_under(resend_key, "invite %s %s", room_uid(request->hold.room), request->token);
    text_hex(token, derived.bytes, sizeof derived.bytes);
}

// Or else an owner could renew their own link for ever.
static int64_t within_own_time(const Caller *caller, int64_t expires) {
    bool outlasts = caller->expires && (!expires || expires > caller->expires);
    return outlasts ? caller->expires : expires;
}

bool handle_invite(Request *request, Error *error) {
    InviteOptions options;
    int64_t now = log_time();
    int64_t expires;
    if (!params_from_json(invite_params, request->input, NULL, &options, error) ||
        !expiry_read(options.expires, now, &expires, error)) {
        return false;
    }
    if (room_invites(request->hold.room)->count >= MAX_INVITES) {
        return fail(error, ERROR_TOO_MANY, "a world has at most %d invites; revoke some first",
                    MAX_INVITES);
    }
    InviteTask *change = memory_new(1, sizeof *change);
    change->request = request;
    change->task = (RoomTask){.run = add_invite,
                              .done = on_invited,
                              .writes = true,
                              .always_waits = true,
                              .author = request_author(request),
                              .resend_key = request_resend_key(request)};
    make_token(request, &change->task.resend_key, change->token);
    change->invite = (Invite){.token = digest_of(change->token),
                              .role = (Role)options.role,
                              .created = now,
                              .expires = within_own_time(&request->caller, expires)};
    text_copy(change->invite.name, sizeof change->invite.name, options.name);
    room_submit(request->hold.room, &change->task);
    return true;
}

bool handle_list_invites(Request *request, Error *error) {
    (void)error;
    const Invites *invites = room_invites(request->hold.room);
    json_t *list = json_array();
    for (int i = 0; i < invites->count; i++) {
        json_array_append_new(list, invite_to_json(&invites->items[i]));
    }
    request_answer(request, 200, json_pack("{s:o}", "invites", list));
    return true;
}

static json_t *remove_invite(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    int64_t id = ((RequestTask *)task)->request->id;
    if (!invites_remove(world->store->db, id)) {
        error_set(error, ERROR_NOT_FOUND, "the world has no invite %" PRId64, id);
        return NULL;
    }
    world->changes.invites = true;
    return json_pack("{s:I}", "id", (json_int_t)id);
}

// Taking away someone's access is never refused because the world is busy.
bool handle_revoke(Request *request, Error *error) {
    (void)error;
    RequestTask asked = {.task = {.run = remove_invite, .writes = true, .always_waits = true}};
    request_submit(request, &asked, sizeof asked);
    return true;
}
