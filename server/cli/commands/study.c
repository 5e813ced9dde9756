#include "common/base/text.h"
#include "proto/files/scratch.h"
#include "proto/text/lines.h"
#include "server/cli/creation.h"
#include "server/cli/job.h"
#include "server/cli/output.h"
#include "server/cli/sidecars.h"
#include "server/cli/study_file.h"
#include "server/cli/work.h"
#include "server/store/file/world_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *path;
    StudyFile file;
} Study;

// A path in the study file is from that file's folder, and may have been typed on Windows.
static char *path_beside(const char *study_path, const char *typed) {
    int folder = *typed == '/' ? 0 : (int)(basename(study_path) - study_path);
    char *path = text_format("%.*s%s", folder, study_path, typed);
    for (char *at = path + folder; (at = strchr(at, '\\')) && access(path, F_OK) != 0;) {
        *at = '/';
    }
    return path;
}

static bool import_target(Target *world, const char *path, json_t *query, Error *error) {
    FILE *file = sidecars_add_to_query(path, query, error)
                     ? target_open_upload(world, path, query, error)
                     : NULL;
    if (!file) {
        return false;
    }
    Call call = {.method = "POST", .path = "/import", .query = query, .upload = file};
    bool is_imported = cli_run_job(world, "Importing", &call, error);
    fclose(file);
    return is_imported;
}

static bool make_target(Target *world, const Study *study, bool replaces, Error *error) {
    const StudyFile *file = &study->file;
    if (file->path) {
        json_object_set_new(file->typed, "force", json_string(replaces ? "true" : "false"));
        char *path = path_beside(study->path, file->path);
        bool is_imported = import_target(world, path, file->typed, error);
        free(path);
        return is_imported;
    }
    json_object_set_new(file->options, "force", json_boolean(replaces));
    json_t *made = creation_put(world, file->options, error);
    bool is_made = made != NULL;
    json_decref(made);
    return is_made;
}

static Status build(Target *world, const Study *study, bool replaces, Error *error) {
    if (!make_target(world, study, replaces, error)) {
        return STATUS_FAILED;
    }
    Call call = {.method = "PUT", .path = "/study", .body = study->file.plan};
    json_t *plan = target_call(world, &call, error);
    Status status = plan ? STATUS_DONE : STATUS_PARTLY_DONE;
    json_decref(plan);
    return status;
}

static bool build_draft(void *study, const char *draft, Error *error) {
    Target *world = target_open(draft, false, error);
    if (!world) {
        return false;
    }
    bool is_built = build(world, study, false, error) == STATUS_DONE;
    target_close(world);
    return is_built;
}

// It is made here first, since the server could refuse its target only after replacing the world.
static Status build_served(Target *world, Study *study, bool replaces, Error *error) {
    char *place = text_format("%s/study.knoll", scratch_folder("."));
    char *draft = world_file_draft_name(place);
    bool will_do = build_draft(study, draft, error);
    world_file_remove_draft(draft);
    free(draft);
    free(place);
    return will_do ? build(world, study, replaces, error) : STATUS_FAILED;
}

static Status build_file(const char *path, Study *study, bool replaces, Error *error) {
    NewFile file = {.path = path, .replaces = replaces, .write = build_draft, .context = study};
    return creation_make_file(file, error) ? STATUS_DONE : STATUS_FAILED;
}

static void print_plan(const Target *world, const json_t *plan) {
    int64_t limit = json_integer_at(plan, "time_limit");
    print_line("Made %s, a study of %" PRId64 ":%02" PRId64 " with these conditions in turn:",
               target_name(world), limit / 60, limit % 60);
    const json_t *conditions = json_object_get(plan, "conditions");
    for (size_t i = 0; i < json_array_size(conditions); i++) {
        const json_t *condition = json_array_get(conditions, i);
        print_line("  %s: %s%s", json_text_at(condition, "name"), json_text_at(condition, "scheme"),
                   json_is_true(json_object_get(condition, "settle")) ? ", which settles" : "");
    }
}

static Status make_study(const Invocation *invocation, Study *study, Error *error) {
    Target *world = invocation->target;
    bool replaces = json_is_true(json_object_get(invocation->options, "force"));
    work_catch_interrupts();
    Status status = target_is_served(world)
                        ? build_served(world, study, replaces, error)
                        : build_file(target_name(world), study, replaces, error);
    if (status == STATUS_FAILED) {
        return creation_failed(error);
    }
    if (status == STATUS_PARTLY_DONE) {
        error_prefix(error, "the world was made, but not its study: ");
    } else if (invocation->wants_json) {
        print_json(study->file.plan);
    } else {
        print_plan(world, study->file.plan);
    }
    return status;
}

static Status run(const Invocation *invocation, Error *error) {
    const char *path = invocation->operands[0];
    Buffer text = {0};
    Study study = {.path = path};
    Status status = STATUS_FAILED;
    if (lines_load(path, &text, error)) {
        if (study_file_read(&text, &study.file, error)) {
            status = make_study(invocation, &study, error);
        } else {
            error_prefix(error, "%s: ", path);
        }
    }
    study_file_free(&study.file);
    buffer_free(&text);
    return status;
}

const Command command_study = {
    .name = "study",
    .operands = "FILE WORLD",
    .summary = "Makes a world in which to run a study of sculpting in a headset",
    .details = "FILE gives the target terrain, the time limit, the conditions and the questions.\n"
               "The world keeps all the results, so --force moves those to the trash too.\n"
               "\n"
               "This FILE compares sand with mesh, and asks about intuitiveness and discomfort:\n"
               "\n"
               "  time_limit = 10 min\n"
               "  [target]\n"
               "  preset = mountains\n"
               "\n"
               "A fuller one is docs/study.ini, which is installed in share/knoll.\n",
    .own_params = creation_params,
    .access = ACCESS_WRITE,
    .world_operand = 1,
    .run = run,
};
