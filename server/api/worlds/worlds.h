// The names under which worlds are made.
#pragma once

#include "server/api/request.h"

// Whether the caller may give a world this name: it is valid, and no other world has it.
bool check_may_name(const Request *request, const char *name, Error *error);

// Whether a new world may have the name in the request's path.
bool check_may_take_name(const Request *request, bool force, Error *error);
