// Reads the head of an HTTP request out of libwebsockets.
#pragma once

#include "server/api/request.h"
#include "server/net/site.h"

#include <libwebsockets.h>

#define API_PREFIX "/api/v1"

// These two are never NULL, and are lent until the callback returns. The path has been decoded.
const char *headers_method(struct lws *wsi);
const char *headers_path(struct lws *wsi);

// The path after API_PREFIX; NULL if it lies elsewhere.
const char *headers_api_path(struct lws *wsi);

bool headers_check_site(struct lws *wsi, const Site *site, Error *error);

// The length of the body: 0 if there is none.
bool headers_body_size(struct lws *wsi, int64_t *size, Error *error);

bool headers_have_length(struct lws *wsi);
bool headers_expect_continue(struct lws *wsi);
bool headers_accept_gzip(struct lws *wsi);

// Leaves `token` as it is if none was sent.
void headers_read_token(struct lws *wsi, char token[HEADER_SIZE]);

// Fills in all that the carrier owes a request but its body.
bool headers_fill_request(struct lws *wsi, const Site *site, Request *request, Error *error);
