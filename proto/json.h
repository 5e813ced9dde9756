// Small conveniences over jansson, so that all of Knoll reads and writes JSON alike.
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

#include <jansson.h>

// Refuses duplicate keys, and says where the text goes wrong.
json_t *json_parse(const void *text, size_t size, Error *error);

// About how many bytes of memory the text would take once parsed: up to a hundred times its size.
size_t json_weigh(const void *text, size_t size);

// Compact, and with numbers that read back exactly.
void json_append_to(Buffer *buffer, const json_t *value);

// The same as a new string, which the caller frees.
char *json_to_text(const json_t *value);

// An integer where the value is whole, and null where it is not finite.
json_t *json_from_double(double value);

// A string of 16 hex digits.
json_t *json_from_hash(uint64_t hash);

// ISO 8601 in UTC, from milliseconds since 1970.
json_t *json_from_time(int64_t milliseconds);

// {code, message}, and back.
json_t *json_from_error(const Error *error);
void json_to_error(const json_t *object, Error *error);

// A member of an object; "" or 0 if it is missing or of another type.
const char *json_text_at(const json_t *object, const char *key);
int64_t json_integer_at(const json_t *object, const char *key);
double json_number_at(const json_t *object, const char *key);
