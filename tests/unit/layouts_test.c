// Forests, fields, villages and ranges, judged by the scenery that they leave in a terrain.
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/ops/parts/segment.h"
#include "common/scenery/recipe_text.h"
#include "common/scenery/stock.h"
#include "proto/layout_json.h"
#include "proto/op_json.h"
#include "proto/transcript.h"
#include "tests/unit/support/landscape.h"
#include "tests/unit/support/ops.h"
#include "tests/unit/support/wire.h"

#include "tests/unit/support/expect.h"

#define CELL 4.0

enum {
    SIDE = 97
};

typedef struct {
    Terrain *terrain;
    json_t *roads;
    int64_t entries;
} Plot;

static void apply_json(Plot *plot, json_t *json) {
    Op op;
    Error error = {0};
    op_from_json(json, OP_NEWEST, terrain_grid(plot->terrain), &op, &error);
    assert_string_equal(error.message, "");
    if (op.type->number) {
        op.type->number(op.args, ++plot->entries * SCENERY_IDS_PER_ENTRY);
    }
    if (op.type == &op_road) {
        json_array_append(plot->roads, json);
    }
    apply_and_free(&plot->terrain, op);
}

static void lay_out(Plot *plot, const json_t *recipe) {
    Transcript transcript = transcript_new();
    Site *site = site_new(plot->terrain, &transcript.output, NULL);
    Error error = {0};
    assert_true(layout_add_roads(site, plot->roads, &error));
    layout_run_json(site, recipe, &error);
    assert_string_equal(error.message, "");
    site_free(site);
    transcript_finish(&transcript);
    json_t *entry =
        transcript.steps ? json_parse(transcript.text.bytes, transcript.text.size, &error) : NULL;
    for (int i = 0; i < transcript.steps; i++) {
        apply_json(plot, json_array_get(json_object_get(entry, "ops"), i));
    }
    json_decref(entry);
    transcript_free(&transcript);
}

// An operation, or a layout on a site of its own, as a later entry would be.
static void edit(Plot *plot, const char *format, ...) PRINTF_LIKE(2, 3);
static void edit(Plot *plot, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    json_t *json = json_literal(text);
    free(text);
    if (json_object_get(json, "op")) {
        apply_json(plot, json);
    } else {
        lay_out(plot, json);
    }
    json_decref(json);
}

static Plot plot_new(int side, int voids, uint64_t seed) {
    Landscape land = landscape_flat(side, side, CELL, CELL);
    for (int i = 0; i < voids; i++) {
        int x = landscape_pick(&seed, 0, side - 6);
        int y = landscape_pick(&seed, 0, side - 6);
        landscape_fill(&land, (Rect){x, y, x + 1 + i, y + 1 + i}, NAN);
    }
    Plot plot = {.terrain = landscape_terrain(&land), .roads = json_array()};
    landscape_free(&land);
    return plot;
}

static void plot_free(Plot *plot) {
    terrain_free(plot->terrain);
    json_decref(plot->roads);
}

typedef struct {
    double x, y, turn; // radians
    SceneryExtent extent;
    const char *model;
} Thing;

typedef struct {
    Thing *items;
    int count;
} Things;

static bool add_thing(void *context, const SceneryObject *object, Error *error) {
    Things *things = context;
    SceneryRecipe recipe;
    if (!scenery_is_group(object) && scenery_recipe_from_text(object->recipe, &recipe, error)) {
        Thing thing = {scenery_metres(object->x), scenery_metres(object->y),
                       scenery_degrees(object) * M_PI / 180, scenery_extent(&recipe),
                       recipe.model->name};
        thing.extent.radius *= scenery_factor(object);
        things->items = memory_grow(things->items, things->count, sizeof thing);
        things->items[things->count++] = thing;
        scenery_recipe_free(&recipe);
    }
    return true;
}

