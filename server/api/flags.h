// Importers and exporters name an option as the command line does. The API names its own field
// instead, unless the caller prefers flags: `--max-error` becomes 'max_error'.
#pragma once

#include "server/api/request.h"

// A note or an error's message, as this caller is to read it.
json_t *flags_word_text(const Request *request, const char *text);

// {code, message}
json_t *flags_word_error(const Request *request, const Error *error);
