// What a client may say once it has been welcomed.
#pragma once

#include "server/net/session/session.h"

// Carries out one message, or answers it with an error.
void messages_handle(Session *session, const void *text, size_t size);
