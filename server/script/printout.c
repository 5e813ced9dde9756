#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/script/session.h"

#include <string.h>

void session_print(Session *session, const char *line, size_t length) {
    Printout *printout = session->report.printout;
    if (printout->is_cut_short) {
        return;
    }
    size_t used = strlen(printout->text);
    size_t room = sizeof printout->text - used - 1;
    printout->is_cut_short = length >= room;
    for (size_t i = 0; i <= length && i < room; i++) {
        printout->text[used + i] = i == length ? '\n' : line[i] == '\t' || !line[i] ? ' ' : line[i];
    }
}

json_t *printout_lines(const Printout *printout) {
    char *text = memory_copy(printout->text, sizeof printout->text);
    text[sizeof printout->text - 1] = '\0';
    json_t *lines = json_array();
    for (char *rest = text; rest && *rest;) {
        char *line = strsep(&rest, "\n");
        text_make_printable(line);
        json_array_append_new(lines, json_string(line));
    }
    free(text);
    if (printout->is_cut_short) {
        json_array_append_new(lines, json_string("(the rest is left out)"));
    }
    return lines;
}
