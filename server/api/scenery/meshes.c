// The meshes of scenery recipes, placed or not. They are built on a thread of their own.
#include "server/api/endpoints.h"

#include "common/base/memory.h"
#include "proto/model_json.h"

#include <string.h>

enum {
    MOST_MESHES = 64,
    MOST_MEGABYTES = 32,
};

static const char *const level_names[SCENERY_LEVELS] = {"full", "middle", "coarse"};

typedef struct {
    LaneWork work;
    Request *request;
    SceneryRecipe recipes[MOST_MESHES];
    int count;
    SceneryLevel level;
    Buffer answer;
    Error error; // ERROR_NONE unless it has failed
} Order;

static void order_free(Order *order) {
    for (int i = 0; i < order->count; i++) {
        scenery_recipe_free(&order->recipes[i]);
    }
    free(order);
}

static void build(LaneWork *work) {
    Order *order = (Order *)work;
    Request *request = order->request;
    for (int i = 0; i < order->count && progress_check(&request->progress, &order->error); i++) {
        if (order->answer.size > (size_t)MOST_MEGABYTES << 20) {
            fail(&order->error, ERROR_TOO_LARGE,
                 "these meshes are over %d MB; ask for fewer at once", MOST_MEGABYTES);
            return;
        }
        mesh_cache_append(request->api->mesh_cache, &order->recipes[i], order->level,
                          &order->answer);
    }
}

static void on_built(LaneWork *work) {
    Order *order = (Order *)work;
    if (order->error.code == ERROR_NONE) {
        request_answer_bytes(order->request, order->answer, "application/octet-stream");
    } else {
        buffer_free(&order->answer);
        request_refuse(order->request, &order->error);
    }
    order_free(order);
}

static bool read_level(const json_t *name, SceneryLevel *level, Error *error) {
    const char *text = name ? json_string_value(name) : level_names[SCENERY_FULL];
    for (*level = 0; text && *level < SCENERY_LEVELS; ++*level) {
        if (strcmp(text, level_names[*level]) == 0) {
            return true;
        }
    }
    return fail(error, ERROR_INVALID, "'level' must be full, middle or coarse");
}

static bool check_names(json_t *fields, const char *subject, Error *error) {
    const char *name;
    const json_t *value;
    json_object_foreach(fields, name, value) {
        if (strcmp(name, subject) != 0 && strcmp(name, "level") != 0) {
            return fail(error, ERROR_INVALID, "unknown field '%.60s'; give '%s' and 'level'", name,
                        subject);
        }
    }
    return true;
}

static bool place_order(Request *request, const json_t *recipes, const json_t *level,
                        Error *error) {
    int count = (int)json_array_size(recipes);
    if (count < 1 || count > MOST_MESHES) {
        return fail(error, ERROR_INVALID, "'recipes' must be a list of 1 to %d", MOST_MESHES);
    }
    Order *order = memory_new(1, sizeof *order);
    order->work = (LaneWork){.run = build, .done = on_built};
    order->request = request;
    bool is_read = read_level(level, &order->level, error);
    while (is_read && order->count < count) {
        is_read = scenery_recipe_from_json(json_array_get(recipes, order->count),
                                           &order->recipes[order->count], error);
        order->count += is_read;
    }
    if (is_read) {
        request_add_to_lane(request, &request->api->meshes, &order->work);
    } else {
        order_free(order);
    }
    return is_read;
}

bool handle_meshes(Request *request, Error *error) {
    return check_names(request->input, "recipes", error) &&
           place_order(request, json_object_get(request->input, "recipes"),
                       json_object_get(request->input, "level"), error);
}

bool handle_mesh(Request *request, Error *error) {
    const char *text = json_text_at(request->query, "recipe");
    if (!check_names(request->query, "recipe", error)) {
        return false;
    }
    if (!*text) {
        return fail(error, ERROR_INVALID, "give a 'recipe', such as {\"model\":\"tree\"}");
    }
    json_t *recipe = json_parse(text, strlen(text), error);
    if (!recipe) {
        return false;
    }
    // With no version it means the newest, which an upgrade may change.
    request->is_lasting = json_integer_at(recipe, "version") != SCENERY_NEWEST;
    json_t *recipes = json_pack("[o]", recipe);
    bool is_placed = place_order(request, recipes, json_object_get(request->query, "level"), error);
    json_decref(recipes);
    return is_placed;
}