static Things things_of(const Plot *plot) {
    Things things = {0};
    assert_true(scenery_each(plot->terrain, add_thing, &things, &(Error){0}));
    return things;
}

static bool is_a(const Thing *thing, const char *model) {
    return strcmp(thing->model, model) == 0;
}

static int count_of(Things things, const char *model) {
    int count = 0;
    for (int i = 0; i < things.count; i++) {
        count += is_a(&things.items[i], model);
    }
    return count;
}

static double distance_to_verge(const Plot *plot, double x, double y) {
    double least = INFINITY;
    for (size_t i = 0; i < json_array_size(plot->roads); i++) {
        const json_t *road = json_array_get(plot->roads, i);
        const json_t *path = json_object_get(road, "path");
        Point from = {0};
        for (size_t j = 0; j < json_array_size(path); j++) {
            const json_t *point = json_array_get(path, j);
            Point to = {json_number_value(json_array_get(point, 0)),
                        json_number_value(json_array_get(point, 1)), 0};
            Segment piece = segment_between(j > 0 ? from : to, to);
            least = fmin(least, segment_nearest(&piece, x, y).distance -
                                    json_number_at(road, "width") / 2);
            from = to;
        }
    }
    return least;
}

static double distance_to_walls(const Thing *building, double x, double y) {
    double east = x - building->x;
    double south = y - building->y;
    double along = east * cos(building->turn) + south * sin(building->turn);
    double across = south * cos(building->turn) - east * sin(building->turn);
    return hypot(fmax(fabs(along) - building->extent.half_width, 0),
                 fmax(fabs(across) - building->extent.half_depth, 0));
}

static void assert_apart(const Thing *a, const Thing *b) {
    double distance = hypot(a->x - b->x, a->y - b->y);
    if (distance > a->extent.radius + b->extent.radius) {
        return;
    }
    if (is_a(a, "tree") && is_a(b, "tree")) {
        assert_true(distance >= 0.549 * (a->extent.radius + b->extent.radius));
    } else if (is_a(a, "building")) {
        bool is_square = is_a(b, "building") || is_a(b, "crop");
        double reach =
            is_square ? fmin(b->extent.half_width, b->extent.half_depth) : b->extent.radius;
        assert_true(distance_to_walls(a, b->x, b->y) >= reach - 1e-6);
    } else {
        assert_true(distance > 0.25 * fmin(a->extent.radius, b->extent.radius));
    }
}

// In the cell that it stands in. A void makes these NaN, which fails.
static void assert_on_firm_ground(const Plot *plot, const Thing *thing, double water) {
    int column = int_min((int)(thing->x / CELL), SIDE - 2);
    int row = int_min((int)(thing->y / CELL), SIDE - 2);
    double u = thing->x / CELL - column;
    double v = thing->y / CELL - row;
    double corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = height_at(plot->terrain, column + i % 2, row + i / 2);
    }
    double twist = corners[0] - corners[1] - corners[2] + corners[3];
    double east = corners[1] - corners[0];
    double south = corners[2] - corners[0];
    assert_true(corners[0] + east * u + south * v + twist * u * v > water);
    double degrees = atan(hypot(east + twist * v, south + twist * u) / CELL) * 180 / M_PI;
    assert_true(degrees <= (is_a(thing, "building") || is_a(thing, "crop") ? 15.01 : 35.01));
}

