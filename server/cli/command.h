// What a command is. Each is one file in commands/ and one row of its table.c, and is written as
// API calls on a Target, so that it works on files and on served worlds alike.
#pragma once

#include "common/base/param.h"
#include "server/cli/target.h"

// These are the exit statuses.
typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1, // and nothing has changed
    STATUS_USAGE = 2,
    STATUS_PARTLY_DONE = 3,
} Status;

typedef struct {
    const char **operands;
    int operand_count;
    json_t *options; // the flags that were given, by their Param's name; well formed, but unchecked
    json_t *typed;   // the same as they were typed, for a query string
    bool wants_json;
    Target *target; // the WORLD operand, if the command has `access`
} Invocation;

// Every command that makes an entry has this flag.
#define AUTHOR_FLAG                                                                                \
    {                                                                                              \
        .name = "author", .type = PARAM_TEXT, .unit = "NAME",                                      \
        .help = "The name that the history shows"                                                  \
    }

// NULL if it was not given.
static inline const char *invocation_author(const Invocation *invocation) {
    return json_string_value(json_object_get(invocation->options, "author"));
}

typedef enum {
    ACCESS_NONE,
    ACCESS_READ,
    ACCESS_WRITE,
} WorldAccess;

typedef struct {
    const char *name;
    const char *operands; // "WORLD FILE"; "[DIR]" may be left out, and "ID..." repeated
    const char *summary;
    const char *details; // whole lines, for --help; or NULL
    void (*print_more_help)(void);
    // Each row is a flag: the options of its API call, and then its own. Either may be NULL.
    const Param *params, *own_params;
    const char *implied;     // a row of `params` that is no flag, because an operand gives it
    bool is_for_people_only; // it has no --json
    WorldAccess access;
    int world_operand;
    // Any status but STATUS_DONE comes with an error, which is then printed.
    Status (*run)(const Invocation *invocation, Error *error);
} Command;

// Ends with NULL.
extern const Command *const commands[];

// NULL if there is none.
const Command *command_find(const char *name);

// The command's flags in turn, from 0; NULL after the last.
const Param *command_flag(const Command *command, int index);
