// Any lines as a server's messages to the C client; an empty line is a lost connection. The framing
// is libwebsockets', so the functions here take the place of websocket.c at link time.
#include "proto/client/live.h"
#include "proto/client/websocket.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

struct WebSocketClient {
    WebSocketEvents events;
};

static WebSocketClient stand_in;

WebSocketClient *websocket_client_new(const Address *address, WebSocketEvents events,
                                      Error *error) {
    (void)address;
    (void)error;
    stand_in.events = events;
    return &stand_in;
}

void websocket_client_free(WebSocketClient *client) {
    (void)client;
}

void websocket_client_connect(WebSocketClient *client) {
    client->events.opened(client->events.context);
}

void websocket_client_send(WebSocketClient *client, const json_t *message) {
    (void)client;
    assert(*json_text_at(message, "type"));
}

void websocket_client_drop(WebSocketClient *client, const Error *cause) {
    client->events.closed(client->events.context, 0, cause);
}

void websocket_client_service(WebSocketClient *client, double seconds) {
    (void)client;
    (void)seconds;
}

void websocket_client_wake(WebSocketClient *client) {
    (void)client;
}

int64_t websocket_client_activity(const WebSocketClient *client) {
    (void)client;
    return 0;
}

static void hear_line(const uint8_t *line, size_t length) {
    Error cause = {.code = ERROR_UNAVAILABLE};
    const WebSocketEvents *events = &stand_in.events;
    if (length == 0 || !events->received(events->context, line, length, line[0] == '{', &cause)) {
        websocket_client_drop(&stand_in, &cause);
        websocket_client_connect(&stand_in);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    LiveClient *client = live_client_open(&(Address){0}, &(LiveOptions){0}, &(Error){0});
    json_t *request = json_pack("{s:s, s:i}", "type", "undo", "seq", 1);
    live_client_request(client, request);
    json_decref(request);
    websocket_client_connect(&stand_in);
    for (size_t start = 0, length; start < size; start += length + 1) {
        const uint8_t *end = memchr(data + start, '\n', size - start);
        length = end ? (size_t)(end - data) - start : size - start;
        hear_line(data + start, length);
    }
    live_client_close(client);
    return 0;
}
