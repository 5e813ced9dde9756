#include "server/net/session/messages.h"

#include "common/base/memory.h"
#include "common/terrain/floor.h"
#include "proto/params_json.h"
#include "server/net/session/presence.h"
#include "server/room/edit_task.h"

#include <inttypes.h>
#include <string.h>

// With this much waiting in the room, no more of a client's messages are read. None is refused.
enum {
    MAX_PENDING_COUNT = 1024,
    MAX_PENDING_BYTES = 1 << 20,
};

typedef struct {
    const json_t *json;
    const void *text;
    size_t size;
} Message;

static bool change_subscription(Session *session, Message message, bool wanted, Error *error) {
    Viewer *viewer = &session->viewer;
    return subscription_change(&viewer->subscription, feed_slots(viewer->feed), message.json,
                               wanted, error);
}

static bool on_subscribe(Session *session, Message message, Error *error) {
    return change_subscription(session, message, true, error);
}

static bool on_unsubscribe(Session *session, Message message, Error *error) {
    return change_subscription(session, message, false, error);
}

static bool on_presence(Session *session, Message message, Error *error) {
    if (json_is_object(json_object_get(message.json, "floor")) &&
        !caller_may(&session->caller, ROLE_EDITOR, error)) {
        return false;
    }
    bool is_updated = presence_update(session->viewer.presence, message.json, error);
    session->viewer.presence_changed |= is_updated;
    return is_updated;
}

static bool on_follow_history(Session *session, Message message, Error *error) {
    (void)message;
    (void)error;
    session->viewer.follows_history = true;
    session->viewer.needs_history_reset = true;
    return true;
}

static bool on_follow_routes(Session *session, Message message, Error *error) {
    (void)message;
    (void)error;
    session->viewer.follows_routes = true;
    session->viewer.routes_version = 0;
    return true;
}

static bool on_follow_scenery(Session *session, Message message, Error *error) {
    (void)message;
    (void)error;
    subscription_follow_scenery(&session->viewer.subscription, feed_slots(session->viewer.feed));
    return true;
}

static Author author_of(const Session *session) {
    return caller_as_author(&session->caller, session->hello.person,
                            json_text_at(session->viewer.presence, "name"));
}

static bool on_cancel(Session *session, Message message, Error *error) {
    Cancellation cancellation;
    Author author = author_of(session);
    return params_from_known(cancellation_params, message.json, &cancellation, error) &&
           caller_cancel(&session->caller, &author, session->hold.room, &cancellation, error);
}

static bool on_ping(Session *session, Message message, Error *error) {
    (void)message;
    (void)error;
    socket_send_json(session->socket, json_pack("{s:s}", "type", "pong"));
    return true;
}

typedef struct {
    int64_t seq;
    int64_t stroke; // -1 for none
    int64_t id;     // 0 for the author's own latest
} Numbers;

static const Param number_params[] = {
    {PARAM(Numbers, id, PARAM_INTEGER), .min = 1, .max = 0x1p53, .fallback = 0},
    {PARAM(Numbers, stroke, PARAM_INTEGER), .min = 0, .max = 0x1p53, .fallback = -1},
    {PARAM(Numbers, seq, PARAM_INTEGER), .min = 0, .max = 0x1p53, .required = true},
    {0},
};

static const Param *const seq_params = number_params + 2;

typedef struct {
    Session *session;
    int64_t seq;
    size_t size;
} Sender;

static void send_answer(Session *session, int64_t seq, const RoomTask *task) {
    json_t *number = json_integer(seq);
    if (task->answer) {
        json_t *ack = json_pack("{s:s, s:O}", "type", "ack", "seq", number);
        json_object_update(ack, task->answer);
        socket_send_json(session->socket, ack);
    } else {
        session_send_error(session, number, &task->error);
    }
    json_decref(number);
}

// `count` is 1 for an edit that goes to the room, and -1 for one that has come back.
static void count_pending(Session *session, int count, size_t size) {
    Connections *connections = &session->sessions->connections;
    session->pending_count += count;
    session->pending_bytes += count * (int64_t)size;
    connections->held_bytes += count * (int64_t)size;
    bool is_full = session->pending_count >= MAX_PENDING_COUNT ||
                   session->pending_bytes >= MAX_PENDING_BYTES ||
                   (session->pending_count > 0 && connections_are_short_of_memory(connections));
    if (session->state == SESSION_LIVE) {
        socket_set_paused(session->socket, is_full);
    }
}

static void on_edited(RoomTask *task) {
    EditTask *edit = (EditTask *)task;
    Sender *sender = edit->sender;
    Session *session = sender->session;
    // One that has ended gets its answer when it reconnects and sends the request again.
    if (session->state == SESSION_LIVE) {
        send_answer(session, sender->seq, task);
    }
    count_pending(session, -1, sender->size);
    free(sender);
    edit_task_free(edit);
    session_settle(session);
}

