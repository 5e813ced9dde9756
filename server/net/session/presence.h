// What others see of one connection: {session, name, role, brush, body}.
#pragma once

#include "proto/json.h"
#include "server/store/invites.h"

json_t *presence_new(int64_t session, const char *name, Role role);

// Carries out a `presence` message. Only checked, known fields are passed on to others.
bool presence_update(json_t *presence, const json_t *message, Error *error);
