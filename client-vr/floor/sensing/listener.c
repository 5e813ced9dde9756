#include "client-vr/floor/sensing/listener.h"

#include "common/base/text.h"

#include <stdlib.h>

void listener_tell(const Listener *listener, const char *format, ...) {
    if (!listener->notify) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    char *line = text_vformat(format, arguments);
    va_end(arguments);
    text_make_printable(line);
    listener->notify(listener->context, line);
    free(line);
}
