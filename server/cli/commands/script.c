#include "server/script/script.h"
#include "common/base/encoding.h"
#include "proto/text/lines.h"
#include "server/cli/command.h"
#include "server/cli/job.h"
#include "server/cli/output.h"

#include <inttypes.h>
#include <string.h>

// In UTF-8, with every line where it was, so that errors name the right one.
static json_t *decode(Buffer *bytes, Error *error) {
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t start = 0;
    while (bytes->size - start >= mark &&
           memcmp(bytes->bytes + start, BYTE_ORDER_MARK, mark) == 0) {
        start += mark;
    }
    // A space would be trimmed along with any blank lines, so a comment opens the text. It takes in
    // the rest of a first line such as "#!/usr/bin/lua".
    const char *opening = start < bytes->size && bytes->bytes[start] == '#' ? "--" : "--[[]]";
    Buffer text = {0};
    buffer_append(&text, opening, strlen(opening));
    if (start < bytes->size) {
        buffer_append(&text, bytes->bytes + start, bytes->size - start);
    }
    bool is_text = encoding_to_utf8(&text, error) &&
                   (!memchr(text.bytes, 0, text.size) ||
                    fail(error, ERROR_INVALID, "it is not text; give the script's source"));
    json_t *source = is_text ? json_stringn((const char *)text.bytes, text.size) : NULL;
    buffer_free(&text);
    return source;
}

static json_t *load_source(const char *path, Error *error) {
    Buffer bytes = {0};
    json_t *source = NULL;
    if (lines_load(path, &bytes, error) && !(source = decode(&bytes, error))) {
        error_prefix(error, "%s: ", path);
    }
    buffer_free(&bytes);
    return source;
}

static Status run(const Invocation *invocation, Error *error) {
    const char *path = invocation->operands[1];
    json_t *source = load_source(path, error);
    if (!source) {
        return STATUS_FAILED;
    }
    json_t *body = json_copy(invocation->options);
    json_object_set_new(body, "source", source);
    json_object_del(body, "author");
    Call call = {.method = "POST",
                 .path = "/scripts",
                 .body = body,
                 .author = invocation_author(invocation)};
    json_t *nothing = json_object();
    json_t *entry = cli_apply_job(invocation->target, "Running", &call, nothing, error);
    json_decref(nothing);
    json_decref(body);
    if (!entry) {
        if (strncmp(error->message, "line ", strlen("line ")) == 0) {
            error_prefix(error, "%s, ", path);
        }
        return STATUS_FAILED;
    }
    json_object_del(entry, "first");
    if (invocation->wants_json) {
        print_json(entry);
    } else if (json_integer_at(entry, "id") == 0) {
        print_line("The script changed nothing");
    } else {
        print_line("Ran the script as entry %" PRId64 "; revision %" PRId64,
                   json_integer_at(entry, "id"), json_integer_at(entry, "revision"));
    }
    json_decref(entry);
    return STATUS_DONE;
}

static const Param own_params[] = {AUTHOR_FLAG, {0}};

const Command command_script = {
    .name = "script",
    .operands = "WORLD FILE|-",
    .summary = "Runs a scenery script, in Lua, as one entry of the history",
    .details = "FILE may be - for standard input. What the script prints goes to standard error.\n"
               "If it fails, the error names its line, and the world is as it was.\n",
    .params = script_params,
    .own_params = own_params,
    .access = ACCESS_WRITE,
    .run = run,
};
