// Laying out a forest, a field or a village without a script, and laying one out again.
#include "server/api/inquiry.h"

#include "common/scenery/stock.h"
#include "proto/layout_json.h"
#include "proto/transcript.h"
#include "server/api/editing/entries.h"
#include "server/api/scenery/roads_first.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

bool handle_describe_layouts(Request *request, Error *error) {
    (void)error;
    request_answer(request, 200, json_pack("{s:o}", "layouts", layouts_describe()));
    return true;
}

// Fills in the fields that the request leaves out, from the group's recipe as it now stands.
static bool recall_recipe(Inquiry *inquiry, int64_t id, Error *error) {
    SceneryObject group;
    if (!scenery_find(inquiry->snapshot->terrain, id, &group, error)) {
        return false;
    }
    if (group.id == 0 || !scenery_is_group(&group)) {
        return fail(error, ERROR_NOT_FOUND, "there is no group %" PRId64, id);
    }
    if (json_object_get(inquiry->fields, "model")) {
        return fail(error, ERROR_INVALID,
                    "a group's 'model' cannot be changed; erase it, and lay out another");
    }
    json_t *recipe = json_parse(group.recipe, strlen(group.recipe), error);
    layout_move_recipe(recipe, scenery_metres(group.x), scenery_metres(group.y));
    json_object_update_missing(inquiry->fields, recipe);
    json_decref(recipe);
    return recipe != NULL;
}

// A "forest" of rocks or of cottages goes by its operation's name.
static const char *label_of(const json_t *fields, const Transcript *transcript) {
    const char *model = json_text_at(fields, "model");
    return strcmp(model, "forest") == 0 && !transcript->has_trees ? "" : model;
}

// Leaves the entry in `file`, and its label in `answer`.
static bool lay_out(Inquiry *inquiry, Error *error) {
    int64_t group = inquiry->request->id;
    Transcript transcript = transcript_new();
    Site *site = site_new(inquiry->snapshot->terrain, &transcript.output, inquiry->progress);
    site->cleared = transcript.replaces = group;
    bool is_done = (group == 0 || recall_recipe(inquiry, group, error)) &&
                   layout_add_roads(site, inquiry->subject, error) &&
                   layout_run_json(site, inquiry->fields, error);
    transcript_finish(&transcript);
    if (is_done && (transcript.steps == 0 || transcript.replaces != 0)) {
        is_done = fail(error, ERROR_OUT_OF_BOUNDS,
                       "the %s found no ground that is dry, free and level enough",
                       json_text_at(inquiry->fields, "model"));
    }
    inquiry->answer = json_string(label_of(inquiry->fields, &transcript));
    inquiry->file = transcript.text;
    transcript.text = (Buffer){0};
    transcript_free(&transcript);
    site_free(site);
    return is_done;
}

static bool submit(Inquiry *inquiry, Error *error) {
    const Buffer *text = &inquiry->file;
    int file = memfd_create("knoll-layout", MFD_CLOEXEC);
    if (file >= 0 && write(file, text->bytes, text->size) == (ssize_t)text->size) {
        return entry_submit_file(inquiry->request, file, json_string_value(inquiry->answer),
                                 request_resend_key(inquiry->request), error);
    }
    error_set(error, ERROR_UNAVAILABLE, "the layout cannot be kept: %s", strerror(errno));
    if (file >= 0) {
        close(file);
    }
    return false;
}

static void on_laid_out(Inquiry *inquiry) {
    Error error;
    if (!submit(inquiry, &error)) {
        request_refuse(inquiry->request, &error);
    }
}

static bool start(Request *request, json_t *roads, Error *error) {
    Inquiry inquiry = {.run = lay_out,
                       .then = on_laid_out,
                       .wording_params = no_params,
                       .subject = json_incref(roads)};
    return inquiry_start(request, inquiry, error);
}

bool handle_layout(Request *request, Error *error) {
    (void)error;
    request_roads_first(request, start);
    return true;
}
