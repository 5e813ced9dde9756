#include "common/base/memory.h"
#include "common/ops/world/inlay.h"
#include "server/cli/creation.h"
#include "server/cli/job.h"
#include "server/cli/output.h"
#include "server/cli/sidecars.h"
#include "server/cli/work.h"
#include "server/formats/formats.h"
#include "server/jobs/placement.h"

#include <inttypes.h>

static const Param own_params[] = {
    FORCE_PARAM,
    {.name = "into", .type = PARAM_FLAG, .help = "Lay the file into WORLD, as one edit"},
    PLACEMENT_PARAM,
    INLAY_BLEND_PARAMS,
    AUTHOR_FLAG,
    {0},
};

static Status make_world(const Invocation *invocation, FILE *file, Error *error) {
    Call call = {.method = "POST", .path = "/import", .query = invocation->typed, .upload = file};
    return cli_run_job(invocation->target, "Importing", &call, error)
               ? creation_describe(invocation, error)
               : creation_failed(error);
}

static Status lay_into_world(const Invocation *invocation, FILE *file, Error *error) {
    json_t *blend =
        json_pack("{s:O*, s:O*}", "feather", json_object_get(invocation->options, "feather"),
                  "offset", json_object_get(invocation->options, "offset"));
    json_object_del(invocation->typed, "feather");
    json_object_del(invocation->typed, "offset");
    json_object_del(invocation->typed, "author");
    Call call = {.method = "POST",
                 .path = "/inlay",
                 .query = invocation->typed,
                 .author = invocation_author(invocation),
                 .upload = file};
    json_t *entry = cli_apply_job(invocation->target, "Importing", &call, blend, error);
    json_decref(blend);
    if (!entry) {
        return STATUS_FAILED;
    }
    if (invocation->wants_json) {
        print_json(entry);
    } else {
        print_line("Laid it into %s as entry %" PRId64 "; revision %" PRId64,
                   target_name(invocation->target), json_integer_at(entry, "id"),
                   json_integer_at(entry, "revision"));
    }
    json_decref(entry);
    return STATUS_DONE;
}

static bool check_flags(const json_t *options, bool is_inlay, Error *error) {
    if (is_inlay) {
        return !json_object_get(options, "force") ||
               fail(error, ERROR_INVALID, "--into edits a world, and --force would replace it");
    }
    static const char *const names[] = {"at", "feather", "offset", "author"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (json_object_get(options, names[i])) {
            return fail(error, ERROR_INVALID, "--%s goes with --into", names[i]);
        }
    }
    return true;
}

static Status run(const Invocation *invocation, Error *error) {
    bool is_inlay = json_is_true(json_object_get(invocation->options, "into"));
    json_object_del(invocation->typed, "into");
    if (!check_flags(invocation->options, is_inlay, error)) {
        return STATUS_USAGE;
    }
    if (!sidecars_add_to_query(invocation->operands[0], invocation->typed, error)) {
        return STATUS_FAILED;
    }
    FILE *file =
        target_open_upload(invocation->target, invocation->operands[0], invocation->typed, error);
    if (!file) {
        return STATUS_FAILED;
    }
    work_catch_interrupts();
    Status status = (is_inlay ? lay_into_world : make_world)(invocation, file, error);
    fclose(file);
    return status;
}

const Command command_import = {
    .name = "import",
    .operands = "FILE WORLD",
    .summary = "Makes a world from a file of heights, or lays the file into one",
    .details = "Most options are for what the file does not say. Whatever had to be assumed is\n"
               "noted on stderr. --at, --feather, --offset and --author go with --into.\n",
    .params = import_params,
    .own_params = own_params,
    .implied = "filename",
    .access = ACCESS_WRITE,
    .world_operand = 1,
    .run = run,
};
