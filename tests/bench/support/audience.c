// The viewers of the fan-out benchmark: many WebSockets that cost little. Most read only the head
// of each frame. A few witnesses keep every byte, and decode it once the timing is over.
//
//     audience PORT PATH COUNT SUBSCRIBE TOKEN...
//
// It prints "ready" when all have joined and nothing more is coming. Given a revision on its input,
// it waits for all to reach that, and prints a line of JSON.
#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/client/replica.h"
#include "proto/grid_json.h"
#include "tests/bench/bench.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    WITNESS_COUNT = 4,
    QUIET_MS = 300,
    PATIENCE_MS = 10000,
    // Between rounds of reading. Real viewers are on other machines, so a sender should not pay
    // for waking this process at every send.
    REST_MICROSECONDS = 500,
    MOST_EVENTS = 1024,
    READ_BYTES = 256 << 10,
    // RFC 6455, section 5.2.
    FINAL_TEXT = 0x81,
    FINAL_BINARY = 0x82,
    FINAL_CLOSE = 0x88,
    MASKED = 0x80,
    LENGTH_16 = 126,
    LENGTH_64 = 127,
    LONGEST_HEAD = 10,
};

typedef struct {
    int socket;
    bool is_witness;
    Buffer unread;  // the start of a message, until its heads are all there
    size_t to_skip; // of the message that is coming
    bool is_frame;
    FrameHeader coming, last;
    json_t *arrivals; // of frames: revision, microseconds, revision, ...
    Buffer kept;      // a witness's whole stream
} Viewer;

typedef struct {
    Viewer *viewers;
    int count;
    int epoll;
} Audience;

typedef struct {
    bool is_binary;
    size_t head_size, size;
} Message;

// The clock of Node's process.hrtime.
static int64_t microseconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * INT64_C(1000000) + time.tv_nsec / 1000;
}

static void require_call(bool succeeded, const char *what) {
    require(succeeded || fail(&error, ERROR_INTERNAL, "cannot %s: %s", what, strerror(errno)));
}

static void send_all(int socket, const void *bytes, size_t size) {
    require_call(send(socket, bytes, size, MSG_NOSIGNAL) == (ssize_t)size, "send");
}

// A mask of zeros leaves the text as it is.
static void send_text(int socket, const char *text) {
    size_t size = strlen(text);
    uint8_t head[8] = {FINAL_TEXT, MASKED | LENGTH_16, (uint8_t)(size >> 8), (uint8_t)size};
    Buffer message = {0};
    buffer_append(&message, head, sizeof head);
    buffer_append(&message, text, size);
    send_all(socket, message.bytes, message.size);
    buffer_free(&message);
}

// No server here says more before it is spoken to, and each answers in one piece.
static int open_websocket(int port, const char *path) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int link = socket(AF_INET, SOCK_STREAM, 0);
    require_call(link >= 0 && connect(link, (struct sockaddr *)&address, sizeof address) == 0,
                 "connect");
    char *request = text_format("GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
                                "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                                "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n",
                                path);
    send_all(link, request, strlen(request));
    free(request);
    char answer[1024] = "";
    require_call(recv(link, answer, sizeof answer - 1, 0) > 0, "read the handshake");
    require((strstr(answer, " 101 ") && text_ends_with(answer, "\r\n\r\n")) ||
            fail(&error, ERROR_INTERNAL, "the handshake was answered: %s", answer));
    return link;
}

// False until the head is all there.
static bool read_head(const uint8_t *bytes, size_t size, Message *message) {
    if (size < 2) {
        return false;
    }
    if (bytes[0] == FINAL_CLOSE) {
        require(size < 4 || fail(&error, ERROR_INTERNAL, "a viewer was closed with the code %d",
                                 bytes[2] << 8 | bytes[3]));
        return false;
    }
    require(bytes[0] == FINAL_TEXT || bytes[0] == FINAL_BINARY ||
            fail(&error, ERROR_INTERNAL, "a viewer was sent opcode %d", bytes[0] & 15));
    *message = (Message){.is_binary = bytes[0] == FINAL_BINARY};
    message->head_size = bytes[1] == LENGTH_64 ? LONGEST_HEAD : bytes[1] == LENGTH_16 ? 4 : 2;
    message->size = message->head_size == 2 ? bytes[1] : 0;
    for (size_t i = 2; i < message->head_size && i < size; i++) {
        message->size = message->size << 8 | bytes[i];
    }
    return size >= message->head_size;
}

// Begins to skip the message in `unread`, once enough of it is there.
static void begin_message(Viewer *viewer) {
    Buffer *unread = &viewer->unread;
    Message message;
    if (!read_head(unread->bytes, unread->size, &message) ||
        (message.is_binary && unread->size < message.head_size + FRAME_HEADER_SIZE)) {
        return;
    }
    viewer->is_frame = message.is_binary;
    require(!message.is_binary || frame_open(&(FrameReader){0}, unread->bytes + message.head_size,
                                             FRAME_HEADER_SIZE, &viewer->coming, &error));
    viewer->to_skip = message.head_size + message.size - unread->size;
    unread->size = 0;
}

static void take(Viewer *viewer, const uint8_t *bytes, size_t size) {
    if (viewer->is_witness) {
        buffer_append(&viewer->kept, bytes, size);
    }
    while (size > 0) {
        size_t count = 1;
        if (viewer->to_skip > 0) {
            count = viewer->to_skip < size ? viewer->to_skip : size;
            viewer->to_skip -= count;
        } else {
            buffer_append(&viewer->unread, bytes, count);
            begin_message(viewer);
        }
        if (viewer->is_frame && viewer->to_skip == 0) {
            viewer->is_frame = false;
            viewer->last = viewer->coming;
            json_array_append_new(viewer->arrivals, json_integer(viewer->last.revision));
            json_array_append_new(viewer->arrivals, json_integer(microseconds_now()));
        }
        bytes += count;
        size -= count;
    }
}

