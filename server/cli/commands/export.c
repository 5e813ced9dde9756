#include "server/formats/export/export.h"
#include "proto/files/path.h"
#include "server/cli/command.h"
#include "server/cli/job.h"
#include "server/cli/output.h"
#include "server/cli/route_parts.h"
#include "server/cli/work.h"
#include "server/formats/geo/sidecar.h"
#include "server/jobs/routes/query.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const *extensions(void) {
    return params_find(export_params, "format")->choices;
}

static bool choose_format(const char *path, json_t *options, Error *error) {
    char known[200] = "";
    for (const char *const *extension = extensions(); *extension; extension++) {
        if (path_has_extension(path, *extension)) {
            json_object_set_new(options, "format", json_string(*extension));
            return true;
        }
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s .%s", used ? "," : "", *extension);
    }
    return fail(error, ERROR_INVALID, "the file's name must end in one of%s", known);
}

#define LABEL "Exporting"

static Call call_with(const json_t *options) {
    return (Call){.method = "POST", .path = "/exports", .body = options};
}

// Programs would read such a file along with the new one, which it is not about.
static void note_if_left_over(const char *path, SidecarKind kind) {
    char *sidecar = sidecar_path(path, kind, 0);
    if (access(sidecar, F_OK) == 0) {
        print_aside("Note: %s was there before, and may not fit this file.", sidecar);
    }
    free(sidecar);
}

static bool write_prj_beside(Target *target, const char *path, Error *error) {
    json_t *world = target_describe(target, error);
    if (!world) {
        return false;
    }
    bool is_on_earth = json_is_true(json_object_get(world, "is_on_earth"));
    json_decref(world);
    if (!is_on_earth) {
        note_if_left_over(path, SIDECAR_PRJ);
        return true;
    }
    char *prj = sidecar_path(path, SIDECAR_PRJ, 0);
    json_t *options = json_pack("{s:s}", "format", "prj");
    Call call = call_with(options);
    bool written = cli_save_job(target, LABEL, &call, prj, error);
    json_decref(options);
    free(prj);
    return written;
}

static bool write_file(const Invocation *invocation, const char *path, int64_t *bytes,
                       Error *error) {
    Target *target = invocation->target;
    if (!route_check_out(target, path, json_text_at(invocation->typed, "zones"), error)) {
        return false;
    }
    work_catch_interrupts();
    Draft draft;
    Call call = call_with(invocation->options);
    if (!cli_draft_job(target, LABEL, &call, path, &draft, error)) {
        return false;
    }
    bool is_asc = strcmp(json_text_at(invocation->options, "format"), "asc") == 0;
    if (is_asc && !write_prj_beside(target, path, error)) {
        draft_discard(&draft);
        return false;
    }
    note_if_left_over(path, SIDECAR_AUX);
    *bytes = ftello(draft.file);
    return draft_keep(&draft, error);
}

static Status run(const Invocation *invocation, Error *error) {
    const char *path = invocation->operands[1];
    if (!choose_format(path, invocation->options, error)) {
        return STATUS_USAGE;
    }
    Status status = route_prepare_ground(invocation, error);
    if (status != STATUS_DONE) {
        return status;
    }
    int64_t bytes;
    if (!write_file(invocation, path, &bytes, error)) {
        return STATUS_FAILED;
    }
    if (invocation->wants_json) {
        json_t *result =
            json_pack("{s:s, s:I}", "format", json_text_at(invocation->options, "format"), "bytes",
                      (json_int_t)bytes);
        print_json(result);
        json_decref(result);
    } else {
        print_line("Wrote %s: %" PRId64 " bytes", path, bytes);
    }
    return STATUS_DONE;
}

static void print_formats(void) {
    printf("\nFormats:");
    for (const char *const *extension = extensions(); *extension; extension++) {
        printf(" .%s", *extension);
    }
    putchar('\n');
}

static const Param reach_flags[] = {OUTING_PARAMS(false), GROUND_FLAGS, LONLAT_FLAG, {0}};

const Command command_export = {
    .name = "export",
    .operands = "WORLD FILE",
    .summary = "Writes a world as heights, a mesh, a map or an engine's bundle",
    .details = "FILE's extension chooses the format. A file that is there is replaced only once\n"
               "the new one is whole. The options from --from on are for --map reach.\n",
    .print_more_help = print_formats,
    .params = export_params,
    .own_params = reach_flags,
    .implied = "format",
    .access = ACCESS_READ,
    .run = run,
};
