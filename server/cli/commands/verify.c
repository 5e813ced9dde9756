#include "server/cli/command.h"
#include "server/cli/output.h"

#include <inttypes.h>

static Status run(const Invocation *invocation, Error *error) {
    Call call = {.method = "POST", .path = "/verify"};
    json_t *report = target_call_slowly(invocation->target, "Replaying", &call, error);
    if (!report) {
        return STATUS_FAILED;
    }
    if (invocation->wants_json) {
        print_json(report);
    } else {
        int64_t steps = json_integer_at(report, "steps");
        print_line("Sound: replaying %" PRId64 " step%s gives the stored terrain; revision %" PRId64
                   ", hash %s",
                   steps, plural(steps), json_integer_at(report, "revision"),
                   json_text_at(report, "hash"));
    }
    json_decref(report);
    return STATUS_DONE;
}

const Command command_verify = {
    .name = "verify",
    .operands = "WORLD",
    .summary = "Replays the whole history, and compares it with the stored terrain",
    .access = ACCESS_READ,
    .run = run,
};
