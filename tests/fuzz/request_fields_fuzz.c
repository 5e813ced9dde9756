// What requests bring besides operations: any bytes as a Host and an Origin, and any JSON as the
// fields of each call that has a reader of its own.
#include "common/ops/landscape/recipe.h"
#include "proto/floor_json.h"
#include "proto/grid_json.h"
#include "proto/model_json.h"
#include "proto/params_json.h"
#include "server/api/worlds/compaction.h"
#include "server/formats/study/plan.h"
#include "server/jobs/export_query.h"
#include "server/jobs/routes/query.h"
#include "server/net/site.h"
#include "server/room/world/selection.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

// The first line is the Host, and the rest the Origin. Only the server's own names may pass.
static void read_site(char *text) {
    Error error;
    Site site;
    site_init(&site, "127.0.0.1:7420", "https://terrain.example", &error);
    char *origin = text + strcspn(text, "\n");
    if (*origin) {
        *origin++ = '\0';
    }
    if (site_check(&site, text, origin, &error)) {
        assert(!*origin || strcasestr(origin, "terrain.example") || strcasestr(origin, text));
        free(site_url(&site, text));
    }
}

static void read_selection(const json_t *json) {
    Selection selection = {0};
    if (selection_from_json(json, &selection, &(Error){0})) {
        for (int i = 1; i < selection.count; i++) {
            assert(selection.ids[i - 1] < selection.ids[i]);
        }
    }
    free(selection.ids);
}

static void read_floor(const json_t *json, const Grid *grid) {
    Floor floor = floor_from_json(NULL, grid);
    if (floor_change(&floor, json, &(Error){0})) {
        json_t *written = floor_to_json(&floor, "hall");
        bool is_read = floor_change(&floor, written, &(Error){0});
        assert(is_read);
        json_decref(written);
    }
}

static void read_journeys(const json_t *json, const Grid *grid) {
    Error error;
    RouteQuery query;
    if (route_query_from_json(json, &(Locator){.grid = grid}, &query, &error)) {
        json_decref(route_query_to_json(&query));
    }
    route_query_free(&query);
    ReachQuery reach = {0};
    reach_query_from_json(json, &(Locator){.grid = grid}, &reach, &error);
    zones_free(&reach.travel.zones);
    ExportOptions options;
    if (export_outline_from_json(json, &options, &error)) {
        export_check(&options, grid, &error);
    }
}

static void read_recipe(const json_t *json) {
    Error error;
    SceneryRecipe recipe, again;
    if (scenery_recipe_from_json(json, &recipe, &error)) {
        json_t *written = scenery_recipe_to_json(&recipe);
        bool is_read = scenery_recipe_from_json(written, &again, &error);
        assert(is_read && scenery_recipe_hash(&again) == scenery_recipe_hash(&recipe));
        json_decref(written);
        scenery_recipe_free(&again);
        scenery_recipe_free(&recipe);
    }
}

static void read_worlds(const json_t *json) {
    Error error;
    Recipe recipe;
    if (params_from_json(recipe_params, json, NULL, &recipe, &error)) {
        recipe_check(&recipe, &error);
    }
    grid_from_json(json, &(Grid){0}, &error);
    fold_rule_from_json(json, &(FoldRule){0}, &error);
    json_decref(study_plan_check(json, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    char *text = fuzz_text(data, size);
    read_site(text);
    free(text);

    Grid grid;
    grid_init(&grid, 70, 9, 0.5, 3, &error);
    json_t *json = json_parse(data, size, &error);
    if (json) {
        read_selection(json);
        read_floor(json, &grid);
        read_journeys(json, &grid);
        read_recipe(json);
        read_worlds(json);
    }
    json_decref(json);
    return 0;
}
