// Lines for the person who runs the floor.
#pragma once

#include "common/base/error.h"

// Takes a line such as "board 3 is lost: ...".
typedef void Notify(void *context, const char *line);

typedef struct {
    Notify *notify; // or NULL
    void *context;
} Listener;

void listener_tell(const Listener *listener, const char *format, ...) PRINTF_LIKE(2, 3);
