#include "proto/client/live.h"

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/client/websocket.h"
#include "proto/grid_json.h"

#include <math.h>
#include <string.h>
#include <sys/random.h>

// Seconds.
#define PING_AFTER 4.0
#define GIVE_UP_AFTER 6.0 // the ping
#define FIRST_RETRY 0.1
#define LONGEST_RETRY 5.0

typedef enum {
    WAITING,    // to connect at `due`
    CONNECTING, // which has a time limit of its own
    LISTENING,  // to ping at `due`, unless something comes
    PINGED,     // to hang up at `due`, unless something comes
} Phase;

struct LiveClient {
    Address address;
    LiveOptions options;
    WebSocketClient *socket;
    char id[33];
    json_t *person;     // from the last welcome; or NULL
    json_t *world_uid;  // likewise
    json_t *unanswered; // requests, in order
    Replica *replica;   // NULL unless this connection has been welcomed
    Phase phase;
    double due, opened_at;
    double retry_delay;
    uint64_t random;
    int64_t activity;
    bool has_connected; // ever
    bool has_told_loss; // since the last welcome
    Error refusal;      // if the last text was an `error`, which may say why the server closes
    Error fatal;
};

static void enter(LiveClient *client, Phase phase, double seconds) {
    client->phase = phase;
    client->due = steady_seconds() + seconds;
}

static void send_new(LiveClient *client, json_t *message) {
    websocket_client_send(client->socket, message);
    json_decref(message);
}

static void on_opened(void *context) {
    LiveClient *client = context;
    client->has_connected = true;
    client->opened_at = steady_seconds();
    enter(client, LISTENING, PING_AFTER);
    send_new(client, json_pack("{s:s, s:i, s:s, s:s, s:O*, s:s*}", "type", "hello", "protocol",
                               PROTOCOL_VERSION, "token", client->address.token, "client",
                               client->id, "person", client->person, "name", client->options.name));
}

static void pass_on(const LiveClient *client, const json_t *message) {
    if (client->options.heard) {
        client->options.heard(client->options.context, message);
    }
}

static void refuse_unanswered(LiveClient *client) {
    json_t *refused = client->unanswered;
    client->unanswered = json_array();
    for (size_t i = 0; i < json_array_size(refused); i++) {
        json_t *answer = json_pack("{s:s, s:O, s:s, s:s}", "type", "error", "seq",
                                   json_object_get(json_array_get(refused, i), "seq"), "code",
                                   error_code_name(ERROR_NOT_FOUND), "message",
                                   "the world was replaced before this edit reached it");
        pass_on(client, answer);
        json_decref(answer);
    }
    json_decref(refused);
}

static void resend_unanswered(LiveClient *client, json_t *world_uid) {
    if (client->world_uid && !json_equal(client->world_uid, world_uid)) {
        refuse_unanswered(client);
    }
    json_decref(client->world_uid);
    client->world_uid = json_incref(world_uid);
    for (size_t i = 0; i < json_array_size(client->unanswered); i++) {
        websocket_client_send(client->socket, json_array_get(client->unanswered, i));
    }
}

static void strike_off(LiveClient *client, const json_t *seq) {
    for (size_t i = 0; seq && i < json_array_size(client->unanswered); i++) {
        if (json_equal(json_object_get(json_array_get(client->unanswered, i), "seq"), seq)) {
            json_array_remove(client->unanswered, i);
            return;
        }
    }
}

static bool take_welcome(LiveClient *client, const json_t *welcome, Error *error) {
    Grid grid;
    if (!grid_from_json(json_object_get(welcome, "world"), &grid, error)) {
        client->fatal = *error;
        return false;
    }
    json_decref(client->person);
    client->person = json_incref(json_object_get(welcome, "person"));
    resend_unanswered(client, json_object_get(json_object_get(welcome, "world"), "uid"));
    replica_free(client->replica);
    client->replica = replica_new(&grid);
    client->has_told_loss = false;
    if (client->options.welcomed) {
        client->options.welcomed(client->options.context, client, &grid);
    }
    return true;
}

static bool take_text(LiveClient *client, const uint8_t *bytes, size_t size, Error *error) {
    json_t *message = json_parse(bytes, size, error);
    const char *type = json_text_at(message, "type");
    bool taken = message && (strcmp(type, "welcome") != 0 || take_welcome(client, message, error));
    client->refusal.code = ERROR_NONE;
    if (strcmp(type, "error") == 0 && !json_object_get(message, "seq")) {
        json_to_error(message, &client->refusal);
    }
    if (taken) {
        strike_off(client, json_object_get(message, "seq"));
        pass_on(client, message);
    }
    json_decref(message);
    return taken;
}

static bool take_frame(LiveClient *client, const uint8_t *bytes, size_t size, Error *error) {
    if (!client->replica || size == 0 || bytes[0] != FRAME_KIND) {
        return true;
    }
    json_t *messages = json_array();
    bool taken = replica_apply(client->replica, bytes, size, messages, error) &&
                 replica_check(client->replica, &client->fatal);
    for (size_t i = 0; taken && i < json_array_size(messages); i++) {
        pass_on(client, json_array_get(messages, i));
    }
    json_decref(messages);
    if (taken && client->options.updated) {
        client->options.updated(client->options.context, client->replica);
    }
    return taken;
}

