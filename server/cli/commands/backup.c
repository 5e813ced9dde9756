#include "proto/client/address.h"
#include "server/cli/creation.h"
#include "server/cli/job.h"
#include "server/cli/output.h"
#include "server/cli/work.h"
#include "server/room/world/inspection.h"
#include "server/store/file/copy.h"
#include "server/store/file/world_file.h"
#include "server/store/store.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Target *source;
    bool keeps_invites;
    json_t *about; // the copy, once it has been checked
} Backup;

static bool download(const Backup *backup, const char *draft, Error *error) {
    json_t *body = json_pack("{s:b}", "invites", backup->keeps_invites);
    Call call = {.method = "POST", .path = "/backup", .body = body};
    bool is_done = cli_save_job(backup->source, "Copying", &call, draft, error);
    json_decref(body);
    return is_done;
}

static bool check_is_world(const char *path, Error *error) {
    if (access(path, F_OK) != 0) {
        return fail(error, ERROR_NOT_FOUND, "%s: no such world file", path);
    }
    // With no right to write, a look would leave side files that the world's owner cannot use.
    if (!world_file_is_writable(path)) {
        return true;
    }
    Invites invites;
    bool is_world = store_peek(path, &(StoreHeader){0}, &invites, error);
    free(invites.items);
    return is_world;
}

// Not through the API, which would lock the file: a server may have it open, or come to want it.
static bool copy_file(const Backup *backup, const char *draft, Error *error) {
    const char *path = target_name(backup->source);
    work_begin("Copying");
    bool is_done =
        check_is_world(path, error) &&
        store_copy(path, draft, backup->keeps_invites ? COPY_EXACT : COPY_WITHOUT_INVITES,
                   work_progress(), error);
    work_end();
    return is_done;
}

static bool write_draft(void *context, const char *draft, Error *error) {
    Backup *backup = context;
    if (!(target_is_served(backup->source) ? download : copy_file)(backup, draft, error)) {
        return false;
    }
    work_begin("Checking");
    backup->about = world_inspect(draft, work_progress(), error);
    work_end();
    if (!backup->about && error->code == ERROR_DAMAGED) {
        error_prefix(error, "the copy failed its check, and was not kept: ");
    }
    return backup->about != NULL;
}

static void print_backup(const char *path, const Backup *backup) {
    const json_t *about = backup->about;
    print_line("Wrote and checked %s: %" PRId64 " bytes, revision %" PRId64 ", hash %s", path,
               json_integer_at(about, "bytes"), json_integer_at(about, "revision"),
               json_text_at(about, "hash"));
    if (!backup->keeps_invites) {
        print_aside("Note: it holds no invites; --invites would keep people's links");
    }
}

static Status run(const Invocation *invocation, Error *error) {
    const char *path = invocation->operands[1];
    if (address_is_meant(path)) {
        error_set(error, ERROR_INVALID,
                  "FILE must be a file; `knoll restore` sends one to a server");
        return STATUS_USAGE;
    }
    Backup backup = {.source = invocation->target,
                     .keeps_invites =
                         json_is_true(json_object_get(invocation->options, "invites"))};
    NewFile file = {.path = path,
                    .source = invocation->target,
                    .is_backup = true,
                    .replaces = json_is_true(json_object_get(invocation->options, "force")),
                    .write = write_draft,
                    .context = &backup};
    work_catch_interrupts();
    bool is_made = creation_make_file(file, error);
    if (is_made && invocation->wants_json) {
        print_json(backup.about);
    } else if (is_made) {
        print_backup(path, &backup);
    }
    json_decref(backup.about);
    return is_made ? STATUS_DONE : creation_failed(error);
}

static const Param own_params[] = {
    {.name = "invites",
     .type = PARAM_FLAG,
     .help = "Keep people's links too; for a served world it needs the server's token"},
    {.name = "force", .type = PARAM_FLAG, .help = "Replace FILE if it exists"},
    {0},
};

const Command command_backup = {
    .name = "backup",
    .operands = "WORLD FILE",
    .summary = "Copies a world and its history, while people keep editing",
    .details = "WORLD may be a file that a server has open. FILE appears only once it is whole\n"
               "and has been checked. It is a world file like any other.\n",
    .own_params = own_params,
    .access = ACCESS_READ,
    .run = run,
};
