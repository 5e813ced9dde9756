// What an operator sees of the server: the page of metrics, and the trace that each answer leaves
// in them and in the log. On the loop's thread.
#pragma once

#include "server/api/api.h"

#define METRICS_PATH "/metrics"
#define METRICS_MEDIA_TYPE "text/plain; version=0.0.4; charset=utf-8"

// Appends the page, for the server's token or its metrics token.
bool monitoring_write_page(const Api *api, const char *token, Buffer *text, Error *error);

// Of a request that has been answered, or refused. `request` is NULL outside the API.
void monitoring_note_answer(const Request *request);
void monitoring_note_refusal(const Request *request, const Error *error);
