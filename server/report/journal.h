// The server's log: one line on stderr for each event. From any thread.
#pragma once

#include "common/base/error.h"

typedef enum {
    LEVEL_ERROR,
    LEVEL_WARNING,
    LEVEL_INFO,
    LEVEL_DEBUG,
} Level;

// By Level; ends with NULL.
extern const char *const level_names[];

// Until this is called, nothing is logged. `secrets` ends with NULL, and is lent until the stop.
// No other thread may be logging during either call.
void journal_start(Level most_detailed, const char *const *secrets);
void journal_stop(void);

// Any text is safe to pass. What is not printable is escaped, and the secrets and whatever looks
// like an invite's token are hidden. If the log's reader has stalled, the line is dropped.
void journal(Level level, const char *format, ...) PRINTF_LIKE(2, 3);

// Whether what is written to a descriptor goes to systemd's journal.
bool journal_is_systemds(int descriptor);
