#include "proto/transcript.h"

#include "common/base/memory.h"
#include "common/base/print.h"
#include "common/scenery/recipe_text.h"
#include "proto/layout_json.h"
#include "proto/op_json.h"

#include <inttypes.h>

enum {
    SINGLES_PER_STEP = 50000
};

static bool check_room(const Transcript *transcript, int steps, int objects, Error *error) {
    size_t size =
        transcript->text.size + transcript->single_recipes.size + transcript->single_places.size;
    if (transcript->steps + (transcript->singles > 0) + steps > TRANSCRIPT_MAX_STEPS) {
        return fail(error, ERROR_TOO_LARGE,
                    "that is over %d operations in one entry; give a brush many dabs at once",
                    TRANSCRIPT_MAX_STEPS);
    }
    if (transcript->objects + objects > TRANSCRIPT_MAX_OBJECTS) {
        return fail(error, ERROR_TOO_LARGE, "that is over %d objects in one entry",
                    TRANSCRIPT_MAX_OBJECTS);
    }
    return size <= (size_t)TRANSCRIPT_MAX_MEGABYTES << 20 ||
           fail(error, ERROR_TOO_LARGE, "that is over %d MB of edits in one entry",
                TRANSCRIPT_MAX_MEGABYTES);
}

static void open_step(Transcript *transcript) {
    buffer_print(&transcript->text, "%s\n", transcript->steps++ > 0 ? "," : "{\"ops\":[");
}

static void put_recipe(Buffer *text, const SceneryRecipe *recipe, bool is_first) {
    char *own = scenery_recipe_to_text(recipe);
    buffer_print(text, "%s%s", is_first ? "" : ",", own);
    free(own);
}

// As whole thousandths, which is as fine as a world keeps, and quicker to print than a fraction.
static void put_member(Buffer *text, Member member, bool is_first) {
    buffer_print(text, "%s[%" PRId64 "e-3,%" PRId64 "e-3,%" PRId64 "e-3,%" PRId64 "e-3,%d]",
                 is_first ? "" : ",", (int64_t)round_even(member.x * 1000),
                 (int64_t)round_even(member.y * 1000), (int64_t)round_even(member.turn * 1000),
                 (int64_t)round_even(member.scale * 1000), member.variant);
}

static void write_singles(Transcript *transcript) {
    if (transcript->singles == 0) {
        return;
    }
    Buffer *text = &transcript->text;
    open_step(transcript);
    buffer_print(text, "{\"op\":\"place\",\"recipes\":[");
    buffer_append(text, transcript->single_recipes.bytes, transcript->single_recipes.size);
    buffer_print(text, "],\"objects\":[");
    buffer_append(text, transcript->single_places.bytes, transcript->single_places.size);
    buffer_print(text, "]}");
    transcript->single_recipes.size = transcript->single_places.size = 0;
    transcript->singles = 0;
}

bool transcript_add_single(Transcript *transcript, const SceneryRecipe *recipe, Member member,
                           Error *error) {
    if (transcript->singles == SINGLES_PER_STEP) {
        write_singles(transcript);
    }
    if (!check_room(transcript, transcript->singles == 0, 1, error)) {
        return false;
    }
    member.variant = transcript->singles++;
    put_recipe(&transcript->single_recipes, recipe, member.variant == 0);
    put_member(&transcript->single_places, member, member.variant == 0);
    transcript->objects++;
    return true;
}

static bool write_op(SiteOutput *output, const Op *op, const Grid *grid, Error *error) {
    Transcript *transcript = (Transcript *)output;
    if (!check_room(transcript, 1, 0, error)) {
        return false;
    }
    // Objects stand on whatever the ground becomes, so only an op on scenery must come after them.
    if (op_footprint(op, grid).writes.aisles != 0) {
        write_singles(transcript);
    }
    open_step(transcript);
    json_t *json = op_to_json(op);
    json_append_to(&transcript->text, json);
    json_decref(json);
    return true;
}

static bool write_group(SiteOutput *output, const Group *group, Error *error) {
    Transcript *transcript = (Transcript *)output;
    if (!check_room(transcript, 1, group->count, error)) {
        return false;
    }
    Buffer *text = &transcript->text;
    open_step(transcript);
    if (transcript->replaces != 0) {
        buffer_print(text, "{\"op\":\"replant\",\"group\":%" PRId64, transcript->replaces);
        transcript->replaces = 0;
    } else {
        buffer_print(text, "{\"op\":\"plant\"");
    }
    buffer_print(text, ",\"recipe\":");
    json_t *recipe = layout_recipe_of(group);
    json_append_to(text, recipe);
    json_decref(recipe);
    buffer_print(text, ",\"recipes\":[");
    for (int i = 0; i < group->variant_count; i++) {
        put_recipe(text, &group->variants[i].recipe, i == 0);
        transcript->has_trees |= group->variants[i].stature == STATURE_TREE;
    }
    buffer_print(text, "],\"objects\":[");
    for (int i = 0; i < group->count; i++) {
        put_member(text, group->members[i], i == 0);
    }
    buffer_print(text, "]}");
    transcript->objects += group->count;
    return true;
}

Transcript transcript_new(void) {
    return (Transcript){.output = {.op = write_op, .group = write_group}};
}

void transcript_free(Transcript *transcript) {
    buffer_free(&transcript->text);
    buffer_free(&transcript->single_recipes);
    buffer_free(&transcript->single_places);
}

void transcript_finish(Transcript *transcript) {
    write_singles(transcript);
    if (transcript->steps > 0) {
        buffer_print(&transcript->text, "]}");
    }
}
