#include "client-vr/world/scenery/live_scenery.h"

#include "client-vr/world/scenery/planner.h"
#include "client-vr/world/worker.h"
#include "common/base/memory.h"

// How far the eye may move before there is a new plan: metres of the world, and a share of its
// height above the ground.
#define EYE_SLACK 0.5
#define SLACK_BY_HEIGHT 0.05

typedef struct {
    Planner planner;
    Shelves shelves;
    bool has_new_shelves;
    Point eye;
} Job;

struct LiveScenery {
    Worker *worker;
    Job job;
    // Of the last plan that was passed on.
    int generation;
    bool exists, has_unknown;
    bool has_told_of_unknown;
};

static void run_job(void *context, Progress *progress) {
    (void)progress;
    Job *job = context;
    if (job->has_new_shelves) {
        planner_restock(&job->planner, &job->shelves);
    }
    planner_plan(&job->planner, job->eye);
}

LiveScenery *live_scenery_new(const LiveWorld *world, Error *error) {
    Worker *worker = worker_new(run_job, error);
    if (!worker) {
        return NULL;
    }
    LiveScenery *scenery = memory_new(1, sizeof *scenery);
    scenery->worker = worker;
    link_follow_scenery(world->link);
    return scenery;
}

void live_scenery_free(LiveScenery *scenery) {
    if (scenery) {
        worker_free(scenery->worker);
        planner_free(&scenery->job.planner);
        shelves_free(&scenery->job.shelves);
        free(scenery);
    }
}

static void start_if_due(LiveScenery *scenery, const LiveWorld *world, Point eye) {
    Job *job = &scenery->job;
    double ground = mirror_height(world->news.mirror, eye.x, eye.y);
    eye.z = fabs(eye.z - (isnan(ground) ? live_world_mean_height(world) : ground));
    double strayed = hypot(hypot(eye.x - job->eye.x, eye.y - job->eye.y), eye.z - job->eye.z);
    bool is_stale = !job->planner.plan.is_final || strayed > EYE_SLACK + SLACK_BY_HEIGHT * eye.z;
    job->has_new_shelves = link_take_shelves(world->link, &job->shelves);
    if (job->has_new_shelves || (scenery->exists && is_stale)) {
        job->eye = eye;
        worker_start(scenery->worker, job);
    }
}

SceneScenery live_scenery_draw(LiveScenery *scenery, const LiveWorld *world, Point eye) {
    const SceneryPlan *plan = NULL;
    // The next job waits for the next frame, since the plan is lent until then.
    if (worker_finish(scenery->worker)) {
        plan = &scenery->job.planner.plan;
        scenery->generation = scenery->job.shelves.generation;
        scenery->exists = plan->object_count > 0;
        scenery->has_unknown = scenery->job.planner.census.unknown_count > 0;
    } else if (!worker_is_busy(scenery->worker)) {
        start_if_due(scenery, world, eye);
    }
    return (SceneScenery){
        .is_shown = scenery->exists && scenery->generation == world->news.generation, .plan = plan};
}

bool live_scenery_exists(const LiveScenery *scenery) {
    return scenery->exists;
}

bool live_scenery_meets_unknown(LiveScenery *scenery) {
    bool is_first = scenery->has_unknown && !scenery->has_told_of_unknown;
    scenery->has_told_of_unknown |= is_first;
    return is_first;
}
