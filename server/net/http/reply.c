#include "server/net/http/reply.h"

#include "common/base/text.h"
#include "server/report/metrics.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PIECE_BYTES = 60 << 10
};

// Only what can never change is cached, so that a page never outlives an upgrade.
#define FLEETING "no-store"
#define LASTING "private, max-age=604800, immutable"

// The policy keeps the page from reaching any other host, and from running anything but its own
// script.
#define COMMON_HEADERS                                                                             \
    "Cache-Control: %s\r\n"                                                                        \
    "X-Content-Type-Options: nosniff\r\n"                                                          \
    "Referrer-Policy: no-referrer\r\n"                                                             \
    "Content-Security-Policy: default-src 'self'; img-src 'self' data: blob:; "                    \
    "base-uri 'none'; frame-ancestors 'none'\r\n"

static const char *status_phrase(int status) {
    if (status < 400) {
        return status == 201 ? "Created" : status == 202 ? "Accepted" : "OK";
    }
    return status < 500 ? "Refused" : "Failed";
}

static void begin(Reply *reply, int status, const char *media_type, const char *more_headers) {
    char *head = text_format("HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %" PRId64
                             "\r\n" COMMON_HEADERS "%s%s%s\r\n",
                             status, status_phrase(status), media_type, reply->size,
                             reply->is_lasting ? LASTING : FLEETING, more_headers,
                             status == 401 ? "WWW-Authenticate: Bearer\r\n" : "",
                             reply->closes ? "Connection: close\r\n" : "");
    buffer_append(&reply->head, head, strlen(head));
    free(head);
    reply->has_begun = true;
    if (reply->omits_body) {
        reply->size = 0;
    }
}

void reply_with_page(Reply *reply, const Page *page) {
    reply->bytes = page->bytes;
    reply->size = (int64_t)page->size;
    begin(reply, 200, page->media_type, page->headers ? page->headers : "");
}

static void reply_with_json(Reply *reply, int status, const json_t *json) {
    json_append_to(&reply->json, json);
    buffer_append(&reply->json, "\n", 1);
    reply->bytes = reply->json.bytes;
    reply->size = (int64_t)reply->json.size;
    begin(reply, status, "application/json", "");
}

void reply_with_error(Reply *reply, const Error *error) {
    json_t *body = error_body(error);
    reply_with_json(reply, status_of_error(error->code), body);
    json_decref(body);
}

void reply_with_answer(Reply *reply, const Request *request) {
    if (request->json) {
        reply_with_json(reply, request->status, request->json);
        return;
    }
    if (request->file < 0) {
        reply->is_lasting = request->is_lasting;
        reply_with_page(
            reply, &(Page){request->media_type, request->bytes.bytes, request->bytes.size, NULL});
        return;
    }
    struct stat about = {0};
    fstat(request->file, &about);
    reply->file = request->file;
    reply->size = about.st_size;
    // A world's name needs no quoting.
    char *disposition =
        text_format("Content-Disposition: attachment; filename=\"%s\"\r\n", request->file_name);
    begin(reply, request->status, request->media_type, disposition);
    free(disposition);
}

bool reply_write_some(Reply *reply, struct lws *wsi) {
    uint8_t space[LWS_PRE + PIECE_BYTES];
    uint8_t *piece = space + LWS_PRE;
    size_t head_size = reply->head.size;
    if (head_size > 0) {
        memcpy(piece, reply->head.bytes, head_size);
        reply->head.size = 0;
    }
    size_t room = PIECE_BYTES - head_size;
    size_t left = (size_t)(reply->size - reply->sent);
    size_t count = left < room ? left : room;
    if (reply->bytes) {
        memcpy(piece + head_size, reply->bytes + reply->sent, count);
    } else if (count > 0 &&
               pread(reply->file, piece + head_size, count, reply->sent) != (ssize_t)count) {
        return false;
    }
    reply->sent += (int64_t)count;
    metrics_add(METRIC_HTTP_BYTES_SENT, (int64_t)(head_size + count));
    return lws_write(wsi, piece, head_size + count, LWS_WRITE_HTTP) >= 0;
}

bool reply_is_sent(const Reply *reply) {
    return reply->has_begun && reply->head.size == 0 && reply->sent == reply->size;
}

void reply_free(Reply *reply) {
    buffer_free(&reply->head);
    buffer_free(&reply->json);
}
