// Floors as JSON: {id, x, y, heading, scale, columns, rows, tile, refill, wiped}.
#pragma once

#include "common/terrain/floor.h"
#include "proto/json.h"

// In a list of floors. NULL if it is not there.
json_t *floors_find(const json_t *floors, const char *id);

// The default, if the JSON is NULL or makes no sense.
Floor floor_from_json(const json_t *json, const Grid *grid);

// Sets the fields that `changes` has, and refuses any that it does not know. `id` and `wiped` are
// passed over, so that a floor can be sent back as it came.
bool floor_change(Floor *floor, const json_t *changes, Error *error);

// With `wiped` null.
json_t *floor_to_json(const Floor *floor, const char *id);
