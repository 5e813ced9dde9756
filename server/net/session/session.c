#include "server/net/session/session.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/params_json.h"
#include "proto/terrain_json.h"
#include "server/formats/routes/locator.h"
#include "server/net/session/messages.h"
#include "server/net/session/presence.h"
#include "server/report/journal.h"
#include "server/report/metrics.h"

#include <inttypes.h>
#include <string.h>

enum {
    HELLO_SECONDS = 10,
    MAX_SESSIONS_OF_LINK = 512,
};

static const Param hello_params[] = {
    {PARAM(Hello, protocol, PARAM_INTEGER), .min = 1, .max = INT32_MAX, .required = true},
    {PARAM(Hello, token, PARAM_TEXT)},
    {PARAM(Hello, client, PARAM_TEXT), .most = 64, .required = true},
    {PARAM(Hello, person, PARAM_TEXT), .most = 64},
    {PARAM(Hello, name, PARAM_TEXT), .most = NAME_SIZE - 1},
    {0},
};

void session_send_error(Session *session, json_t *seq, const Error *error) {
    json_t *message = json_pack("{s:s, s:O*}", "type", "error", "seq", seq);
    json_object_update_new(message, json_from_error(error));
    metrics_count_refusal(error->code);
    socket_send_json(session->socket, message);
}

void session_settle(Session *session) {
    if (session->state != SESSION_ENDED || session->pending_count > 0) {
        return;
    }
    hub_release(&session->hold);
    if (!session->socket) {
        json_decref(session->viewer.presence);
        LIST_REMOVE(session, next);
        free(session);
    }
}

static void leave_world(Session *session) {
    feed_leave(&session->viewer);
    session->state = SESSION_ENDED;
    session_settle(session);
}

// With the socket still there, so that the session is not freed yet.
static void end(Session *session, int close_code, const Error *cause) {
    if (session->state == SESSION_ENDED) {
        return;
    }
    if (cause) {
        session_send_error(session, NULL, cause);
    }
    socket_close(session->socket, close_code);
    leave_world(session);
}

static void refuse(Session *session, const Error *cause) {
    int close_code = cause->code == ERROR_INVALID        ? CLOSE_BAD_HELLO
                     : cause->code == ERROR_UNAUTHORIZED ? CLOSE_UNAUTHORIZED
                     : cause->code == ERROR_NOT_FOUND    ? CLOSE_NO_WORLD
                                                         : CLOSE_TRY_LATER;
    end(session, close_code, cause);
}

// A list of one, or of none. It is asked for each tick, and a world may have a thousand to search.
static Invites own_invite(Session *session) {
    const Invites *all = room_invites(session->hold.room);
    const Digest *token = &session->caller.token;
    int index = session->invite_index;
    if (index >= all->count || !digest_equal(&all->items[index].token, token)) {
        const Invite *found = session->caller.is_server ? NULL : invites_find(all, token);
        if (!found) {
            return (Invites){0};
        }
        session->invite_index = (int)(found - all->items);
    }
    return (Invites){.items = &all->items[session->invite_index], .count = 1};
}

static bool is_still_welcome(Session *session) {
    Invites invites = own_invite(session);
    Error error;
    if (caller_admit(&session->caller, &invites, &error)) {
        return true;
    }
    refuse(session, &error);
    return false;
}

static bool viewer_may_stay(Viewer *viewer) {
    return is_still_welcome(viewer->context);
}

static void on_feed_failure(Viewer *viewer, const Error *error) {
    end(viewer->context, CLOSE_TRY_LATER, error);
}

static void on_fate_known(Hold *hold, const Error *farewell) {
    Session *session = hold->context;
    if (farewell) {
        session_send_error(session, NULL, farewell);
    }
    socket_close(session->socket, farewell ? CLOSE_NO_WORLD : CLOSE_GOING_AWAY);
}

// A client that is told that its world has gone gives up its edits, so that waits until it is true.
static void on_evict(Hold *hold) {
    Session *session = hold->context;
    if (!hold->may_be_retired || session->state != SESSION_LIVE) {
        end(session, CLOSE_GOING_AWAY, NULL);
        return;
    }
    session->fate = (Hold){.ready = on_fate_known, .context = session};
    hub_await_fate(hold, &session->fate);
    leave_world(session);
}

static json_t *welcome_for(const Session *session, int64_t id) {
    const Room *room = session->hold.room;
    const Grid *grid = terrain_grid(room_snapshot(room)->terrain);
    json_t *layers = json_array();
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        json_array_append_new(layers, json_string(layer_names[layer]));
    }
    json_t *world = json_pack("{s:s, s:s, s:i, s:o}", "name", session->world, "uid", room_uid(room),
                              "levels", grid_level_count(grid), "layers", layers);
    json_put_grid(world, grid);
    json_object_set_new(world, "lonlat", json_boolean(grid_is_on_earth(grid)));
    return json_pack("{s:s, s:i, s:I, s:s, s:s, s:o}", "type", "welcome", "protocol",
                     PROTOCOL_VERSION, "session", (json_int_t)id, "person", session->hello.person,
                     "role", role_names[session->caller.role], "world", world);
}