TEST(layouts_keep_off_water_voids_roads_steep_ground_and_each_other) {
    for (int seed = 1; seed <= 5; seed++) {
        Plot plot = plot_new(SIDE, 6, seed);
        edit(&plot,
             "{'op': 'generate', 'seed': %d, 'wavelength': 300, 'octaves': 2, 'min': 0, 'max': 14}",
             seed);
        edit(&plot, "{'op': 'water', 'level': 3}");
        edit(&plot, "{'op': 'mountain', 'at': [320, 60], 'height': 80, 'radius': 90, 'seed': %d}",
             seed);
        edit(&plot,
             "{'op': 'road', 'path': [[-50, %d, 7], [500, 330, 7]], 'width': 9, 'shoulder': 20}",
             50 * seed);
        edit(&plot,
             "{'op': 'place', 'recipes': [{'model': 'building'}], 'objects': [[60, 60, 30]]}");
        edit(&plot, "{'model': 'forest', 'density': 0.01, 'seed': %d}", seed);
        edit(&plot, "{'model': 'village', 'at': [190, 220], 'houses': 16, 'seed': %d}", seed);
        edit(&plot, "{'model': 'field', 'polygon': [[20, 20], [150, 50], [120, 140], [10, 110]]}");
        edit(&plot, "{'model': 'forest', 'line': [[0, 0], [384, 384]], 'species': 'poplar'}");
        edit(&plot, "{'model': 'forest', 'species': 'oak, spruce', 'seed': %d}", seed);
        Things things = things_of(&plot);
        assert_in_range(count_of(things, "tree"), 300, 3000);
        assert_in_range(count_of(things, "building"), 9, 16 + 2);
        for (const Thing *thing = things.items; thing < things.items + things.count; thing++) {
            if (thing->x != 60 || thing->y != 60) {
                assert_on_firm_ground(&plot, thing, 3);
                assert_true(distance_to_verge(&plot, thing->x, thing->y) >
                            0.29 * thing->extent.radius);
            }
            for (const Thing *other = things.items; other < things.items + things.count; other++) {
                if (other != thing && fabs(other->x - thing->x) < 40) {
                    assert_apart(thing, other);
                }
            }
        }
        free(things.items);
        plot_free(&plot);
    }
}

TEST(a_forest_fills_its_area_and_no_more) {
    static const struct {
        const char *area;
        double x0, y0, x1, y1, size;
    } cases[] = {
        {"'at': [200, 150], 'radius': 100", 100, 50, 300, 250, M_PI * 1e4},
        {"'box': [300, 200, -100, 50]", 0, 50, 300, 200, 45000},
        {"'polygon': [[0, 0], [300, 0], [300, 50], [50, 50], [50, 300], [0, 300]]", 0, 0, 300, 300,
         27500},
        {"'line': [[50, 100], [350, 100]], 'width': 60", 20, 70, 380, 130, 20800},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Plot plot = plot_new(SIDE, 0, 0);
        edit(&plot, "{'model': 'forest', %s, 'spacing': 5, 'species': 'stump'}", cases[i].area);
        Things things = things_of(&plot);
        assert_near(things.count * 25 / cases[i].size, 1, 0.14);
        for (const Thing *thing = things.items; thing < things.items + things.count; thing++) {
            assert_true(thing->x >= cases[i].x0 && thing->x <= cases[i].x1);
            assert_true(thing->y >= cases[i].y0 && thing->y <= cases[i].y1);
        }
        free(things.items);
        plot_free(&plot);
    }
}

static double objects_of(const char *fields) {
    Plot plot = plot_new(SIDE, 0, 0);
    edit(&plot, "{%s}", fields);
    double count = (double)scenery_count(plot.terrain);
    plot_free(&plot);
    return count;
}

TEST(clearings_and_density_thin_a_forest) {
#define WOOD "'model': 'forest', 'undergrowth': 0, 'clearing_size': 50, "
    double closed = objects_of(WOOD "'clearings': 0");
    assert_near(objects_of(WOOD "'clearings': 0.5") / closed, 0.5, 0.12);
    assert_near(objects_of(WOOD "'clearings': 1"), 0, 0);
    assert_near(objects_of(WOOD "'clearings': 0, 'density': 0.2") / closed, 0.2, 0.1);
}

TEST(every_crop_covers_its_field) {
    static const char *const crops[] = {"wheat",   "maize", "sunflower",
                                        "cabbage", "vine",  "lavender"};
    for (int i = 0; i < COUNT_OF(crops); i++) {
        char *fields = text_format(
            "'model': 'field', 'box': [0, 0, 50, 50], 'hedge': 0, 'crop': '%s'", crops[i]);
        assert_near(objects_of(fields), 11 * 11, 0);
        free(fields);
    }
}

