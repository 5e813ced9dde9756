// undo, redo, lock and unlock, which differ only in their words.
#include "common/base/text.h"
#include "server/cli/command.h"
#include "server/cli/output.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const char *verb; // also the last part of its route
    const char *doing, *did;
} Flip;

static void print_flipped(const Invocation *invocation, const Flip *flip, const json_t *answer) {
    if (!invocation->wants_json) {
        print_line("%s entry %" PRId64 "; revision %" PRId64, flip->did,
                   json_integer_at(answer, "id"), json_integer_at(answer, "revision"));
    }
    const json_t *skipped = json_object_get(answer, "skipped");
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        print_aside("Note: the replay skipped a step of entry %lld, which would now cross the "
                    "height bounds",
                    json_integer_value(json_array_get(skipped, i)));
    }
}

static bool flip_one(const Invocation *invocation, const Flip *flip, const char *id,
                     json_t *answers, Error *error) {
    char *path = text_format("/ops/%s/%s", id, flip->verb);
    Call call = {.method = "POST", .path = path};
    json_t *answer = target_call_slowly(invocation->target, flip->doing, &call, error);
    free(path);
    if (answer) {
        print_flipped(invocation, flip, answer);
        json_array_append_new(answers, answer);
    }
    return answer;
}

// Whether the refusal is of that entry alone, so that the others are still worth trying.
static bool concerns_one_entry(const Error *error) {
    return error->code == ERROR_NOT_FOUND || error->code == ERROR_LOCKED ||
           error->code == ERROR_OUT_OF_BOUNDS;
}

static Status flip_several(const Invocation *invocation, const Flip *flip, json_t *answers,
                           Error *error) {
    // Otherwise a missing world would be reported once for each entry.
    json_t *world = target_describe(invocation->target, error);
    if (!world) {
        return STATUS_FAILED;
    }
    json_decref(world);
    bool is_worth_trying = true;
    for (int i = 1; i < invocation->operand_count; i++) {
        const char *id = invocation->operands[i];
        if (!is_worth_trying) {
            print_aside("knoll %s: entry %s: not tried", flip->verb, id);
        } else if (!flip_one(invocation, flip, id, answers, error)) {
            print_aside("knoll %s: entry %s: %s", flip->verb, id, error->message);
            is_worth_trying = concerns_one_entry(error);
        }
    }
    int done = (int)json_array_size(answers);
    int count = invocation->operand_count - 1;
    if (done == count) {
        return STATUS_DONE;
    }
    error_set(error, error->code, "could not %s %d of the %d entries", flip->verb, count - done,
              count);
    return done > 0 ? STATUS_PARTLY_DONE : STATUS_FAILED;
}

static Status run(const Invocation *invocation, const Flip *flip, Error *error) {
    for (int i = 1; i < invocation->operand_count; i++) {
        int64_t id;
        if (!text_to_count(invocation->operands[i], &id) || id == 0) {
            error_set(error, ERROR_INVALID, "an ID is a number from `knoll history`, not '%.60s'",
                      invocation->operands[i]);
            return STATUS_USAGE;
        }
    }
    json_t *answers = json_array();
    Status status = STATUS_DONE;
    if (invocation->operand_count > 2) {
        status = flip_several(invocation, flip, answers, error);
    } else if (!flip_one(invocation, flip, invocation->operands[1], answers, error)) {
        status = STATUS_FAILED;
    }
    if (invocation->wants_json && status != STATUS_FAILED) {
        print_json(answers);
    }
    json_decref(answers);
    return status;
}

static Status run_undo(const Invocation *invocation, Error *error) {
    return run(invocation, &(Flip){"undo", "Undoing", "Undid"}, error);
}

static Status run_redo(const Invocation *invocation, Error *error) {
    return run(invocation, &(Flip){"redo", "Redoing", "Redid"}, error);
}

static Status run_lock(const Invocation *invocation, Error *error) {
    return run(invocation, &(Flip){"lock", "Locking", "Locked"}, error);
}

static Status run_unlock(const Invocation *invocation, Error *error) {
    return run(invocation, &(Flip){"unlock", "Unlocking", "Unlocked"}, error);
}

#define FLIP_COMMAND(verb, its_summary)                                                            \
    {                                                                                              \
        .name = #verb, .operands = "WORLD ID...", .summary = (its_summary),                        \
        .details = "It takes any entries of `knoll history`, in any order. If only some can be "   \
                   "done,\nit says which, and the exit status is 3.\n",                            \
        .access = ACCESS_WRITE, .run = run_##verb,                                                 \
    }

const Command command_undo = FLIP_COMMAND(undo, "Undoes edits, as if they had never been made");
const Command command_redo = FLIP_COMMAND(redo, "Brings back edits that were undone");
const Command command_lock = FLIP_COMMAND(lock, "Keeps edits from being undone");
const Command command_unlock = FLIP_COMMAND(unlock, "Lets locked edits be undone again");
