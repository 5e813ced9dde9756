#include "client-vr/floor/osc/udp.h"

#include "common/base/param.h"
#include "common/base/text.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool resolve(const char *address, struct addrinfo **found, Error *error) {
    const char *colon = strrchr(address, ':'), *port = colon ? colon + 1 : address;
    int64_t number;
    if (!text_to_count(port, &number) || number < 1 || number > UINT16_MAX) {
        return fail(error, ERROR_INVALID, "write a port from 1 to 65535, or HOST:PORT");
    }
    char host[PARAM_TEXT_SIZE] = "127.0.0.1";
    int length = colon ? (int)(colon - address) : 0;
    bool has_brackets = length > 2 && address[0] == '[' && address[length - 1] == ']';
    if (length > 0) {
        snprintf(host, sizeof host, "%.*s", length - 2 * has_brackets, address + has_brackets);
    }
    struct addrinfo hints = {.ai_socktype = SOCK_DGRAM, .ai_flags = AI_NUMERICSERV};
    int status = getaddrinfo(host, port, &hints, found);
    return status == 0 || fail(error, ERROR_UNAVAILABLE, "%s", gai_strerror(status));
}

// Max and Pure Data listen on IPv4, which is not the first meaning of "localhost" everywhere.
static const struct addrinfo *prefer_ipv4(const struct addrinfo *found) {
    for (const struct addrinfo *one = found; one; one = one->ai_next) {
        if (one->ai_family == AF_INET) {
            return one;
        }
    }
    return found;
}

static bool open_socket(const char *address, bool listens, int *descriptor, Error *error) {
    *descriptor = -1;
    struct addrinfo *found;
    if (!address[0]) {
        return true;
    }
    if (!resolve(address, &found, error)) {
        return false;
    }
    const struct addrinfo *chosen = prefer_ipv4(found);
    int opened = socket(chosen->ai_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened >= 0 && (listens ? bind(opened, chosen->ai_addr, chosen->ai_addrlen)
                                : connect(opened, chosen->ai_addr, chosen->ai_addrlen)) == 0) {
        *descriptor = opened;
    } else {
        error_set(error, ERROR_UNAVAILABLE, "%s", strerror(errno));
        if (opened >= 0) {
            close(opened);
        }
    }
    freeaddrinfo(found);
    return *descriptor >= 0;
}

bool udp_listen(const char *address, const char *purpose, int *descriptor, Error *error) {
    bool is_open = open_socket(address, true, descriptor, error);
    if (!is_open) {
        error_prefix(error, "cannot listen for %s on %s: ", purpose, address);
    }
    return is_open;
}

bool udp_connect(const char *address, const char *purpose, int *descriptor, Error *error) {
    bool is_open = open_socket(address, false, descriptor, error);
    if (!is_open) {
        error_prefix(error, "cannot send %s to %s: ", purpose, address);
    }
    return is_open;
}
