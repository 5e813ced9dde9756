#include "server/api/worlds/compaction.h"
#include "server/cli/command.h"
#include "server/cli/output.h"

#include <inttypes.h>

static void print_forecast(const json_t *forecast, const char *verb) {
    int64_t count = json_integer_at(forecast, "entries");
    int64_t kept = json_integer_at(forecast, "kept");
    if (count == 0) {
        print_line("%s no entry, of %" PRId64, verb, kept);
        return;
    }
    print_line("%s %" PRId64 " %s (%" PRId64 " undone, %" PRId64
               " locked), made from %.10s to %.10s; %" PRId64 " will remain",
               verb, count, count == 1 ? "entry" : "entries", json_integer_at(forecast, "undone"),
               json_integer_at(forecast, "locked"), json_text_at(forecast, "from"),
               json_text_at(forecast, "until"), kept);
}

static void print_result(const json_t *result) {
    int64_t steps = json_integer_at(result, "steps");
    int64_t uploads = json_integer_at(result, "uploads");
    int64_t checkpoints = json_integer_at(result, "checkpoints");
    print_line("Dropped %" PRId64 " step%s, %" PRId64 " unused upload%s and %" PRId64
               " removed checkpoint%s",
               steps, plural(steps), uploads, plural(uploads), checkpoints, plural(checkpoints));
    print_line("The file went from %.2f MB to %.2f MB; revision %" PRId64 ", hash %s",
               json_number_at(result, "bytes_before") / 1e6,
               json_number_at(result, "bytes_after") / 1e6, json_integer_at(result, "revision"),
               json_text_at(result, "hash"));
}

static json_t *ask(const Invocation *invocation, bool is_dry, Error *error) {
    json_object_set_new(invocation->options, "dry_run", json_boolean(is_dry));
    Call call = {.method = "POST", .path = "/compact", .body = invocation->options};
    return target_call_slowly(invocation->target, "Compacting", &call, error);
}

static bool announce(const Invocation *invocation, const char *verb, Error *error) {
    json_t *forecast = ask(invocation, true, error);
    if (!forecast) {
        return false;
    }
    print_forecast(forecast, verb);
    fflush(stdout);
    json_decref(forecast);
    return true;
}

static Status run(const Invocation *invocation, Error *error) {
    if (!fold_rule_from_json(invocation->options, &(FoldRule){0}, error)) {
        return STATUS_USAGE;
    }
    bool is_dry = json_is_true(json_object_get(invocation->options, "dry_run"));
    if (!invocation->wants_json) {
        if (!announce(invocation, is_dry ? "Would forget" : "Forgetting", error)) {
            return STATUS_FAILED;
        }
        if (is_dry) {
            return STATUS_DONE;
        }
    }
    json_t *result = ask(invocation, is_dry, error);
    if (!result) {
        return STATUS_FAILED;
    }
    (invocation->wants_json ? print_json : print_result)(result);
    print_notes(result);
    json_decref(result);
    return STATUS_DONE;
}

static const Param own_params[] = {
    {.name = "dry_run", .type = PARAM_FLAG, .help = "Only say what would be forgotten"},
    {0},
};

const Command command_compact = {
    .name = "compact",
    .operands = "WORLD",
    .summary = "Forgets old history, and shrinks the file",
    .details = "The terrain stays as it is, but the forgotten entries can never be undone or\n"
               "redone. Give one of --all, --keep, --before and --older-than. A served world\n"
               "closes meanwhile, and its people come back by themselves.\n",
    .params = fold_params,
    .own_params = own_params,
    .access = ACCESS_WRITE,
    .run = run,
};