// Returns whether anything came.
static bool listen_once(Audience *audience, int milliseconds) {
    static uint8_t bytes[READ_BYTES];
    struct epoll_event events[MOST_EVENTS];
    int count = epoll_wait(audience->epoll, events, MOST_EVENTS, milliseconds);
    for (int i = 0; i < count; i++) {
        Viewer *viewer = events[i].data.ptr;
        ssize_t size = recv(viewer->socket, bytes, sizeof bytes, 0);
        require(size > 0 || fail(&error, ERROR_INTERNAL, "a viewer was cut off"));
        take(viewer, bytes, (size_t)size);
    }
    return count > 0;
}

static void join(Audience *audience, int index, const char *token, const char *subscribe) {
    Viewer *viewer = &audience->viewers[index];
    int socket = viewer->socket;
    char *hello = text_format("{\"type\": \"hello\", \"protocol\": %d, \"token\": \"%s\", "
                              "\"client\": \"viewer %d\", \"name\": \"Viewer %d\"}",
                              PROTOCOL_VERSION, token, index, index);
    send_text(socket, hello);
    send_text(socket, subscribe);
    free(hello);
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = viewer};
    require_call(epoll_ctl(audience->epoll, EPOLL_CTL_ADD, socket, &event) == 0, "watch a viewer");
}

static int64_t listen_until_told(Audience *audience) {
    while (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) == 0) {
        listen_once(audience, QUIET_MS);
        usleep(REST_MICROSECONDS);
    }
    char line[32] = "";
    require_call(fgets(line, sizeof line, stdin) != NULL, "read the last revision");
    return strtoll(line, NULL, 10);
}

static int count_reached(const Audience *audience, int64_t revision) {
    int count = 0;
    for (int i = 0; i < audience->count; i++) {
        const FrameHeader *last = &audience->viewers[i].last;
        count += last->complete && last->revision == revision;
    }
    return count;
}

// The hash of the ground that a witness's frames build; null if it was never welcomed to a world.
static json_t *decode(const Buffer *stream) {
    Replica *replica = NULL;
    Message message;
    for (size_t at = 0; read_head(stream->bytes + at, stream->size - at, &message) &&
                        at + message.head_size + message.size <= stream->size;
         at += message.head_size + message.size) {
        const uint8_t *payload = stream->bytes + at + message.head_size;
        if (!message.is_binary && !replica) {
            json_t *welcome = json_parse(payload, message.size, &error);
            Grid grid;
            require(welcome && grid_from_json(json_object_get(welcome, "world"), &grid, &error));
            replica = replica_new(&grid);
            json_decref(welcome);
        } else if (message.is_binary && replica) {
            json_t *messages = json_array();
            require(replica_apply(replica, payload, message.size, messages, &error));
            json_decref(messages);
        }
    }
    json_t *hash =
        replica ? json_from_hash(terrain_hash(replica_terrain(replica, 0))) : json_null();
    replica_free(replica);
    return hash;
}

static void report(const Audience *audience, int64_t revision) {
    json_t *hashes = json_array();
    json_t *arrivals = json_array();
    for (int i = 0; i < audience->count; i++) {
        const Viewer *viewer = &audience->viewers[i];
        json_array_append(arrivals, viewer->arrivals);
        if (viewer->is_witness) {
            json_array_append_new(hashes, decode(&viewer->kept));
        }
    }
    json_t *all = json_pack("{s:i, s:o, s:o}", "reached", count_reached(audience, revision),
                            "hashes", hashes, "arrivals", arrivals);
    json_dumpf(all, stdout, JSON_COMPACT);
    json_decref(all);
    puts("");
}

int main(int word_count, char **words) {
    enum {
        PORT = 1,
        PATH,
        COUNT,
        SUBSCRIBE,
        TOKENS
    };
    require(word_count > TOKENS ||
            fail(&error, ERROR_INVALID, "usage: audience PORT PATH COUNT SUBSCRIBE TOKEN..."));
    static Audience audience;
    audience.count = int_max((int)strtol(words[COUNT], NULL, 10), WITNESS_COUNT);
    audience.viewers = memory_new(audience.count, sizeof(Viewer));
    audience.epoll = epoll_create1(0);
    for (int i = 0; i < audience.count; i++) {
        audience.viewers[i] = (Viewer){
            .socket = open_websocket((int)strtol(words[PORT], NULL, 10), words[PATH]),
            .is_witness = i % (audience.count / WITNESS_COUNT) == 0,
            .arrivals = json_array(),
        };
    }
    // All at once, as after a restart.
    for (int i = 0; i < audience.count; i++) {
        join(&audience, i, words[TOKENS + i % (word_count - TOKENS)], words[SUBSCRIBE]);
    }
    while (listen_once(&audience, QUIET_MS)) {
    }
    puts("ready");
    fflush(stdout);

    int64_t revision = listen_until_told(&audience);
    int64_t deadline = microseconds_now() + PATIENCE_MS * INT64_C(1000);
    while (count_reached(&audience, revision) < audience.count && microseconds_now() < deadline) {
        listen_once(&audience, QUIET_MS);
    }
    report(&audience, revision);
    return EXIT_SUCCESS;
}
