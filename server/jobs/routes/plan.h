// Plans on a snapshot, and words the answers. For any thread.
#pragma once

#include "server/jobs/routes/query.h"

enum {
    MAX_PLANNING_SECONDS = 120 // on a server
};

// The figures, and as `path` at most `most_points` of these, evenly chosen and with both ends.
json_t *route_to_json(const Route *route, Points path, int most_points);

// Reads a query and plans it. Free the route whether or not this succeeds.
bool plan_from_json(const json_t *fields, const Locator *locator, const Terrain *terrain,
                    Route *route, Progress *progress, Error *error);

// A saved route with `plan` and `error` added, one of which is null; the plan has no path if
// `most_points` is 0. NULL only if it is cancelled.
json_t *plan_saved_route(const json_t *saved, const Terrain *terrain, int most_points,
                         Progress *progress, Error *error);
