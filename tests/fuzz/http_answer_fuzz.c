// Any bytes as a server's answer to the C client, over loopback. Every call
// must end, with an object, a download or an error that says something.
#include "proto/client/http.h"
#include "tests/fuzz/support/fuzz.h"

#include <netinet/in.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    int listener;
    const uint8_t *bytes;
    size_t size;
    int connection;
} Answer;

// It answers as soon as the request begins, as a server does that refuses an upload.
static void *serve(void *context) {
    Answer *answer = context;
    answer->connection = accept(answer->listener, NULL, NULL);
    if (recv(answer->connection, (char[1]){0}, 1, 0) > 0) {
        send(answer->connection, answer->bytes, answer->size, MSG_NOSIGNAL | MSG_DONTWAIT);
    }
    shutdown(answer->connection, SHUT_WR);
    return NULL;
}

static int listen_at(Address *address) {
    struct sockaddr_in name = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    bool is_listening =
        listener >= 0 && bind(listener, (struct sockaddr *)&name, sizeof name) == 0 &&
        listen(listener, 1) == 0 &&
        getsockname(listener, (struct sockaddr *)&name, &(socklen_t){sizeof name}) == 0;
    assert(is_listening);
    *address = (Address){.host = "127.0.0.1",
                         .port = ntohs(name.sin_port),
                         .authority = "fuzz",
                         .world = "w",
                         .token = "token"};
    return listener;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static HttpClient *client;
    static int listener;
    Error error = {0};
    if (!client) {
        Address address;
        listener = listen_at(&address);
        client = http_client_open(&address, &error);
    }
    pthread_t server;
    Answer served = {.listener = listener, .bytes = data, .size = size};
    pthread_create(&server, NULL, serve, &served);

    // The length picks the kind of call.
    char room[256];
    json_t *body = size % 3 == 1 ? json_pack("{s:s}", "op", "raise") : NULL;
    FILE *download = size % 3 == 2 ? fmemopen(room, sizeof room, "wb") : NULL;
    Call call = {.method = body ? "POST" : "GET", .path = "", .body = body, .download = download};
    json_t *answer = http_client_call(client, &call, &(Progress){0}, &error);
    assert(answer ? json_is_object(answer) || (download && json_is_null(answer))
                  : error.code != ERROR_NONE && error.message[0]);
    pthread_join(server, NULL);
    // The request is left unread, so this resets the connection, and its port is free at once.
    close(served.connection);
    json_decref(answer);
    json_decref(body);
    if (download) {
        fclose(download);
    }
    return 0;
}
