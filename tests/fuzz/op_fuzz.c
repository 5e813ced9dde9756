// Any bytes as an operation. One that is accepted must be written out in a form that reads back
// the same, must keep its footprint inside the world, and must not upset its kernel.
#include "common/scenery/object.h"
#include "proto/op_json.h"
#include "tests/fuzz/support/fuzz.h"

static void check_round_trip(const Op *op, const Grid *grid) {
    json_t *written = op_to_json(op);
    Op again;
    bool is_read = op_from_json(written, op->type->version, grid, &again, &(Error){0});
    assert(is_read);
    json_t *rewritten = op_to_json(&again);
    assert(json_equal(written, rewritten));
    json_decref(rewritten);
    json_decref(written);
    op_free(&again);
}

static void check_footprint(const Op *op, const Grid *grid) {
    Rect written = tiles_covering(op_footprint(op, grid).writes.samples);
    assert(rect_area(rect_intersection(written, tiles_covering(grid_area(grid)))) ==
           rect_area(written));
}

static bool check_and_apply(const Op *op, int64_t entry, Terrain **terrain) {
    check_round_trip(op, terrain_grid(*terrain));
    if (op->type->number) {
        op->type->number(op->args, entry * SCENERY_IDS_PER_ENTRY);
    }
    check_footprint(op, terrain_grid(*terrain));
    Progress progress = {0};
    progress_limit(&progress, FUZZ_WORK_SECONDS);
    // There is no library here for an op to fetch from.
    return !op->type->fetch && op_apply(op, terrain, &progress, &(Error){0});
}

static bool apply(const void *text, size_t size, int64_t entry, Terrain **terrain) {
    Error error;
    Op op = {0};
    json_t *json = json_parse(text, size, &error);
    bool is_applied = json && op_from_json(json, OP_NEWEST, terrain_grid(*terrain), &op, &error) &&
                      check_and_apply(&op, entry, terrain);
    op_free(&op);
    json_decref(json);
    return is_applied;
}

static Terrain *planted_landscape(void) {
    static const char plant[] =
        "{\"op\": \"plant\", \"recipe\": {\"model\": \"forest\"}, \"recipes\": [{\"model\": "
        "\"tree\"}], \"objects\": [[120, 130], [140, 120, 30, 1.2]]}";
    Terrain *terrain = fuzz_landscape();
    bool is_planted = apply(plant, sizeof plant - 1, 1, &terrain);
    assert(is_planted);
    return terrain;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Terrain *start;
    start = start ? start : planted_landscape();
    Terrain *terrain = terrain_copy(start);
    if (apply(data, size, 2, &terrain)) {
        assert(fuzz_is_within_bounds(terrain));
    }
    terrain_free(terrain);
    return 0;
}
