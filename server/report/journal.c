#include "server/report/journal.h"

#include "common/base/buffer.h"
#include "common/base/text.h"
#include "server/report/metrics.h"

#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <syslog.h>
#include <time.h>
#include <unistd.h>

enum {
    // Even with every byte escaped, a line then goes into a pipe in one piece.
    MESSAGE_SIZE = 900,
    TOKEN_DIGITS = 32, // of one that Knoll makes
};

const char *const level_names[] = {[LEVEL_ERROR] = "error",
                                   [LEVEL_WARNING] = "warning",
                                   [LEVEL_INFO] = "info",
                                   [LEVEL_DEBUG] = "debug",
                                   NULL};

static const int priorities[] = {[LEVEL_ERROR] = LOG_ERR,
                                 [LEVEL_WARNING] = LOG_WARNING,
                                 [LEVEL_INFO] = LOG_INFO,
                                 [LEVEL_DEBUG] = LOG_DEBUG};

// stderr belongs to the whole process, so this does too.
static struct {
    bool has_started;
    Level most_detailed;
    bool is_systemds;
    const char *const *secrets;
} settings;

// A child inherits the variable even if its output goes elsewhere, so it names the stream.
bool journal_is_systemds(int descriptor) {
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat about;
    if (!stream || fstat(descriptor, &about) != 0) {
        return false;
    }
    char ours[48];
    snprintf(ours, sizeof ours, "%ju:%ju", (uintmax_t)about.st_dev, (uintmax_t)about.st_ino);
    return strcmp(stream, ours) == 0;
}

void journal_start(Level most_detailed, const char *const *secrets) {
    settings.has_started = true;
    settings.most_detailed = most_detailed;
    settings.is_systemds = journal_is_systemds(STDERR_FILENO);
    settings.secrets = secrets;
}

void journal_stop(void) {
    settings.has_started = false;
}

static void append_prefix(Buffer *line, Level level) {
    char prefix[64];
    if (settings.is_systemds) {
        // It keeps the time itself, and takes the priority out of the line.
        snprintf(prefix, sizeof prefix, "<%d>%-7s ", priorities[level], level_names[level]);
    } else {
        struct timespec now;
        struct tm parts;
        clock_gettime(CLOCK_REALTIME, &now);
        size_t used = strftime(prefix, sizeof prefix, "%FT%T", gmtime_r(&now.tv_sec, &parts));
        snprintf(prefix + used, sizeof prefix - used, ".%03ldZ %-7s ", now.tv_nsec / 1000000,
                 level_names[level]);
    }
    buffer_append(line, prefix, strlen(prefix));
}

// Of the secret with which the text begins; 0 if there is none.
static size_t secret_length(const char *text) {
    for (const char *const *secret = settings.secrets; *secret; secret++) {
        if (**secret && strncmp(text, *secret, strlen(*secret)) == 0) {
            return strlen(*secret);
        }
    }
    size_t digits = strspn(text, "0123456789abcdef");
    return digits >= TOKEN_DIGITS ? digits : 0;
}

// Whether it begins with one of U+2028 to U+202E or U+2066 to U+2069, which end a line or turn it
// round in some viewers.
static bool begins_with_layout_mark(const unsigned char *text) {
    return text[0] == 0xe2 && ((text[1] == 0x80 && text[2] >= 0xa8 && text[2] <= 0xae) ||
                               (text[1] == 0x81 && text[2] >= 0xa6 && text[2] <= 0xa9));
}

static void append_escaped(Buffer *line, const char *message) {
    char printable[MESSAGE_SIZE];
    text_copy(printable, sizeof printable, message);
    const unsigned char *bytes = (const unsigned char *)message;
    size_t mark_end = 0;
    for (size_t i = 0; message[i];) {
        size_t hidden = secret_length(message + i);
        mark_end = begins_with_layout_mark(bytes + i) ? i + 3 : mark_end;
        if (hidden > 0) {
            buffer_append(line, "[hidden]", strlen("[hidden]"));
        } else if (printable[i] != message[i] || message[i] == '\\' || i < mark_end) {
            char escape[5];
            buffer_append(line, escape, snprintf(escape, sizeof escape, "\\x%02x", bytes[i]));
        } else {
            buffer_append(line, message + i, 1);
        }
        i += hidden > 0 ? hidden : 1;
    }
}

static bool write_without_waiting(const Buffer *line) {
    struct pollfd stream = {.fd = STDERR_FILENO, .events = POLLOUT};
    return poll(&stream, 1, 0) == 1 && stream.revents == POLLOUT &&
           write(STDERR_FILENO, line->bytes, line->size) == (ssize_t)line->size;
}

void journal(Level level, const char *format, ...) {
    if (!settings.has_started || level > settings.most_detailed) {
        return;
    }
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    Buffer line = {0};
    append_prefix(&line, level);
    append_escaped(&line, message);
    buffer_append(&line, "\n", 1);
    if (!write_without_waiting(&line)) {
        metrics_add(METRIC_LOG_LINES_DROPPED, 1);
    }
    buffer_free(&line);
}
