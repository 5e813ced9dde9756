#include "server/cli/creation.h"

#include "proto/files/path.h"
#include "server/cli/output.h"
#include "server/store/file/trash.h"
#include "server/store/file/world_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const Param creation_params[] = {FORCE_PARAM, {0}};

json_t *creation_put(Target *target, const json_t *options, Error *error) {
    bool replaces = json_is_true(json_object_get(options, "force")) && target_exists(target);
    Call call = {.method = "PUT", .path = "", .body = options};
    json_t *world = target_call_slowly(target, "Making", &call, error);
    if (world && replaces) {
        print_aside("Note: " TRASH_NOTE);
    }
    return world;
}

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
    char *folder = path_folder(path);
    bool is_writable = access(folder, W_OK) == 0 ||
                       fail(error, ERROR_STORAGE, "cannot write %s: %s", path, strerror(errno));
    world_file_sweep_drafts(folder);
    free(folder);
    return is_writable;
}

static bool install(const char *draft, const NewFile *file, Error *error) {
    if (!file->replaces || file->is_backup) {
        return world_file_install(draft, file->path, file->replaces, error);
    }
    bool was_there;
    bool is_installed = trash_replace(draft, file->path, &was_there, error);
    if (is_installed && was_there) {
        print_aside("Note: " TRASH_NOTE);
    }
    return is_installed;
}

bool creation_make_file(NewFile file, Error *error) {
    if (file.source && target_is_file(file.source, file.path)) {
        return fail(error, ERROR_INVALID, "%s is the world itself; choose another name", file.path);
    }
    if (!file.replaces && access(file.path, F_OK) == 0) {
        return fail(error, ERROR_EXISTS, "%s exists already", file.path);
    }
    char *draft = world_file_draft_name(file.path);
    bool is_made = prepare_folder(file.path, error) && file.write(file.context, draft, error) &&
                   install(draft, &file, error);
    if (!is_made) {
        world_file_remove_draft(draft);
    }
    free(draft);
    return is_made;
}
