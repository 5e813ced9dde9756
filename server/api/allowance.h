// What one link's requests may take of the server at a time. A request counts from when its token
// has been checked until it is freed, so one whose asker has hung up still does. The server's own
// token has no allowance to use up. On the loop's thread.
#pragma once

#include "server/api/request.h"

// Begins to count it, unless it counts already. Tokens that are yet to be checked share one
// allowance.
bool allowance_enter(Request *request, Error *error);

// For memory that it is about to take, and will hold until it is freed.
bool allowance_take(Request *request, size_t bytes, Error *error);

void allowance_leave(Request *request);
