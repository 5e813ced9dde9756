#include "common/base/text.h"
#include "proto/client/address.h"
#include "proto/files/draft.h"
#include "server/cli/creation.h"
#include "server/cli/job.h"
#include "server/cli/work.h"
#include "server/jobs/child.h"
#include "server/store/world_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool run_job(Target *source, const json_t *options, FILE *result, Error *error) {
    Call call = {.method = "POST", .path = "/resample", .body = options};
    return cli_run_job(source, "Resampling", &call, result, error);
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
    return run_job(source, options, NULL, error);
}

// The file gets its name only once it is whole, so that a killed command leaves nothing behind.
static bool download(Target *source, const json_t *options, const char *path, Error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error)) {
        return false;
    }
    if (!run_job(source, options, draft.file, error) || !progress_check(work_progress(), error)) {
        draft_discard(&draft);
        return false;
    }
    return draft_keep(&draft, error);
}

static bool check_folder(const char *path, Error *error) {
    char *folder = text_format("%.*s.", (int)(basename(path) - path), path);
    bool is_writable = access(folder, W_OK) == 0 ||
                       fail(error, ERROR_STORAGE, "cannot write %s: %s", path, strerror(errno));
    free(folder);
    return is_writable;
}

static bool make_file(Target *source, const char *path, json_t *options, Error *error) {
    bool replaces = json_is_true(json_object_get(options, "force"));
    json_object_del(options, "force");
    if (target_is_file(source, path)) {
        return fail(error, ERROR_INVALID, "%s is the world itself; choose another name", path);
    }
    if (!replaces && access(path, F_OK) == 0) {
        return fail(error, ERROR_EXISTS, "%s exists already", path);
    }
    char *draft = world_file_draft_name(path);
    bool is_made = check_folder(path, error) && download(source, options, draft, error) &&
                   world_file_install(draft, path, replaces, error);
    if (!is_made) {
        unlink(draft);
    }
    free(draft);
    return is_made;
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
                       : make_file(source, invocation->operands[1], invocation->options, error);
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
