#include "server/cli/command.h"
#include "server/cli/output.h"

#include <inttypes.h>

// Appends the entries after `*after`, and sets that for the next page: to 0 if there is none.
static bool read_page(Target *target, int64_t *after, json_t *entries, Error *error) {
    json_t *query = json_pack("{s:o}", "after", json_sprintf("%" PRId64, *after));
    json_t *page =
        target_call(target, &(Call){.method = "GET", .path = "/history", .query = query}, error);
    bool is_read = page;
    json_array_extend(entries, json_object_get(page, "entries"));
    int64_t next = json_integer_at(page, "next");
    *after = next > *after ? next : 0;
    json_decref(page);
    json_decref(query);
    return is_read;
}

static void print_entry(const json_t *entry) {
    bool is_locked = json_is_true(json_object_get(entry, "locked"));
    bool is_active = json_is_true(json_object_get(entry, "active"));
    char state[32];
    snprintf(state, sizeof state, "%s%s",
             !is_active                          ? "undone"
             : json_integer_at(entry, "skipped") ? "skipped"
                                                 : "active",
             is_locked ? ", locked" : "");
    print_line("%6" PRId64 "  %-24s  %-9s %5" PRId64 "  %-15s  %s", json_integer_at(entry, "id"),
               json_text_at(entry, "time"), json_text_at(entry, "op"),
               json_integer_at(entry, "steps"), state, json_text_at(entry, "author"));
}

static void print_table(const json_t *entries) {
    if (json_array_size(entries) == 0) {
        print_line("No edits yet");
        return;
    }
    print_line("%6s  %-24s  %-9s %5s  %-15s  %s", "ID", "Time", "Op", "Steps", "State", "Author");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        print_entry(json_array_get(entries, i));
    }
}

static Status run(const Invocation *invocation, Error *error) {
    json_t *entries = json_array();
    int64_t after = 0;
    bool is_read;
    do {
        is_read = read_page(invocation->target, &after, entries, error);
    } while (after > 0);
    if (is_read) {
        (invocation->wants_json ? print_json : print_table)(entries);
    }
    json_decref(entries);
    return is_read ? STATUS_DONE : STATUS_FAILED;
}

const Command command_history = {
    .name = "history",
    .operands = "WORLD",
    .summary = "Lists a world's edits, oldest first",
    .access = ACCESS_READ,
    .run = run,
};
