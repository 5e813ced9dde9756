#include "server/jobs/child.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/ops/landscape/recipe.h"
#include "common/ops/parts/stamp_image.h"
#include "common/scenery/stock.h"
#include "common/terrain/resample.h"
#include "proto/files/path.h"
#include "proto/params_json.h"
#include "server/jobs/arrival.h"
#include "server/jobs/export_query.h"
#include "server/jobs/handover.h"
#include "server/jobs/restoring.h"
#include "server/store/file/world_file.h"
#include "server/store/store.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

const Param resample_params[] = {
    {PARAM(ResampleOptions, size, PARAM_SIZE), .min = GRID_MIN_SIDE, .max = GRID_MAX_SIDE,
     .required = true, .help = "Samples across and down the new world"},
    {0},
};

const char *job_kind_name(JobKind kind) {
    static const char *const names[] = {
        [JOB_NEW] = "making",
        [JOB_IMPORT] = "import",
        [JOB_EXPORT] = "export",
        [JOB_STAMP] = "stamp",
        [JOB_RESAMPLE] = "resampling",
        [JOB_PREVIEW] = "preview",
        [JOB_INLAY_PREVIEW] = "preview",
        [JOB_INLAY] = "inlay",
        [JOB_SCRIPT] = "script",
        [JOB_UPLOAD] = "upload",
        [JOB_COPY] = "copy",
        [JOB_RESTORE] = "restoring",
    };
    return (int)kind < COUNT_OF(names) && names[kind] ? names[kind] : "job";
}

// Global for the signal handler's sake.
static const char *draft_path;

static void on_parent_death(int signal_number) {
    (void)signal_number;
    unlink(draft_path);
    _exit(EXIT_FAILURE);
}

static void confine(const ChildReport *report) {
    // Ctrl+C reaches the whole process group; what follows from it is the parent's decision.
    signal(SIGINT, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGTERM, on_parent_death);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != report->parent) {
        _exit(EXIT_FAILURE);
    }
    // A sanitizer has mapped terabytes already, and would get no more.
    if (!dlsym(RTLD_DEFAULT, "__asan_init") && !dlsym(RTLD_DEFAULT, "__tsan_init")) {
        rlim_t bytes = (rlim_t)CHILD_MEMORY_GIGABYTES << 30;
        setrlimit(RLIMIT_DATA, &(struct rlimit){.rlim_cur = bytes, .rlim_max = bytes});
    }
}

// A job that was killed along with its parent had no chance to remove its own.
static void sweep_beside_draft(void) {
    char *folder = path_folder(draft_path);
    world_file_sweep_drafts(folder);
    free(folder);
}

// Takes over the terrain, which is NULL if making it failed.
static bool save_draft(Terrain *terrain, ChildReport *report) {
    progress_phase(&report->progress, 0.6, 1);
    sweep_beside_draft();
    bool saved = terrain && store_create(draft_path, terrain, &report->progress, &report->error);
    terrain_free(terrain);
    return saved;
}

static bool run_new(const json_t *options, ChildReport *report) {
    Recipe recipe;
    progress_phase(&report->progress, 0, 0.6);
    return params_from_json(recipe_params, options, NULL, &recipe, &report->error) &&
           save_draft(recipe_make(&recipe, &report->progress, &report->error), report);
}

static Terrain *import_input(const ImportOptions *import, ChildReport *report) {
    rewind(stdin);
    progress_narrow(&report->progress, 0, 0.6);
    Terrain *terrain =
        import_file(stdin, import, &report->notes, &report->progress, &report->error);
    progress_narrow(&report->progress, 0, 1);
    return terrain;
}

static bool run_import(const json_t *options, ChildReport *report) {
    ImportOptions import;
    return params_from_json(import_params, options, NULL, &import, &report->error) &&
           save_draft(import_input(&import, report), report);
}

static bool write_output(const Buffer *bytes, Error *error) {
    FILE *output = fdopen(CHILD_OUTPUT, "wb");
    bool written = output && fwrite(bytes->bytes, bytes->size, 1, output) == 1;
    return (output && fclose(output) == 0 && written) ||
           fail(error, ERROR_STORAGE, "the result cannot be written: %s", strerror(errno));
}

static bool run_stamp(const json_t *options, ChildReport *report) {
    ImportOptions import;
    if (!params_from_json(import_params, options, NULL, &import, &report->error)) {
        return false;
    }
    // Only the shape matters. At this scale every level of a 16-bit image stays distinct.
    import.cell[0] = import.cell[1] = 1;
    import.range[0] = 0;
    import.range[1] = STAMP_WHITE;
    Terrain *terrain = import_input(&import, report);
    progress_phase(&report->progress, 0.6, 1);
    Buffer bytes = {0};
    bool written = terrain &&
                   stamp_image_make(terrain, &bytes, &report->progress, &report->error) &&
                   write_output(&bytes, &report->error);
    buffer_free(&bytes);
    terrain_free(terrain);
    return written;
}

