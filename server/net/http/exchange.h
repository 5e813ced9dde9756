// One HTTP request and its answer, on libwebsockets.
#pragma once

#include "server/api/api.h"
#include "server/net/site.h"

#include <libwebsockets.h>

typedef struct Exchange Exchange;

// For a request whose headers have just come.
Exchange *exchange_start(struct lws *wsi, Api *api, const Site *site);

// These take its later callbacks, and return what the library expects.
int exchange_take_body(Exchange *exchange, const void *bytes, size_t size);
int exchange_end_body(Exchange *exchange);

// When the answer has gone, it frees the exchange and clears the pointer.
int exchange_write(Exchange **slot);

// Takes NULL too. Work that is under way for it is cancelled.
void exchange_free(Exchange *exchange);
