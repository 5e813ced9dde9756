#include "server/jobs/restoring.h"

#include "proto/params_json.h"
#include "server/room/world/inspection.h"
#include "server/store/file/copy.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

enum {
    PIECE_BYTES = 1 << 30
};

const Param restoring_params[] = {
    {PARAM(Restoring, invites, PARAM_FLAG)},
    {PARAM(Restoring, replaces, PARAM_FLAG)},
    {0},
};

static bool cannot_write(Error *error) {
    return fail(error, ERROR_STORAGE, "the world file cannot be written: %s", strerror(errno));
}

static bool copy_input(int file, Error *error) {
    off_t offset = 0;
    ssize_t count;
    while ((count = sendfile(file, CHILD_INPUT, &offset, PIECE_BYTES)) > 0) {
    }
    return count == 0 || cannot_write(error);
}

static bool inspect(const char *draft, const Restoring *restoring, ChildReport *report) {
    json_t *about = world_inspect(draft, &report->progress, &report->error);
    if (!about) {
        return false;
    }
    if (!restoring->invites && json_integer_at(about, "invites") > 0) {
        notes_add(&report->notes,
                  "Left out the file's invites (%" PRId64 "); --invites keeps their links working.",
                  json_integer_at(about, "invites"));
    }
    json_decref(about);
    return true;
}

bool restoring_run(const json_t *options, const char *draft, ChildReport *report) {
    Error *error = &report->error;
    Restoring restoring;
    if (!params_from_json(restoring_params, options, NULL, &restoring, error)) {
        return false;
    }
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return cannot_write(error);
    }
    CopyKind kind =
        (restoring.invites ? 0 : COPY_WITHOUT_INVITES) | (restoring.replaces ? COPY_NEW_UID : 0);
    bool is_done = copy_input(file, error) && inspect(draft, &restoring, report) &&
                   store_alter_copy(draft, kind, error) &&
                   (fsync(file) == 0 || cannot_write(error));
    close(file);
    return is_done;
}