static bool on_received(void *context, const uint8_t *bytes, size_t size, bool is_text,
                        Error *error) {
    return (is_text ? take_text : take_frame)(context, bytes, size, error);
}

static bool is_final(int close_code) {
    return close_code == CLOSE_BAD_HELLO || close_code == CLOSE_UNAUTHORIZED ||
           close_code == CLOSE_NO_WORLD;
}

static void on_closed(void *context, int code, const Error *cause) {
    LiveClient *client = context;
    if (code != 0 && client->refusal.code) {
        cause = &client->refusal;
    }
    bool may_retry = client->has_connected || client->options.is_patient;
    if (!client->fatal.code && (is_final(code) || !may_retry)) {
        client->fatal = *cause;
    }
    if (!client->fatal.code && !client->has_told_loss && client->options.lost) {
        client->options.lost(client->options.context, cause);
    }
    client->has_told_loss = true;
    // A connection that fails soon after every welcome must back off too.
    if (client->replica && steady_seconds() - client->opened_at > LONGEST_RETRY) {
        client->retry_delay = FIRST_RETRY;
    }
    replica_free(client->replica);
    client->replica = NULL;
    client->refusal = (Error){0};
    // Spread out, so that a restarted server does not get all its clients back at once.
    enter(client, WAITING, client->retry_delay * (0.5 + 0.5 * random_fraction(&client->random)));
    client->retry_delay = fmin(2 * client->retry_delay, LONGEST_RETRY);
}

LiveClient *live_client_open(const Address *address, const LiveOptions *options, Error *error) {
    uint64_t entropy[3];
    if (getentropy(entropy, sizeof entropy) != 0) {
        error_set(error, ERROR_INTERNAL, "the system gives no random numbers");
        return NULL;
    }
    LiveClient *client = memory_new(1, sizeof *client);
    *client = (LiveClient){
        .address = *address, .options = *options, .retry_delay = FIRST_RETRY, .random = entropy[2]};
    text_hex(client->id, (const uint8_t *)entropy, sizeof client->id / 2);
    WebSocketEvents events = {
        .context = client, .opened = on_opened, .received = on_received, .closed = on_closed};
    client->socket = websocket_client_new(address, events, error);
    if (!client->socket) {
        free(client);
        return NULL;
    }
    client->unanswered = json_array();
    return client;
}

void live_client_close(LiveClient *client) {
    websocket_client_free(client->socket);
    replica_free(client->replica);
    json_decref(client->person);
    json_decref(client->world_uid);
    json_decref(client->unanswered);
    free(client);
}

static void do_what_is_due(LiveClient *client) {
    if (client->phase == WAITING) {
        enter(client, CONNECTING, INFINITY);
        websocket_client_connect(client->socket);
    } else if (client->phase == LISTENING) {
        enter(client, PINGED, GIVE_UP_AFTER);
        send_new(client, json_pack("{s:s}", "type", "ping"));
    } else {
        Error cause;
        error_set(&cause, ERROR_UNAVAILABLE, "%s has stopped answering", client->address.authority);
        websocket_client_drop(client->socket, &cause);
    }
}

bool live_client_service(LiveClient *client, double seconds, Error *error) {
    if (!client->fatal.code) {
        websocket_client_service(client->socket, clamp(client->due - steady_seconds(), 0, seconds));
    }
    int64_t activity = websocket_client_activity(client->socket);
    if (activity != client->activity && client->phase >= LISTENING) {
        enter(client, LISTENING, PING_AFTER);
    }
    client->activity = activity;
    if (!client->fatal.code && steady_seconds() >= client->due) {
        do_what_is_due(client);
    }
    if (client->fatal.code) {
        *error = client->fatal;
    }
    return !client->fatal.code;
}

void live_client_subscribe(LiveClient *client, Layer layer, int level, Rect tiles) {
    send_new(client,
             json_pack("{s:s, s:i, s:[[i, i, i, i, i]]}", "type", "subscribe", "layer", (int)layer,
                       "tiles", level, tiles.x0, tiles.y0, rect_width(tiles), rect_height(tiles)));
}

void live_client_follow_scenery(LiveClient *client) {
    send_new(client, json_pack("{s:s}", "type", "follow_scenery"));
}

void live_client_forget(LiveClient *client, TileAddress tile) {
    if (client->replica) {
        replica_forget(client->replica, tile);
    }
}

void live_client_wake(LiveClient *client) {
    websocket_client_wake(client->socket);
}

void live_client_send(LiveClient *client, const json_t *message) {
    if (client->replica) {
        websocket_client_send(client->socket, message);
    }
}

void live_client_request(LiveClient *client, const json_t *request) {
    json_array_append_new(client->unanswered, json_deep_copy(request));
    live_client_send(client, request);
}

int live_client_unanswered(const LiveClient *client) {
    return (int)json_array_size(client->unanswered);
}
