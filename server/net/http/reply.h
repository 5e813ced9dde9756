// An HTTP answer being written, a piece each time that the connection can take one.
#pragma once

#include "server/api/request.h"
#include "server/net/http/pages.h"

#include <libwebsockets.h>

// Zero it, and set the two flags, before one of the functions that begin it.
typedef struct {
    bool omits_body; // for HEAD
    bool closes;     // the connection ends with it

    bool is_lasting;
    bool has_begun;
    Buffer head;
    Buffer json;
    const uint8_t *bytes; // the body, unless it is a file
    int file;
    int64_t size, sent;
} Reply;

void reply_with_page(Reply *reply, const Page *page);
void reply_with_error(Reply *reply, const Error *error);

// The request must outlast the reply.
void reply_with_answer(Reply *reply, const Request *request);

// Only from the writable callback. Returns false if the connection has failed.
bool reply_write_some(Reply *reply, struct lws *wsi);

bool reply_is_sent(const Reply *reply);
void reply_free(Reply *reply);
