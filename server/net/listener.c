#include "server/net/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    // Without this the kernel takes megabytes for a stalled client before we can tell.
    UNSENT_BYTES = 32768,
    PAUSE_MS = 100,
    ACCEPTS_PER_TURN = 64,
};

static void set_option(int socket, int level, int name, int value) {
    setsockopt(socket, level, name, &value, sizeof value);
}

static int listen_at(const struct addrinfo *address) {
    int listening = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listening < 0) {
        return -1;
    }
    set_option(listening, SOL_SOCKET, SO_REUSEADDR, 1);
    if (bind(listening, address->ai_addr, address->ai_addrlen) != 0 ||
        listen(listening, SOMAXCONN) != 0) {
        int cause = errno;
        close(listening);
        errno = cause;
        return -1;
    }
    return listening;
}

static int port_of(int socket) {
    // The port lies at the same place in both families' addresses.
    struct sockaddr_in6 address = {0};
    socklen_t size = sizeof address;
    getsockname(socket, (struct sockaddr *)&address, &size);
    return ntohs(address.sin6_port);
}

// IPv4 if the name has both: every client can reach that.
static const struct addrinfo *preferred(const struct addrinfo *addresses) {
    for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
        if (address->ai_family == AF_INET) {
            return address;
        }
    }
    return addresses;
}

bool listener_bind(Listener *listener, const char *host, int *port, Error *error) {
    char service[8];
    snprintf(service, sizeof service, "%d", *port);
    struct addrinfo *addresses;
    int status =
        getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (status != 0 || !addresses) {
        return fail(error, ERROR_INVALID, "cannot listen on '%s': %s", host, gai_strerror(status));
    }
    listener->socket = listen_at(preferred(addresses));
    int cause = errno;
    freeaddrinfo(addresses);
    if (listener->socket < 0) {
        return fail(error, ERROR_UNAVAILABLE, "cannot listen on %s:%d: %s%s", host, *port,
                    strerror(cause), cause == EADDRINUSE ? "; choose another with --listen" : "");
    }
    *port = port_of(listener->socket);
    return true;
}

static void on_readable(uv_poll_t *poll, int status, int events);

static void resume(uv_timer_t *pause) {
    Listener *listener = pause->data;
    uv_poll_start(&listener->poll, UV_READABLE, on_readable);
}

static void take_a_pause(Listener *listener) {
    uv_poll_stop(&listener->poll);
    uv_timer_start(&listener->pause, resume, PAUSE_MS, 0);
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)events;
    Listener *listener = poll->data;
    // libuv stops polling when it reports an error.
    if (status < 0) {
        take_a_pause(listener);
        return;
    }
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        int connection = accept4(listener->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (connection < 0) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOMEM || errno == ENOBUFS) {
                take_a_pause(listener);
            }
            return;
        }
        set_option(connection, IPPROTO_TCP, TCP_NODELAY, 1);
        set_option(connection, IPPROTO_TCP, TCP_NOTSENT_LOWAT, UNSENT_BYTES);
        listener->accepted(listener->context, connection);
    }
}

void listener_start(Listener *listener, uv_loop_t *loop) {
    uv_poll_init(loop, &listener->poll, listener->socket);
    uv_timer_init(loop, &listener->pause);
    listener->poll.data = listener;
    listener->pause.data = listener;
    resume(&listener->pause);
}

void listener_stop(Listener *listener) {
    uv_close((uv_handle_t *)&listener->poll, NULL);
    uv_close((uv_handle_t *)&listener->pause, NULL);
    close(listener->socket);
}
