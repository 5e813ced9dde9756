#include "server/cli/creation.h"
#include "server/cli/job.h"
#include "server/cli/work.h"
#include "server/store/file/world_file.h"

#include <unistd.h>

// While the file is being sent, nobody may change it, and it must be all there is of the world.
static int lock_whole_file(const char *path, Error *error) {
    int lock = world_file_lock(path, true, error);
    if (lock < 0 && error->code != ERROR_BUSY) {
        error_prefix(error, "%s: ", path);
    } else if (lock < 0 || world_file_needs_log(path)) {
        if (lock >= 0) {
            world_file_unlock(lock);
        }
        error_set(error, ERROR_BUSY,
                  "%s is in use, or was not closed cleanly; copy it with `knoll backup`, and "
                  "restore that",
                  path);
        return -1;
    }
    return lock;
}

static Status run(const Invocation *invocation, Error *error) {
    const char *path = invocation->operands[0];
    FILE *file = target_open_upload(invocation->target, path, invocation->typed, error);
    if (!file) {
        return STATUS_FAILED;
    }
    json_object_del(invocation->typed, "filename");
    int lock = lock_whole_file(path, error);
    Status status = STATUS_FAILED;
    if (lock >= 0) {
        work_catch_interrupts();
        Call call = {.method = "PUT", .path = "/file", .query = invocation->typed, .upload = file};
        status = cli_run_job(invocation->target, "Restoring", &call, error)
                     ? creation_describe(invocation, error)
                     : creation_failed(error);
        world_file_unlock(lock);
    }
    fclose(file);
    return status;
}

static const Param own_params[] = {
    {.name = "invites", .type = PARAM_FLAG, .help = "Let the links that the file holds work again"},
    FORCE_PARAM,
    {0},
};

const Command command_restore = {
    .name = "restore",
    .operands = "FILE WORLD",
    .summary = "Makes a world from a backup, also on a running server",
    .details = "A served WORLD needs the server's token. The file is checked first, and takes\n"
               "the place of an old world only once it is whole.\n",
    .own_params = own_params,
    .access = ACCESS_WRITE,
    .world_operand = 1,
    .run = run,
};
