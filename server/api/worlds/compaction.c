// Compacting a world. Its snapshots load tiles from the file, so it is done as the world closes;
// those who ask for the world meanwhile wait, and open it again.
#include "server/api/worlds/compaction.h"

#include "common/base/memory.h"
#include "proto/params_json.h"
#include "server/api/endpoints.h"
#include "server/report/journal.h"
#include "server/room/world/compaction.h"

#include <inttypes.h>
#include <math.h>

const Param fold_params[] = {
    {PARAM(FoldRule, all, PARAM_FLAG), .help = "Forget every entry"},
    {PARAM(FoldRule, keep, PARAM_INTEGER), .min = 1, .max = 0x1p53,
     .help = "Forget all but this many of the newest entries"},
    {PARAM(FoldRule, before, PARAM_INTEGER), .min = 1, .max = 0x1p53,
     .help = "Forget the entries before the one with this id"},
    {PARAM(FoldRule, older_than, PARAM_NUMBER), .unit = "days", .min = 0, .max = 36500,
     .fallback = NAN, .help = "Forget the entries older than this"},
    {0},
};

typedef struct {
    bool dry_run;
} Rehearsal;

static const Param rehearsal_params[] = {{PARAM(Rehearsal, dry_run, PARAM_FLAG)}, {0}};

bool fold_rule_from_json(const json_t *options, FoldRule *rule, Error *error) {
    if (!params_from_json(fold_params, options, "dry_run", rule, error)) {
        return false;
    }
    return rule->all + (rule->keep > 0) + (rule->before > 0) + !isnan(rule->older_than) == 1 ||
           fail(error, ERROR_INVALID,
                "say what to forget, with exactly one of 'all', 'keep', 'before' and 'older_than'");
}

typedef struct {
    RequestTask asked;
    FoldRule rule;
} Forecast;

static json_t *foresee(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    (void)error;
    return folding_foresee(world->store->db, &((Forecast *)task)->rule);
}

typedef struct {
    LastAct act;
    Request *request;
    FoldRule rule;
    json_t *result;
    Error error;
} Compaction;

static void compact(LastAct *act, World *world) {
    Compaction *compaction = (Compaction *)act;
    compaction->result =
        world_compact(world, &compaction->rule, &compaction->request->progress, &compaction->error);
}

static void on_closed(void *context) {
    Compaction *compaction = context;
    json_t *result = compaction->result;
    if (result) {
        journal(LEVEL_INFO,
                "%s: compacted; %" PRId64 " entries forgotten, %" PRId64 " bytes to %" PRId64,
                compaction->request->world, json_integer_at(result, "entries"),
                json_integer_at(result, "bytes_before"), json_integer_at(result, "bytes_after"));
        request_answer(compaction->request, 200, result);
    } else {
        request_refuse(compaction->request, &compaction->error);
    }
    free(compaction);
}

bool handle_compact(Request *request, Error *error) {
    FoldRule rule;
    Rehearsal rehearsal;
    if (!fold_rule_from_json(request->input, &rule, error) ||
        !params_from_known(rehearsal_params, request->input, &rehearsal, error)) {
        return false;
    }
    if (rehearsal.dry_run) {
        Forecast task = {.asked.task.run = foresee, .rule = rule};
        request_submit(request, &task.asked, sizeof task);
        return true;
    }
    Compaction *compaction = memory_new(1, sizeof *compaction);
    *compaction = (Compaction){.act.run = compact, .request = request, .rule = rule};
    room_set_last_act(request->hold.room, &compaction->act);
    hub_release(&request->hold);
    hub_vacate(request->api->hub, request->world, on_closed, compaction);
    return true;
}