static void handle_text(Session *session, const void *text, size_t size) {
    if (session->state == SESSION_LIVE && is_still_welcome(session)) {
        messages_handle(session, text, size);
    }
}

static void go_live(Session *session) {
    int64_t id = ++session->sessions->last_session;
    const char *name = session->hello.name[0] ? session->hello.name : session->caller.name;
    session->state = SESSION_LIVE;
    session->viewer = (Viewer){
        .socket = session->socket,
        .presence = presence_new(id, name, session->caller.role),
        .identity = caller_as_author(&session->caller, session->hello.person, "").identity,
        .is_onlooker = session->caller.role == ROLE_VIEWER,
        .may_stay = viewer_may_stay,
        .on_failure = on_feed_failure,
        .context = session,
    };
    journal(LEVEL_INFO, "%s: session %" PRId64 " joined as %s: %s", session->world, id,
            role_names[session->caller.role], name);
    socket_send_json(session->socket, welcome_for(session, id));
    feed_join(&session->sessions->feeds, &session->hold, &session->viewer);
    socket_set_paused(session->socket, false);
}

// One whose socket has gone counts while its edits wait, or reconnecting would get round the bound
// on those.
static bool check_link_has_room(const Session *session, Error *error) {
    int count = 0;
    const Session *other;
    LIST_FOREACH(other, &session->sessions->all, next) {
        count +=
            other->viewer.presence && digest_equal(&other->caller.token, &session->caller.token);
    }
    return session->caller.is_server || count < MAX_SESSIONS_OF_LINK ||
           fail(error, ERROR_TOO_MANY, "a link serves %d people at once; ask an owner for another",
                MAX_SESSIONS_OF_LINK);
}

static void on_world_ready(Hold *hold, const Error *failure) {
    Session *session = hold->context;
    Error error;
    if (caller_enter(&session->caller, hold->room, failure, session->world, &error) &&
        check_link_has_room(session, &error) &&
        socket_vouch(session->socket, &session->caller, &error)) {
        go_live(session);
    } else {
        refuse(session, &error);
    }
}

static bool read_hello(Session *session, const Buffer *text, Error *error) {
    json_t *message = json_parse(text->bytes, text->size, error);
    if (!message) {
        return false;
    }
    bool is_read = strcmp(json_text_at(message, "type"), "hello") == 0
                       ? params_from_known(hello_params, message, &session->hello, error)
                       : fail(error, ERROR_INVALID, "the first message must be 'hello'");
    json_decref(message);
    return is_read;
}

static void on_hello(Session *session, const Buffer *text) {
    Api *api = session->sessions->api;
    Error error;
    if (!read_hello(session, text, &error) ||
        !caller_identify(&session->caller, session->hello.token, &api->server_tokens, &error)) {
        refuse(session, &error);
        return;
    }
    if (!session->hello.person[0]) {
        secret_make(session->hello.person);
    }
    socket_set_deadline(session->socket, 0);
    session->state = SESSION_ENTERING;
    session->hold = (Hold){.ready = on_world_ready,
                           .evict = on_evict,
                           .context = session,
                           .token = caller_invite_token(&session->caller)};
    hub_hold(api->hub, session->world, &session->hold);
    socket_set_paused(session->socket, session->state == SESSION_ENTERING);
}

static void on_message(void *context, const Buffer *text, bool is_binary) {
    Session *session = context;
    if (session->state == SESSION_NEW) {
        on_hello(session, text);
    } else if (is_binary) {
        session_send_error(
            session, NULL,
            &(Error){.code = ERROR_INVALID, .message = "messages must be JSON text, not binary"});
    } else {
        handle_text(session, text->bytes, text->size);
    }
}

static void on_gone(void *context) {
    Session *session = context;
    if (session->viewer.presence) {
        journal(LEVEL_INFO, "%s: session %" PRId64 " left", session->world,
                json_integer_at(session->viewer.presence, "session"));
    }
    hub_release(&session->fate);
    feed_leave(&session->viewer);
    session->socket = NULL;
    session->state = SESSION_ENDED;
    session_settle(session);
}

Socket *session_start(Sessions *sessions, struct lws *wsi, const char *world) {
    Session *session = memory_new(1, sizeof *session);
    session->sessions = sessions;
    LIST_INSERT_HEAD(&sessions->all, session, next);
    text_copy(session->world, sizeof session->world, world);
    session->socket =
        socket_new(wsi, &sessions->connections,
                   (SocketEvents){.context = session, .message = on_message, .gone = on_gone});
    socket_set_deadline(session->socket, HELLO_SECONDS);
    return session->socket;
}
