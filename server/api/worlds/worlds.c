// Describing a world, and making one.
#include "server/api/worlds/worlds.h"

#include "common/base/text.h"
#include "common/ops/landscape/recipe.h"
#include "common/scenery/stock.h"
#include "common/terrain/resample.h"
#include "proto/params_json.h"
#include "proto/terrain_json.h"
#include "server/api/endpoints.h"
#include "server/api/uploads.h"
#include "server/formats/geo/crs.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static json_t *describe_world(const Request *request) {
    const Snapshot *snapshot = room_snapshot(request->hold.room);
    const Grid *grid = terrain_grid(snapshot->terrain);
    HeightStats stats = terrain_height_stats(snapshot->terrain);
    json_t *about = json_pack("{s:s}", "name", request->label);
    json_put_grid(about, grid);
    json_object_set_new(about, "epsg",
                        grid->place.epsg ? json_integer(grid->place.epsg) : json_null());
    json_object_set_new(about, "is_on_earth", json_boolean(grid_is_on_earth(grid)));
    json_object_set_new(about, "nodata_cells", json_integer(stats.voids));
    json_put_heights(about, snapshot->terrain);
    json_object_set_new(about, "mean", json_from_double(stats.mean));
    json_object_set_new(about, "objects", json_integer(scenery_count(snapshot->terrain)));
    json_object_set_new(about, "revision", json_integer(snapshot->revision));
    json_object_set_new(about, "hash", json_from_hash(terrain_hash(snapshot->terrain)));
    return about;
}

bool handle_info(Request *request, Error *error) {
    (void)error;
    request_answer(request, 200, describe_world(request));
    return true;
}

typedef struct {
    bool force;
} Overwrite;

static const Param overwrite_params[] = {{PARAM(Overwrite, force, PARAM_FLAG)}, {0}};

// Moves `force`, which is about the name and not about the terrain, out of `options`.
static bool take_force(json_t *options, Overwrite *overwrite, Error *error) {
    bool read = params_from_known(overwrite_params, options, overwrite, error);
    json_object_del(options, "force");
    return read;
}

// The job looks again when it puts the world in place.
static bool check_name_is_free(const Request *request, const char *world, const char *label,
                               Overwrite overwrite, Error *error) {
    char *path = hub_path(request->api->hub, world);
    bool is_taken = access(path, F_OK) == 0;
    free(path);
    return !is_taken || overwrite.force || fail(error, ERROR_EXISTS, "%s exists already", label);
}

bool check_may_take_name(const Request *request, bool force, Error *error) {
    return check_name_is_free(request, request->world, request->label, (Overwrite){force}, error);
}

static void on_new_world_open(Hold *hold, const Error *failure) {
    Request *request = hold->context;
    if (failure) {
        request_refuse(request, failure);
    } else {
        request_answer(request, 201, describe_world(request));
    }
}

static void on_world_made(Job *job) {
    Request *request = job->context;
    if (job->state != JOB_DONE) {
        request_refuse(request, &job->error);
        return;
    }
    request->hold = (Hold){.ready = on_new_world_open, .context = request};
    hub_hold(request->api->hub, request->world, &request->hold);
}

typedef struct {
    bool async;
} Manner;

static const Param manner_params[] = {{PARAM(Manner, async, PARAM_FLAG)}, {0}};

bool handle_new(Request *request, Error *error) {
    Manner manner;
    Overwrite overwrite;
    Recipe recipe;
    if (!request_take_query(request, manner_params, &manner, error) ||
        !take_force(request->input, &overwrite, error) ||
        !check_name_is_free(request, request->world, request->label, overwrite, error) ||
        !params_from_json(recipe_params, request->input, NULL, &recipe, error) ||
        !recipe_check(&recipe, error)) {
        return false;
    }
    Job *job = job_new(JOB_NEW, request->world, request->input);
    job->replaces = overwrite.force;
    if (manner.async) {
        return answer_with_new_job(request, job, error);
    }
    job->on_end = on_world_made;
    job->context = request;
    return job_queue_add(request->api->jobs, job, error);
}

bool handle_import(Request *request, Error *error) {
    if (answer_if_job_is_resent(request)) {
        return true;
    }
    Overwrite overwrite;
    if (!request_take_query(request, overwrite_params, &overwrite, error) ||
        !check_name_is_free(request, request->world, request->label, overwrite, error)) {
        return false;
    }
    Job *job = upload_job_new(request, JOB_IMPORT, error);
    if (!job) {
        return false;
    }
    job->replaces = overwrite.force;
    return answer_with_new_job(request, job, error);
}

typedef struct {
    char name[PARAM_TEXT_SIZE];
} Naming;

static const Param naming_params[] = {{PARAM(Naming, name, PARAM_TEXT)}, {0}};

static bool check_may_make(const Request *request, const char *name, Overwrite overwrite,
                           Error *error) {
    if (!request->caller.is_server) {
        return fail(
            error, ERROR_FORBIDDEN,
            "only the server's own token can make worlds or name them; ask whoever runs it");
    }
    if (strcmp(name, request->world) == 0) {
        return fail(error, ERROR_INVALID, "%s is the world itself; choose another name", name);
    }
    return api_check_world_name(name, error) &&
           check_name_is_free(request, name, name, overwrite, error);
}

bool check_may_name(const Request *request, const char *name, Error *error) {
    return check_may_make(request, name, (Overwrite){0}, error);
}

bool handle_resample(Request *request, Error *error) {
    if (answer_if_job_is_resent(request)) {
        return true;
    }
    const Grid *grid = terrain_grid(room_snapshot(request->hold.room)->terrain);
    Overwrite overwrite;
    Naming naming;
    ResampleOptions options;
    if (!take_force(request->input, &overwrite, error) ||
        !params_from_known(naming_params, request->input, &naming, error) ||
        !params_from_json(resample_params, request->input, "name", &options, error) ||
        !grid_resample(grid, grid_area(grid), options.size[0], options.size[1], &(Grid){0},
                       error) ||
        (naming.name[0] && !check_may_make(request, naming.name, overwrite, error))) {
        return false;
    }
    json_object_del(request->input, "name");
    Job *job = job_new(JOB_RESAMPLE, request->world, request->input);
    text_copy(job->made, sizeof job->made, naming.name);
    job->replaces = overwrite.force;
    job_take_snapshot(job, &request->hold);
    return answer_with_new_job(request, job, error);
}
