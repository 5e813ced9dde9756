// Any lines as a command and its words. The values are read as those of a query string are, and
// what is accepted must be fit to send as JSON.
#include "server/cli/arguments.h"
#include "tests/fuzz/support/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORDS = 64
};

static void check_is_sendable(const json_t *fields) {
    char *text = json_to_text(fields);
    json_t *again = json_parse(text, strlen(text), &(Error){0});
    assert(json_object_size(again) == json_object_size(fields));
    json_decref(again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    char *words[MOST_WORDS] = {text};
    int count = 0;
    for (char *rest = text; rest && count < MOST_WORDS;) {
        words[count++] = strsep(&rest, "\n");
    }
    const Command *command = command_find(words[0]);
    if (command) {
        Error error = {0};
        Invocation invocation;
        if (arguments_parse(command, words + 1, count - 1, &invocation, &error)) {
            assert(command->access == ACCESS_NONE ||
                   command->world_operand < invocation.operand_count);
            check_is_sendable(invocation.options);
            check_is_sendable(invocation.typed);
        } else {
            assert(error.message[0]);
        }
        arguments_free(&invocation);
    }
    free(text);
    return 0;
}
