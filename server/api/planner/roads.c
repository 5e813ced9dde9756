// Designs a road and says what it would move, on a snapshot. Building it is an ordinary edit.
#include "server/api/inquiry.h"

#include "common/ops/road/road.h"
#include "common/road/design.h"
#include "common/road/earthworks.h"
#include "common/road/line.h"
#include "common/road/profile.h"
#include "proto/op_json.h"
#include "proto/params_json.h"

// Samples never follow a path exactly, so a little more slope than its own is not worth a word.
static json_t *notes_on(const Road *road, const Earthworks *works) {
    json_t *notes = json_array();
    if (works->steepest_slope > 1.25 * profile_steepest_slope(&road->path) + 0.02) {
        json_array_append_new(
            notes,
            json_sprintf("as built, the ground reaches a grade of %.0f%% near %.6g,%.6g m: "
                         "its bends are too tight, or the cells too coarse, for this width",
                         100 * works->steepest_slope, works->steepest_at.x, works->steepest_at.y));
    }
    return notes;
}

static json_t *design_to_json(const Op *op, const Earthworks *works, int64_t revision) {
    const Road *road = op->args;
    json_t *json = json_pack("{s:o, s:I}", "op", op_to_json(op), "revision", (json_int_t)revision);
    json_object_set_new(json, "length", json_from_double(line_length(&road->path)));
    json_object_set_new(json, "max_grade",
                        json_from_double(100 * profile_steepest_slope(&road->path)));
    json_object_set_new(json, "built_grade", json_from_double(100 * works->steepest_slope));
    json_object_set_new(json, "cut", json_from_double(works->cut));
    json_object_set_new(json, "fill", json_from_double(works->fill));
    json_object_set_new(json, "deepest_cut", json_from_double(works->deepest_cut));
    json_object_set_new(json, "highest_fill", json_from_double(works->highest_fill));
    json_object_set_new(json, "notes", notes_on(road, works));
    return json;
}

static bool enter_points(const Locator *locator, Points points, Error *error) {
    bool have_entered = true;
    for (int i = 0; have_entered && i < points.count; i++) {
        have_entered = locator_enter(locator, "a point", &points.items[i], error);
    }
    return have_entered;
}

static bool answer_brief(Inquiry *inquiry, const RoadBrief *brief, Error *error) {
    const Snapshot *snapshot = inquiry->snapshot;
    Op op;
    if (!road_design(snapshot->terrain, brief, &op, error)) {
        return false;
    }
    Earthworks works;
    if (earthworks_of(&op, snapshot->terrain, &works, inquiry->progress, error)) {
        inquiry->answer = design_to_json(&op, &works, snapshot->revision);
    }
    op_free(&op);
    return inquiry->answer != NULL;
}

static bool design(Inquiry *inquiry, Error *error) {
    RoadBrief brief;
    if (!params_from_json(road_brief_params, inquiry->fields, NULL, &brief, error)) {
        return false;
    }
    bool is_answered = enter_points(&inquiry->locator, brief.through, error) &&
                       enter_points(&inquiry->locator, brief.along, error) &&
                       answer_brief(inquiry, &brief, error);
    params_free(road_brief_params, &brief);
    return is_answered;
}

bool handle_design_road(Request *request, Error *error) {
    return inquiry_start(request, (Inquiry){.run = design, .wording_params = lonlat_params}, error);
}
