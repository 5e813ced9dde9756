// What a floor's controller shows of its walkers, as the `floor` of its presence.
#pragma once

#include "proto/json.h"

// A checked copy, with only the fields that the protocol knows; or NULL.
json_t *telemetry_copy(const json_t *floor, Error *error);
