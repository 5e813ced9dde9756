// The least that a server can do: each frame on its input goes to every WebSocket by one send().
// It prints its port, and its argument is how many to accept. A frame follows its length, a u32.
#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "tests/bench/bench.h"

#include <arpa/inet.h>
#include <endian.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <string.h>

// The audience does not look at the key.
static const char upgraded[] = "HTTP/1.1 101 Switching Protocols\r\n\r\n";

static int listen_on_loopback(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    require((listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
             listen(listener, SOMAXCONN) == 0 &&
             getsockname(listener, (struct sockaddr *)&address, &size) == 0) ||
            fail(&error, ERROR_INTERNAL, "cannot listen: %s", strerror(errno)));
    printf("%d\n", ntohs(address.sin_port));
    fflush(stdout);
    return listener;
}

static int accept_websocket(int listener) {
    char request[1024];
    int client = accept(listener, NULL, NULL);
    require((client >= 0 && recv(client, request, sizeof request, 0) > 0 &&
             setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) == 0 &&
             send(client, upgraded, strlen(upgraded), 0) > 0) ||
            fail(&error, ERROR_INTERNAL, "cannot accept: %s", strerror(errno)));
    return client;
}

// As a final binary message, with the longest form of length.
static bool read_message(Buffer *message) {
    uint32_t size;
    if (fread(&size, sizeof size, 1, stdin) != 1) {
        return false;
    }
    message->size = 0;
    buffer_append(message, (uint8_t[]){0x82, 127}, 2);
    buffer_append(message, &(uint64_t){htobe64(size)}, sizeof(uint64_t));
    bool is_read = fread(buffer_reserve(message, size), 1, size, stdin) == size;
    message->size += size;
    return is_read;
}

int main(int word_count, char **words) {
    require(word_count == 2 || fail(&error, ERROR_INVALID, "usage: bare_sender COUNT"));
    int count = (int)strtol(words[1], NULL, 10);
    int *clients = memory_new(count, sizeof *clients);
    int listener = listen_on_loopback();
    for (int i = 0; i < count; i++) {
        clients[i] = accept_websocket(listener);
    }
    Buffer message = {0};
    while (read_message(&message)) {
        for (int i = 0; i < count; i++) {
            require(send(clients[i], message.bytes, message.size, 0) == (ssize_t)message.size ||
                    fail(&error, ERROR_INTERNAL, "cannot send: %s", strerror(errno)));
        }
    }
    buffer_free(&message);
    free(clients);
    return EXIT_SUCCESS;
}