TEST(a_village_has_its_houses_on_level_plots_with_their_doors_to_a_lane) {
    for (int seed = 1; seed <= 6; seed++) {
        Plot plot = plot_new(SIDE, 0, 0);
        edit(&plot,
             "{'op': 'ramp', 'from': [0, 0, 0], 'to': [384, 0, 38], 'inner': 999, 'outer': 999}");
        edit(&plot,
             "{'model': 'village', 'at': [192, 192], 'houses': 25, 'gardens': 0, 'seed': %d}",
             seed);
        Things things = things_of(&plot);
        assert_int_equal(count_of(things, "building"), 25 + 1);
        double tilt = 0;
        for (const Thing *house = things.items; house < things.items + things.count; house++) {
            double depth = house->extent.half_depth;
            double door = distance_to_verge(&plot, house->x - depth * sin(house->turn),
                                            house->y + depth * cos(house->turn));
            assert_true(door > 0 && door < 8);
            int column = (int)(house->x / CELL);
            int row = (int)(house->y / CELL);
            tilt += fabs(height_at(plot.terrain, column + 1, row) -
                         height_at(plot.terrain, column, row));
        }
        assert_true(tilt / things.count < 0.1); // the hillside rises 0.4 m a cell
        free(things.items);
        plot_free(&plot);
    }
}

TEST(a_range_is_about_as_high_as_was_asked_and_spares_a_road) {
    for (int seed = 1; seed <= 4; seed++) {
        Plot plot = plot_new(SIDE, 0, 0);
        edit(&plot, "{'op': 'road', 'path': [[300, 0, 0], [300, 384, 0]], 'width': 4}");
        edit(&plot, "{'model': 'range', 'line': [[0, 150], [384, 200]], 'height': 40, 'seed': %d}",
             seed);
        assert_near(terrain_height_stats(plot.terrain).max, 40, 10);
        for (int row = 0; row < SIDE; row++) {
            assert_near(height_at(plot.terrain, 75, row), 0, 0);
        }
        plot_free(&plot);
    }
}

TEST(a_landscape_goes_by_its_seed_and_suits_any_world) {
    uint64_t hashes[3];
    for (int i = 0; i < COUNT_OF(hashes); i++) {
        Plot plot = plot_new(161, 2, 1);
        edit(&plot, "{'model': 'landscape', 'fields': 2, 'seed': %d}", i / 2);
        Things things = things_of(&plot);
        assert_true(count_of(things, "building") > 20 && count_of(things, "tree") > 200);
        assert_true(terrain_height_stats(plot.terrain).max > 50);
        hashes[i] = terrain_hash(plot.terrain);
        free(things.items);
        plot_free(&plot);
    }
    assert_true(hashes[0] == hashes[1] && hashes[1] != hashes[2]);

    Plot speck = plot_new(2, 0, 0);
    edit(&speck, "{'model': 'landscape'}");
    edit(&speck, "{'model': 'landscape', 'at': [-900, 0], 'radius': 9}");
    edit(&speck, "{'model': 'village', 'at': [2, 2]}");
    plot_free(&speck);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layouts_keep_off_water_voids_roads_steep_ground_and_each_other),
        cmocka_unit_test(a_forest_fills_its_area_and_no_more),
        cmocka_unit_test(clearings_and_density_thin_a_forest),
        cmocka_unit_test(every_crop_covers_its_field),
        cmocka_unit_test(a_village_has_its_houses_on_level_plots_with_their_doors_to_a_lane),
        cmocka_unit_test(a_range_is_about_as_high_as_was_asked_and_spares_a_road),
        cmocka_unit_test(a_landscape_goes_by_its_seed_and_suits_any_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
