#include "server/net/web.h"

#include "server/net/http/exchange.h"
#include "server/net/http/headers.h"
#include "server/report/metrics.h"

#include <string.h>

enum {
    BUFFER_BYTES = 65536,
    HEADER_BYTES = 16384,
    // Each socket has one of these, and ours reassemble messages themselves.
    SOCKET_READ_BYTES = 4096,
    // The library offers the kernel no more than this at once, and copies the rest.
    SOCKET_WRITE_BYTES = 1 << 20,
    SILENCE_SECONDS = 30, // in the middle of a request
    KEEP_ALIVE_SECONDS = 60,
    // A socket that has said nothing for the first is pinged, and after the second is dropped.
    PING_SECONDS = 240,
    SOCKET_SILENCE_SECONDS = 300,
};

static Web *web_of(struct lws *wsi) {
    return lws_context_user(lws_get_context(wsi));
}

static bool is_own_socket(struct lws *wsi, char world[NAME_SIZE]) {
    const char *path = headers_api_path(wsi);
    Error error;
    return path && strcmp(headers_method(wsi), "GET") == 0 && api_is_socket_path(path, world) &&
           headers_check_site(wsi, web_of(wsi)->site, &error);
}

// An upgrade that we do not want (HTTP/2, or a socket at the wrong address or from the wrong site)
// is blanked out. The library then passes the request on as an ordinary one, and it gets the usual
// answer.
static void vet_upgrade(struct lws *wsi, char *upgrade) {
    char world[NAME_SIZE];
    if (strcasecmp(upgrade, "websocket") != 0 || !is_own_socket(wsi, world)) {
        upgrade[0] = '\0';
    }
}

static int on_http(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                   size_t size) {
    Exchange **exchange = user;
    switch (reason) {
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        vet_upgrade(wsi, in);
        return 0;
    case LWS_CALLBACK_HTTP:
        exchange_free(*exchange);
        *exchange = exchange_start(wsi, web_of(wsi)->sessions.api, web_of(wsi)->site);
        return 0;
    case LWS_CALLBACK_HTTP_BODY:
        return *exchange ? exchange_take_body(*exchange, in, size) : -1;
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return *exchange ? exchange_end_body(*exchange) : -1;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return exchange && *exchange ? exchange_write(exchange) : 0;
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
        if (exchange) {
            exchange_free(*exchange);
            *exchange = NULL;
        }
        return 0;
    case LWS_CALLBACK_WSI_DESTROY: // of sockets too
        connection_end(wsi);
        return 0;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION: // a socket that names this protocol
    case LWS_CALLBACK_RAW_ADOPT:                  // CONNECT
        return -1;
    default:
        return 0;
    }
}

static int on_socket(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                     size_t size) {
    Socket **socket = user;
    // A new connection starts in the default protocol, which is this one.
    if (reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE) {
        vet_upgrade(wsi, in);
        return 0;
    }
    if (reason == LWS_CALLBACK_RAW_ADOPT) {
        return -1;
    }
    if (reason == LWS_CALLBACK_ESTABLISHED) {
        char world[NAME_SIZE];
        if (!is_own_socket(wsi, world)) {
            return -1;
        }
        *socket = session_start(&web_of(wsi)->sessions, wsi, world);
        return 0;
    }
    if (!socket || !*socket) {
        return 0;
    }
    int result = socket_serve(*socket, reason, in, size);
    if (reason == LWS_CALLBACK_CLOSED) {
        *socket = NULL;
    }
    return result;
}

static const struct lws_protocols protocols[] = {
    {.name = "http", .callback = on_http, .per_session_data_size = sizeof(Exchange *)},
    {.name = "knoll",
     .callback = on_socket,
     .per_session_data_size = sizeof(Socket *),
     .rx_buffer_size = SOCKET_READ_BYTES,
     .tx_packet_size = SOCKET_WRITE_BYTES},
    {0},
};

// Makes "knoll" the protocol of a socket that names none.
static const struct lws_protocol_vhost_options default_mark = {.name = "default", .value = ""};
static const struct lws_protocol_vhost_options socket_default = {
    .name = "knoll", .value = "", .options = &default_mark};

static const lws_retry_bo_t liveness = {.secs_since_valid_ping = PING_SECONDS,
                                        .secs_since_valid_hangup = SOCKET_SILENCE_SECONDS};

bool web_start(Web *web, uv_loop_t *loop, Api *api, const Site *site, Error *error) {
    *web = (Web){.site = site,
                 .loop = loop,
                 .sessions = {.api = api, .feeds = {.loop = loop, .planning = &api->saved_routes}}};
    connections_init(&web->sessions.connections);
    // Its messages are about clients' mistakes, and may quote their headers.
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info settings = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN,
        .foreign_loops = (void **)&web->loop,
        .user = web,
        .pcontext = &web->context,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .pvo = &socket_default,
        .gid = -1,
        .uid = -1,
        .pt_serv_buf_size = BUFFER_BYTES,
        .max_http_header_data = HEADER_BYTES,
        .timeout_secs = SILENCE_SECONDS,
        .timeout_secs_ah_idle = SILENCE_SECONDS, // for the headers
        .keepalive_timeout = KEEP_ALIVE_SECONDS,
        .retry_and_idle_policy = &liveness,
    };
    web->context = lws_create_context(&settings);
    web->vhost = web->context ? lws_create_vhost(web->context, &settings) : NULL;
    return web->vhost || fail(error, ERROR_UNAVAILABLE,
                              "libwebsockets cannot start on libuv; on Debian it needs the package "
                              "libwebsockets-evlib-uv");
}

void web_adopt(void *web, int connection) {
    metrics_add(METRIC_CONNECTIONS, 1);
    // If this fails, the library has closed the connection.
    struct lws *wsi = lws_adopt_socket_vhost(((Web *)web)->vhost, connection);
    if (wsi) {
        connection_begin(&((Web *)web)->sessions.connections, wsi);
    }
}

void web_stop(Web *web) {
    if (web->context) {
        lws_context_destroy(web->context);
    }
}