static EditTask *edit_for(const Session *session, EditKind kind, const Numbers *numbers) {
    Author author = author_of(session);
    EditTask *edit = edit_task_new(kind, &author);
    // Not under the person: a client that is cut off before its first welcome is given another.
    Digest client = digest_under(&session->caller.token, "client %s", session->hello.client);
    edit->task.resend_key = digest_under(&client, "seq %" PRId64, numbers->seq);
    if (numbers->stroke >= 0) {
        edit->stroke = digest_under(&client, "stroke %" PRId64, numbers->stroke);
    }
    edit->flipping.selection = selection_of_one(numbers->id);
    edit->task.done = on_edited;
    return edit;
}

static bool submit(Session *session, Message message, EditKind kind, Error *error) {
    Numbers numbers = {0};
    // A floor's id is no number.
    const Param *params = kind == EDIT_SET_FLOOR ? seq_params : number_params;
    if (!params_from_known(params, message.json, &numbers, error)) {
        return false;
    }
    if (kind == EDIT_END_STROKE && numbers.stroke < 0) {
        return fail(error, ERROR_INVALID, "'stroke' is missing");
    }
    EditTask *edit = edit_for(session, kind, &numbers);
    if (kind == EDIT_STEP &&
        !edit_task_add_op(edit, session->hold.room, json_object_get(message.json, "op"), error)) {
        edit_task_free(edit);
        return false;
    }
    if (kind == EDIT_SET_FLOOR) {
        edit->floor = json_deep_copy(message.json);
        message.size = json_weigh(message.text, message.size);
    }
    Sender sender = {.session = session, .seq = numbers.seq, .size = message.size};
    edit->sender = memory_copy(&sender, sizeof sender);
    count_pending(session, 1, message.size);
    socket_exempt_message(session->socket);
    room_submit(session->hold.room, &edit->task);
    return true;
}

static bool on_step(Session *session, Message message, Error *error) {
    return submit(session, message, EDIT_STEP, error);
}

static bool on_end(Session *session, Message message, Error *error) {
    return submit(session, message, EDIT_END_STROKE, error);
}

static bool on_undo(Session *session, Message message, Error *error) {
    return submit(session, message, EDIT_UNDO, error);
}

static bool on_redo(Session *session, Message message, Error *error) {
    return submit(session, message, EDIT_REDO, error);
}

static bool on_set_floor(Session *session, Message message, Error *error) {
    return floor_check_id(json_text_at(message.json, "id"), error) &&
           submit(session, message, EDIT_SET_FLOOR, error);
}

static const struct {
    const char *type;
    Role role;
    bool (*handler)(Session *session, Message message, Error *error);
} message_types[] = {
    {"subscribe", ROLE_VIEWER, on_subscribe},
    {"unsubscribe", ROLE_VIEWER, on_unsubscribe},
    {"presence", ROLE_VIEWER, on_presence},
    {"ping", ROLE_VIEWER, on_ping},
    {"follow_history", ROLE_VIEWER, on_follow_history},
    {"follow_routes", ROLE_VIEWER, on_follow_routes},
    {"follow_scenery", ROLE_VIEWER, on_follow_scenery},
    {"cancel", ROLE_EDITOR, on_cancel},
    {"step", ROLE_EDITOR, on_step},
    {"end", ROLE_EDITOR, on_end},
    {"undo", ROLE_EDITOR, on_undo},
    {"redo", ROLE_EDITOR, on_redo},
    {"set_floor", ROLE_EDITOR, on_set_floor},
};

static bool dispatch(Session *session, Message message, Error *error) {
    const char *type = json_text_at(message.json, "type");
    for (int i = 0; i < COUNT_OF(message_types); i++) {
        if (strcmp(type, message_types[i].type) == 0) {
            return caller_may(&session->caller, message_types[i].role, error) &&
                   message_types[i].handler(session, message, error);
        }
    }
    if (!*type) {
        return fail(error, ERROR_INVALID, "a message is a JSON object with its name in 'type'");
    }
    return fail(error, ERROR_INVALID, "unknown message type '%.60s'", type);
}

void messages_handle(Session *session, const void *text, size_t size) {
    Error error;
    json_t *json = json_parse(text, size, &error);
    if (!json || !dispatch(session, (Message){.json = json, .text = text, .size = size}, &error)) {
        json_t *seq = json_object_get(json, "seq");
        session_send_error(session, json_is_integer(seq) ? seq : NULL, &error);
    }
    json_decref(json);
}
