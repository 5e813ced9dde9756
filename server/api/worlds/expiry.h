// When an invite is to expire, as people write it.
#pragma once

#include "common/base/error.h"

#include <stdint.h>

// Reads a span from now ("90m", "7 days"), a date, which lasts to its end in UTC, or an ISO 8601
// time with its zone. Times are milliseconds since 1970; an empty text, or "never", gives 0.
bool expiry_read(const char *text, int64_t now, int64_t *expires, Error *error);
