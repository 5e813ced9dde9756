#include "server/cli/creation.h"
#include "server/cli/job.h"
#include "server/cli/work.h"
#include "server/jobs/child.h"

#include <string.h>

#define LABEL "Resampling"

static Call call_with(const json_t *options) {
    return (Call){.method = "POST", .path = "/resample", .body = options};
}

// What precedes the world's name in a served target's.
static size_t site_length(const Target *target) {
    return (size_t)(basename(target_name(target)) - target_name(target));
}

static bool make_served(Target *source, const Target *made, json_t *options, Error *error) {
    size_t length = site_length(made);
    if (!target_is_served(source) || site_length(source) != length ||
        strncmp(target_name(source), target_name(made), length) != 0) {
        return fail(error, ERROR_INVALID,
                    "NEW must be a file, or an address on the same server as WORLD");
    }
    json_object_set_new(options, "name", json_string(target_name(made) + length));
    Call call = call_with(options);
    return cli_run_job(source, LABEL, &call, error);
}

static bool download(void *context, const char *draft, Error *error) {
    const Invocation *invocation = context;
    Call call = call_with(invocation->options);
    return cli_save_job(invocation->target, LABEL, &call, draft, error);
}

static bool make_file(const Invocation *invocation, Error *error) {
    NewFile file = {.path = invocation->operands[1],
                    .source = invocation->target,
                    .replaces = json_is_true(json_object_get(invocation->options, "force")),
                    .write = download,
                    .context = (void *)invocation};
    json_object_del(invocation->options, "force");
    return creation_make_file(file, error);
}

static Status run(const Invocation *invocation, Error *error) {
    Target *source = invocation->target;
    Invocation making = *invocation;
    making.target = target_open(invocation->operands[1], true, error);
    if (!making.target) {
        return STATUS_FAILED;
    }
    work_catch_interrupts();
    bool is_made = target_is_served(making.target)
                       ? make_served(source, making.target, invocation->options, error)
                       : make_file(invocation, error);
    Status status = is_made ? creation_describe(&making, error) : creation_failed(error);
    target_close(making.target);
    return status;
}

const Command command_resample = {
    .name = "resample",
    .operands = "WORLD NEW",
    .summary = "Makes a finer or coarser world of the same ground",
    .details = "Paint, water, bounds and the place on Earth come along; the history does not.\n"
               "NEW is a file, or an address on the same server as WORLD.\n",
    .params = resample_params,
    .own_params = creation_params,
    .access = ACCESS_READ,
    .run = run,
};