static bool run_export(const json_t *options, ChildReport *report) {
    FILE *output = fdopen(CHILD_OUTPUT, "w+b");
    if (!output) {
        return fail(&report->error, ERROR_STORAGE, "the export cannot be written: %s",
                    strerror(errno));
    }
    Terrain *terrain = handover_read(stdin, &report->error);
    ExportOptions export = {0};
    bool written =
        terrain &&
        export_options_from_json(options, terrain_grid(terrain), &export, &report->error) &&
        export_file(terrain, &export, output, &report->notes, &report->progress, &report->error);
    zones_free(&export.reach.travel.zones);
    terrain_free(terrain);
    fclose(output);
    return written;
}

static bool run_resample(const json_t *options, ChildReport *report) {
    ResampleOptions resample;
    if (!params_from_json(resample_params, options, NULL, &resample, &report->error)) {
        return false;
    }
    Terrain *old = handover_read(stdin, &report->error);
    progress_phase(&report->progress, 0, 0.6);
    Terrain *terrain = old ? terrain_resample(old, grid_area(terrain_grid(old)), resample.size[0],
                                              resample.size[1], &report->progress, &report->error)
                           : NULL;
    if (terrain && !scenery_copy_as_base(old, terrain, &report->error)) {
        terrain_free(terrain);
        terrain = NULL;
    }
    terrain_free(old);
    return save_draft(terrain, report);
}

static bool run_arrival(JobKind kind, const json_t *options, ChildReport *report) {
    ImportOptions import;
    if (!params_from_known(import_params, options, &import, &report->error)) {
        return false;
    }
    Terrain *terrain = import_input(&import, report);
    progress_phase(&report->progress, 0.6, 1);
    Buffer bytes = {0};
    bool written = terrain && arrival_write(kind, terrain, options, report, &bytes) &&
                   write_output(&bytes, &report->error);
    buffer_free(&bytes);
    terrain_free(terrain);
    return written;
}

// It leaves by _exit(), since the script's jail allows none of what exit() may do.
static _Noreturn void run_script(const json_t *options, ChildReport *report) {
    Terrain *terrain = handover_read(stdin, &report->error);
    ScriptReport script = {&report->progress, &report->printout, &report->error};
    _exit(terrain && script_run(terrain, options, CHILD_OUTPUT, script) ? EXIT_SUCCESS
                                                                        : EXIT_FAILURE);
}

static bool run(JobKind kind, const json_t *options, ChildReport *report) {
    switch (kind) {
    case JOB_NEW:
        return run_new(options, report);
    case JOB_IMPORT:
        return run_import(options, report);
    case JOB_EXPORT:
        return run_export(options, report);
    case JOB_STAMP:
        return run_stamp(options, report);
    case JOB_RESAMPLE:
        return run_resample(options, report);
    case JOB_PREVIEW:
    case JOB_INLAY_PREVIEW:
    case JOB_INLAY:
        return run_arrival(kind, options, report);
    case JOB_RESTORE:
        sweep_beside_draft();
        return restoring_run(options, draft_path, report);
    case JOB_SCRIPT:
        run_script(options, report);
    case JOB_UPLOAD:
    case JOB_COPY:
        break;
    }
    return fail(&report->error, ERROR_INTERNAL, "no such kind of job");
}

static json_t *read_options(Error *error) {
    off_t size = lseek(CHILD_OPTIONS, 0, SEEK_END);
    char *text = size > 0 ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, CHILD_OPTIONS, 0) : MAP_FAILED;
    if (text == MAP_FAILED) {
        error_set(error, ERROR_INTERNAL, "the job's options cannot be read: %s", strerror(errno));
        return NULL;
    }
    json_t *options = json_parse(text, size, error);
    munmap(text, size);
    return options;
}

int child_main(int argc, char **argv) {
    ChildReport *report =
        mmap(NULL, sizeof *report, PROT_READ | PROT_WRITE, MAP_SHARED, CHILD_REPORT, 0);
    int64_t kind;
    if (argc != 4 || report == MAP_FAILED || !text_to_count(argv[2], &kind)) {
        fputs("knoll: " CHILD_COMMAND " is for Knoll's own use\n", stderr);
        return 2;
    }
    draft_path = argv[3];
    confine(report);
    json_t *options = read_options(&report->error);
    bool done = options && run((JobKind)kind, options, report);
    json_decref(options);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
