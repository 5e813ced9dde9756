// For requests whose work must keep off the world's roads, which only its log knows.
#pragma once

#include "server/api/request.h"

// As a Handler. The list of `road` operations is lent.
typedef bool RoadsHandler(Request *request, json_t *roads, Error *error);

void request_roads_first(Request *request, RoadsHandler *then);
