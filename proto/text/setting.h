// From a line of settings to a field of a JSON object, by way of a Param table.
#pragma once

#include "common/base/param.h"
#include "proto/json.h"
#include "proto/text/ini.h"

// The field that a line sets. NULL if there is none, `object` has it already, or it has no value.
const Param *setting_find(const Param *params, const IniLine *line, const json_t *object,
                          Error *error);

// The line's value, for param_set_from_text(): a flag may also be yes, no, on or off.
const char *setting_text(const Param *param, const IniLine *line);

// Checks one field alone, so that a value out of range can be told with its line.
bool setting_check(const Param *param, const json_t *object, Error *error);

// All three, for a value that needs no reading of its own. A single number may have a decimal
// comma.
bool setting_read(const Param *params, const IniLine *line, json_t *object, Error *error);
