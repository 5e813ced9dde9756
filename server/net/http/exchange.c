#include "server/net/http/exchange.h"

#include "common/base/memory.h"
#include "proto/files/scratch.h"
#include "server/net/connections.h"
#include "server/net/http/headers.h"
#include "server/net/http/monitoring.h"
#include "server/net/http/reply.h"
#include "server/report/metrics.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define MAX_JSON_BYTES (INT64_C(1) << 20)

enum {
    STALL_SECONDS = 60, // for which a client may leave an answer unread
    // After that long, a body must keep up this average.
    SLOW_START_SECONDS = 30,
    LEAST_BYTES_PER_SECOND = 1024,
};

struct Exchange {
    struct lws *wsi;
    Request *request; // NULL outside the API
    Reply reply;
    Buffer metrics;
    int64_t body_left;
    lws_usec_t body_due; // when more of it must have come
    bool has_length;
    bool expects_continue, owes_continue;
    bool body_has_ended;
    bool is_muted;
};

// While it works on a request without a body, the library neither reads nor stops polling, and
// spins if the client hangs up or sends more. So polling for input is off until there is an answer.
static void set_muted(Exchange *exchange, bool is_muted) {
    if (is_muted != exchange->is_muted) {
        exchange->is_muted = is_muted;
        int change =
            is_muted ? LWS_RXFLOW_REASON_APPLIES_DISABLE : LWS_RXFLOW_REASON_APPLIES_ENABLE;
        lws_rx_flow_control(exchange->wsi, change | LWS_RXFLOW_REASON_USER_BOOL |
                                               LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
    }
}

static void want_to_write(Exchange *exchange) {
    set_muted(exchange, false);
    lws_set_timeout(exchange->wsi, PENDING_TIMEOUT_USER_OK, STALL_SECONDS);
    lws_callback_on_writable(exchange->wsi);
}

static void refuse(Exchange *exchange, const Error *error) {
    exchange->owes_continue = false;
    exchange->reply.closes |= exchange->body_left > 0;
    monitoring_note_refusal(exchange->request, error);
    reply_with_error(&exchange->reply, error);
    want_to_write(exchange);
}

static void on_answer(Request *request) {
    Exchange *exchange = request->carrier;
    monitoring_note_answer(request);
    reply_with_answer(&exchange->reply, request);
    want_to_write(exchange);
}

static void dispatch(Exchange *exchange) {
    // The library would otherwise cut off an answer that takes more than a few seconds.
    lws_set_timeout(exchange->wsi, NO_PENDING_TIMEOUT, 0);
    api_dispatch(exchange->request);
}

static bool prepare_for_body(Exchange *exchange, Error *error) {
    Request *request = exchange->request;
    int megabytes = api_upload_megabytes(request);
    if (megabytes == 0) {
        return exchange->body_left <= MAX_JSON_BYTES ||
               fail(error, ERROR_TOO_LARGE, "a request's JSON may be at most 1 MB");
    }
    if (exchange->body_left > (int64_t)megabytes << 20) {
        bool is_gigabytes = megabytes % 1024 == 0;
        return fail(error, ERROR_TOO_LARGE, "this upload may be at most %d %s",
                    is_gigabytes ? megabytes / 1024 : megabytes, is_gigabytes ? "GB" : "MB");
    }
    request->upload = scratch_open(hub_folder(request->api->hub), error);
    return request->upload >= 0;
}

static bool on_verified(Request *request, Error *error) {
    const Exchange *exchange = request->carrier;
    return connection_vouch(exchange->wsi, &request->caller, error);
}

static void on_vetted(Request *request, const Error *refusal) {
    Exchange *exchange = request->carrier;
    if (exchange->reply.has_begun) {
        return;
    }
    if (refusal) {
        refuse(exchange, refusal);
    } else if (exchange->expects_continue) {
        exchange->owes_continue = true;
        lws_callback_on_writable(exchange->wsi);
    }
}

static bool start_api_call(Exchange *exchange, Api *api, const Site *site, Error *error) {
    Request *request = request_new();
    request->on_answer = on_answer;
    request->on_verified = on_verified;
    request->carrier = exchange;
    exchange->request = request;
    if (!headers_fill_request(exchange->wsi, site, request, error) ||
        !api_admit(api, request, error) || !prepare_for_body(exchange, error)) {
        return false;
    }
    if (exchange->body_left == 0) {
        dispatch(exchange);
        set_muted(exchange, !exchange->reply.has_begun);
    } else {
        exchange->expects_continue = headers_expect_continue(exchange->wsi);
        exchange->body_due = lws_now_usecs() + SLOW_START_SECONDS * LWS_US_PER_SEC;
        api_vet(request, exchange->body_left, on_vetted);
    }
    return true;
}

static bool serve_page(Exchange *exchange, Error *error) {
    Page page;
    if (!page_find(headers_path(exchange->wsi), headers_accept_gzip(exchange->wsi), &page)) {
        return fail(error, ERROR_NOT_FOUND, "there is no such page");
    }
    if (strcmp(headers_method(exchange->wsi), "GET") != 0 && !exchange->reply.omits_body) {
        return fail(error, ERROR_WRONG_METHOD, "pages take only GET");
    }
    reply_with_page(&exchange->reply, &page);
    want_to_write(exchange);
    return true;
}

static bool serve_metrics(Exchange *exchange, const Api *api, Error *error) {
    if (strcmp(headers_method(exchange->wsi), "GET") != 0 && !exchange->reply.omits_body) {
        return fail(error, ERROR_WRONG_METHOD, "the metrics take only GET");
    }
    char token[HEADER_SIZE] = "";
    headers_read_token(exchange->wsi, token);
    Buffer *text = &exchange->metrics;
    if (!monitoring_write_page(api, token, text, error)) {
        return false;
    }
    reply_with_page(&exchange->reply, &(Page){METRICS_MEDIA_TYPE, text->bytes, text->size, NULL});
    want_to_write(exchange);
    return true;
}

static bool route(Exchange *exchange, Api *api, const Site *site, Error *error) {
    struct lws *wsi = exchange->wsi;
    if (!headers_body_size(wsi, &exchange->body_left, error)) {
        exchange->reply.closes = true;
        exchange->has_length = false;
        return false;
    }
    // Prometheus asks each machine by its own address, and no browser sends it a token unbidden.
    if (strcmp(headers_path(wsi), METRICS_PATH) == 0) {
        return serve_metrics(exchange, api, error);
    }
    // A load balancer's probe has a Host of its own choosing, and learns nothing.
    if (strcmp(headers_path(wsi), HEALTH_PATH) != 0 && !headers_check_site(wsi, site, error)) {
        return false;
    }
    return headers_api_path(wsi) ? start_api_call(exchange, api, site, error)
                                 : serve_page(exchange, error);
}

Exchange *exchange_start(struct lws *wsi, Api *api, const Site *site) {
    Exchange *exchange = memory_new(1, sizeof *exchange);
    const char *method = headers_method(wsi);
    metrics_add(METRIC_REQUESTS, 1);
    metrics_add(METRIC_REQUESTS_IN_FLIGHT, 1);
    exchange->wsi = wsi;
    exchange->has_length = headers_have_length(wsi);
    exchange->reply.omits_body = strcmp(method, "HEAD") == 0;
    // A POST, PUT or PATCH with no length has no body; but the library would wait for 100 MB of
    // one.
    exchange->reply.closes = method[0] == 'P' && !exchange->has_length;
    Error error;
    if (!route(exchange, api, site, &error)) {
        refuse(exchange, &error);
    }
    return exchange;
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0) {
            return false;
        }
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

int exchange_take_body(Exchange *exchange, const void *bytes, size_t size) {
    if (exchange->reply.has_begun || exchange->body_left == 0) {
        return 0;
    }
    exchange->body_due += (lws_usec_t)size * LWS_US_PER_SEC / LEAST_BYTES_PER_SECOND;
    if (lws_now_usecs() > exchange->body_due) {
        return -1;
    }
    Request *request = exchange->request;
    exchange->body_left -= (int64_t)size;
    if (request->upload < 0) {
        buffer_append(&request->body, bytes, size);
    } else if (!write_all(request->upload, bytes, size)) {
        Error error;
        error_set(&error, ERROR_STORAGE, "the upload cannot be stored: %s", strerror(errno));
        refuse(exchange, &error);
        return 0;
    }
    if (exchange->body_left == 0) {
        exchange->owes_continue = false;
        dispatch(exchange);
    }
    return 0;
}

int exchange_end_body(Exchange *exchange) {
    // If a client sends its next request early, the library reports the end again for ever, and the
    // whole process hangs. Closing the connection is the only way out.
    bool is_repeat = exchange->body_has_ended;
    exchange->body_has_ended = true;
    // The library has just cleared the deadline, even that of an answer which is under way.
    if (exchange->reply.has_begun) {
        want_to_write(exchange);
    }
    return is_repeat ? -1 : 0;
}

static int write_continue(Exchange *exchange) {
    static const char line[] = "HTTP/1.1 100 Continue\r\n\r\n";
    uint8_t space[LWS_PRE + sizeof line];
    memcpy(space + LWS_PRE, line, sizeof line);
    exchange->owes_continue = false;
    return lws_write(exchange->wsi, space + LWS_PRE, strlen(line), LWS_WRITE_HTTP) < 0 ? -1 : 0;
}

static int finish(Exchange **slot) {
    struct lws *wsi = (*slot)->wsi;
    // With a known length the library reads off the rest of a refused body first. Closing at once
    // would reset the connection, and the client might never see why.
    bool closes_now = (*slot)->reply.closes && !(*slot)->has_length;
    exchange_free(*slot);
    *slot = NULL;
    return closes_now || lws_http_transaction_completed(wsi) ? -1 : 0;
}

int exchange_write(Exchange **slot) {
    Exchange *exchange = *slot;
    Reply *reply = &exchange->reply;
    if (!reply->has_begun) {
        return exchange->owes_continue ? write_continue(exchange) : 0;
    }
    if (!reply_is_sent(reply) && !reply_write_some(reply, exchange->wsi)) {
        return -1;
    }
    if (reply_is_sent(reply) && !lws_partial_buffered(exchange->wsi)) {
        return finish(slot);
    }
    want_to_write(exchange);
    return 0;
}

void exchange_free(Exchange *exchange) {
    if (exchange) {
        metrics_add(METRIC_REQUESTS_IN_FLIGHT, -1);
        connection_disown(exchange->wsi);
        reply_free(&exchange->reply);
        buffer_free(&exchange->metrics);
        if (exchange->request) {
            request_free(exchange->request);
        }
        free(exchange);
    }
}
