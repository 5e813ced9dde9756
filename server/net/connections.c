#include "server/net/connections.h"

#include "common/base/memory.h"

#include <sys/resource.h>
#include <sys/socket.h>

enum {
    MAX_STRANGERS = 1024,
    MAX_KNOWN = 4096,
    MAX_HELD_MEGABYTES = 256,
};

typedef enum {
    STRANGER,
    KNOWN,
    DROPPED,
} Kind;

struct Connection {
    Connections *all;
    struct lws *wsi;
    Kind kind;
    TAILQ_ENTRY(Connection) next;
};

void connections_init(Connections *connections) {
    *connections = (Connections){.most_strangers = MAX_STRANGERS, .most_known = MAX_KNOWN};
    TAILQ_INIT(&connections->strangers);
    // The rest are for worlds, uploads and jobs.
    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0 && descriptors.rlim_cur / 2 < MAX_KNOWN) {
        connections->most_known = (int)descriptors.rlim_cur / 2;
        connections->most_strangers = connections->most_known / (MAX_KNOWN / MAX_STRANGERS);
    }
}

static void set_kind(Connection *connection, Kind kind) {
    Connections *all = connection->all;
    if (connection->kind == STRANGER) {
        TAILQ_REMOVE(&all->strangers, connection, next);
    }
    if (kind == STRANGER) {
        TAILQ_INSERT_TAIL(&all->strangers, connection, next);
    }
    all->stranger_count += (kind == STRANGER) - (connection->kind == STRANGER);
    all->known_count += (kind == KNOWN) - (connection->kind == KNOWN);
    connection->kind = kind;
}

// The library then finds it closed, whatever state it is in, and tidies up as usual.
static void drop_oldest_stranger(Connections *connections) {
    Connection *oldest = TAILQ_FIRST(&connections->strangers);
    shutdown(lws_get_socket_fd(oldest->wsi), SHUT_RDWR);
    set_kind(oldest, DROPPED);
}

void connection_begin(Connections *connections, struct lws *wsi) {
    while (connections->stranger_count > 0 &&
           connections->stranger_count >= connections->most_strangers) {
        drop_oldest_stranger(connections);
    }
    Connection *connection = memory_new(1, sizeof *connection);
    *connection = (Connection){.all = connections, .wsi = wsi, .kind = DROPPED};
    set_kind(connection, STRANGER);
    lws_set_opaque_user_data(wsi, connection);
}

void connection_end(struct lws *wsi) {
    Connection *connection = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    if (connection) {
        set_kind(connection, DROPPED);
        lws_set_opaque_user_data(wsi, NULL);
        free(connection);
    }
}

bool connection_vouch(struct lws *wsi, const Caller *caller, Error *error) {
    Connection *connection = lws_get_opaque_user_data(wsi);
    if (!connection || connection->kind != STRANGER) {
        return true;
    }
    int most = connection->all->most_known;
    if (connection->all->known_count >= most && !caller->is_server) {
        return fail(error, ERROR_UNAVAILABLE,
                    "the server has all the %d connections that it allows; try again later", most);
    }
    set_kind(connection, KNOWN);
    return true;
}

void connection_disown(struct lws *wsi) {
    Connection *connection = lws_get_opaque_user_data(wsi);
    if (connection && connection->kind != DROPPED) {
        set_kind(connection, STRANGER);
    }
}

bool connections_are_short_of_memory(const Connections *connections) {
    return connections->held_bytes > (int64_t)MAX_HELD_MEGABYTES << 20;
}
