#include "server/cli/creation.h"

#include "common/base/text.h"
#include "proto/files/draft.h"
#include "server/cli/job.h"
#include "server/cli/output.h"
#include "server/cli/work.h"
#include "server/store/file/world_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const Param creation_params[] = {FORCE_PARAM, {0}};

Status creation_succeeded(const Invocation *invocation, json_t *world) {
    if (invocation->wants_json) {
        print_json(world);
    } else {
        print_line("Made %s: %" PRId64 " x %" PRId64 " samples, %g x %g m apart",
                   target_name(invocation->target), json_integer_at(world, "width"),
                   json_integer_at(world, "height"), json_number_at(world, "cell_x"),
                   json_number_at(world, "cell_y"));
    }
    json_decref(world);
    return STATUS_DONE;
}

Status creation_describe(const Invocation *invocation, Error *error) {
    json_t *world = target_describe(invocation->target, error);
    if (!world) {
        error_prefix(error, "the world was made, but cannot be described: ");
        return STATUS_PARTLY_DONE;
    }
    return creation_succeeded(invocation, world);
}

Status creation_failed(Error *error) {
    if (error->code == ERROR_EXISTS) {
        Error cause = *error;
        error_set(error, cause.code, "%s; --force replaces it", cause.message);
    }
    return STATUS_FAILED;
}

static bool prepare_folder(const char *path, Error *error) {
    char *folder = text_format("%.*s.", (int)(basename(path) - path), path);
    bool is_writable = access(folder, W_OK) == 0 ||
                       fail(error, ERROR_STORAGE, "cannot write %s: %s", path, strerror(errno));
    world_file_sweep_drafts(folder);
    free(folder);
    return is_writable;
}

bool creation_make_file(const Target *source, NewFile file, Error *error) {
    if (target_is_file(source, file.path)) {
        return fail(error, ERROR_INVALID, "%s is the world itself; choose another name", file.path);
    }
    if (!file.replaces && access(file.path, F_OK) == 0) {
        return fail(error, ERROR_EXISTS, "%s exists already", file.path);
    }
    char *draft = world_file_draft_name(file.path);
    bool is_made = prepare_folder(file.path, error) && file.write(file.context, draft, error) &&
                   world_file_install(draft, file.path, file.replaces, error);
    if (!is_made) {
        unlink(draft);
    }
    free(draft);
    return is_made;
}

bool creation_download(Target *source, const char *label, const Call *start, const char *path,
                       Error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error)) {
        return false;
    }
    if (!cli_run_job(source, label, start, draft.file, error) ||
        !progress_check(work_progress(), error)) {
        draft_discard(&draft);
        return false;
    }
    return draft_keep(&draft, error);
}
