#include "server/api/flags.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/formats/export/export.h"
#include "server/jobs/placement.h"
#include "server/jobs/restoring.h"

#include <string.h>

// NULL if the text does not begin with the flag of an option: it may be a user's own words.
static const Param *option_at(const char *text) {
    static const Param *const tables[] = {import_params, export_params, placement_params,
                                          restoring_params};
    if (strncmp(text, "--", 2) != 0) {
        return NULL;
    }
    char name[32];
    size_t length = strspn(text + 2, "abcdefghijklmnopqrstuvwxyz-");
    text_copy(name, length < sizeof name ? length + 1 : sizeof name, text + 2);
    const Param *option = NULL;
    for (int i = 0; i < COUNT_OF(tables) && !option; i++) {
        option = params_find(tables[i], name);
    }
    return option;
}

json_t *flags_word_text(const Request *request, const char *text) {
    if (request->prefers_flags) {
        return json_string(text);
    }
    Buffer worded = {0};
    for (const char *next = text; *next;) {
        bool begins_word = next == text || strchr(" (", next[-1]);
        const Param *option = begins_word ? option_at(next) : NULL;
        if (option) {
            buffer_append(&worded, "'", 1);
            buffer_append(&worded, option->name, strlen(option->name));
            buffer_append(&worded, "'", 1);
            next += strlen("--") + strlen(option->name);
        } else {
            buffer_append(&worded, next++, 1);
        }
    }
    buffer_append(&worded, "", 1);
    json_t *json = json_string((const char *)worded.bytes);
    buffer_free(&worded);
    return json;
}

json_t *flags_word_error(const Request *request, const Error *error) {
    json_t *json = json_from_error(error);
    json_object_set_new(json, "message", flags_word_text(request, json_text_at(json, "message")));
    return json;
}
