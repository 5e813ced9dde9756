// Pins the result of every version of every operation. `make test` also builds this with gcc and
// clang, unoptimised and optimised. A hash here changes only if old worlds would replay wrongly.
#include "common/base/memory.h"
#include "common/base/parallel.h"
#include "common/base/text.h"
#include "common/terrain/material.h"
#include "common/terrain/samples.h"
#include "proto/op_json.h"

#include <inttypes.h>

#include "tests/unit/support/wire.h"

#define DABS "'at': [[120.5, 130.25], [150, 118.5, 0.6], [3, 290]], 'outer': 71.5"
// Over so many samples that threads share it.
#define WIDE_DAB "'at': [[1170.5, 890.25]], 'outer': 1200"
#define PATH "'from': [101.5, 140.25, 48], 'to': [190, 95.5, 57.5], 'radius': 37.5"
#define ROAD "'op': 'road', 'path': [[-9, 30, 25], [210.5, 170, 60], [40, 215, 71.5]], 'width': 13"
#define STAMP "'op': 'stamp', " DABS ", 'image': '0123456789abcdef0123456789abcdef', 'amount': 21.5"
#define FOOT "'at': [[120.5, 130.25], [150, 118.5, 0.6]], 'heading': 33, 'force': 910, 'scale': 510"
#define INLAY "'op': 'inlay', 'heights': '0123456789abcdef0123456789abcdef', 'size': [97, 70]"
#define TREES                                                                                      \
    "'recipes': [{'model': 'tree', 'height': [9.1, 12]}, {'model': 'tree', 'species': 'pine', "    \
    "'height': 20, 'seed': 4}], 'objects': [[1.2345, 7], [140, 120, -33.33, 1.2, 1], [80, 9.5]]"
#define GROUP "'groups': [1]"

static const struct {
    int version;
    uint64_t hash;
    const char *op;
} script[] = {
    {1, 0x51926150f2c2d1d5, "{'op': 'raise', " DABS ", 'inner': 9, 'amount': 3.3}"},
    {1, 0xf58660705ec76939, "{'op': 'level', " DABS ", 'height': 41.3, 'strength': 0.7}"},
    {1, 0x592ca7317ec49435, "{'op': 'smooth', " DABS "}"},
    {1, 0x06bc04e0218024b6, "{'op': 'sharpen', " DABS ", 'strength': 0.6}"},
    {1, 0xf629f0f9a0a1781b,
     "{'op': 'noise', " DABS ", 'amount': 4.1, 'wavelength': 23, 'seed': 5}"},
    {1, 0xb95ac24757707328, "{'op': 'terrace', " DABS ", 'spacing': 6.5}"},
    {1, 0xa1f33638b9513959, "{'op': 'smooth', " WIDE_DAB "}"},
    {1, 0xe8b0ba1e1a9bbf80, "{'op': 'noise', " WIDE_DAB ", 'amount': 4.1}"},
    {1, 0x4e9424c7745f7774,
     "{'op': 'ramp', 'from': [20, 30, 5], 'to': [210, 170, 80], 'outer': 25}"},
    {1, 0xbc0cbfb240ec9bc7, "{" ROAD ", 'shoulder': 22.5, 'material': 'gravel'}"},
    {1, 0x6c907b05c1687e25, "{" ROAD ", 'shoulder': 9, 'depth': 3.5, 'cut_only': true}"},
    {1, 0x59c78c00d3d668d1,
     "{'op': 'mountain', 'at': [120, 90], 'height': 55, 'radius': 80, 'stretch': 1.3, "
     "'heading': 40}"},
    {1, 0x9e41ad6203f16d25, "{" STAMP ", 'angle': 33}"},
    {1, 0xcba96132dc706e9c, "{" STAMP ", 'mode': 'max', 'height': 45}"},
    {1, 0x77804d33d154e777, "{" INLAY "}"},
    {1, 0x9737bdb6c4f22832, "{" INLAY ", 'column': 21, 'row': 9, 'feather': 37.5, 'offset': -3.3}"},
    {1, 0x3b57d960f5506b59, "{'op': 'paint', " DABS ", 'material': 'rock'}"},
    {1, 0x402c1a0824232351,
     "{'op': 'paint', " DABS ", 'material': 'mud', 'max_slope': 40, 'min_height': 45}"},
    {1, 0x3cb7ca7e2e9621c2, "{'op': 'pull', " PATH "}"},
    {1, 0x4620e3a0bb3f4b6b, "{'op': 'push', " PATH "}"},
    {1, 0x93c1e77b2580c32b,
     "{'op': 'push', 'from': [90, 90, 99], 'to': [90, 90, 40], 'radius': 30}"},
    {1, 0x9e76d9b4ec67301b, "{'op': 'carry', " PATH "}"},
    {1, 0xca4ca12795550917, "{'op': 'settle', 'angle': 12, 'steps': 3}"},
    {1, 0x8dd538a424154392, "{'op': 'settle', " DABS ", 'angle': 20}"},
    {1, 0x5a2f5856a0669abf, "{'op': 'erode', 'seed': 3, 'strength': 0.14}"},
    {1, 0xdcbc1ef617124f07, "{'op': 'erode', " DABS ", 'scale': 9}"},
    {1, 0x94c6a0e1105ae1e7, "{'op': 'generate', 'seed': 2, 'water': 35, 'levelled': true}"},
    {1, 0x15c1445d62d1dfbd,
     "{'op': 'generate', 'ridged': 0.6, 'island': 0.8, 'canyons': 0.5, 'dunes': 0.3}"},
    {1, 0x1af9a640f7b496d2, "{'op': 'generate', 'lacunarity': 2.3, 'plains': 0.4, 'terraces': 5}"},
    {1, 0xda5519cdfbe3969f, "{'op': 'water', 'level': 12.3}"},
    {1, 0x4e8f3ab622582c2f, "{'op': 'bounds', 'min': -12.3, 'max': 456.7}"},
    {1, 0xfad6f1a6d355a711, "{'op': 'place', " TREES ", 'group': 1, 'first': 10000300}"},
    {1, 0x08dcc20b304a4286,
     "{'op': 'plant', " TREES ", 'recipe': {'model': 'forest', 'gap': 0.1}, 'first': 9}"},
    {1, 0x4c7d252f7ccbc418,
     "{'op': 'replant', " TREES ", 'group': 1, 'recipe': {'model': 'field'}, 'first': 9}"},
    {1, 0xb377feb5c3f67461, "{'op': 'erase', 'ids': [2], " DABS "}"},
    {1, 0xa13b93b5edde32ae,
     "{'op': 'move', " GROUP ", 'by': [3.3, -0.7], 'turn': 12.34, 'scale': 1.1}"},
    {1, 0x1b6eedc7b7088a9e,
     "{'op': 'regrow', " GROUP ", 'set': {'season': 'autumn'}, 'taller': 1.1, 'fuller': 1.3}"},
    {1, 0x1175b5189edd0797, "{'op': 'restore', 'checkpoint': 1}"},
    // These, which stay last, run on ground that has been painted and walked on.
    {1, 0xbea8fbfddea1f480, "{'op': 'footstep', " FOOT "}"},
    {1, 0xa144beca238006f4,
     "{'op': 'footstep', " FOOT ", 'velocity': [0.7, -1.1], 'side': 'left'}"},
    {1, 0x9908eec3dd03c2e8,
     "{'op': 'wipe', 'centre': [130, 120], 'size': [90, 70], 'heading': 21.5}"},
    {1, 0x8ac2717058b0085d, "{'op': 'refill', 'share': 0.37}"},
    {1, 0xc72ff03472dd82fd, "{'op': 'smooth', " DABS ", 'strength': 0.8}"},
};

enum {
    TRODDEN_LINES = 5
};

static bool lend_image(Library *library, const char *hash, Buffer *bytes, Error *error) {
    (void)library;
    (void)hash;
    (void)error;
    static const uint16_t image[] = {3, 2, 0, 65535, 9000, 41000, 123, 30000};
    buffer_append(bytes, image, sizeof image);
    return true;
}

static bool lend_patch(Library *library, const char *hash, const int size[2], int32_t *samples,
                       Error *error) {
    (void)library;
    (void)hash;
    (void)error;
    for (int i = 0; i < size[0] * size[1]; i++) {
        samples[i] = mix64(i) % 1009 == 0 ? SAMPLE_VOID : (int32_t)(mix64(i) >> 46);
    }
    return true;
}

// Ridges from 0 to about 100 m with rubble, voids and water, in integers alone.
static Terrain *ground_of(int width, int height, double cell_x, double cell_y) {
    Grid grid;
    assert_true(grid_init(&grid, width, height, cell_x, cell_y, &(Error){0}));
    int metre = 1 << grid.step_bits;
    int32_t *samples = memory_new(width * height, sizeof *samples);
    for (int i = 0; i < width * height; i++) {
        int x = i % width;
        int y = i / width;
        int ridges = abs((3 * x + y) % 120 - 60) + abs((x + 4 * y) % 170 - 85) / 2;
        bool is_void = mix64(i) % 997 == 0 || (x / 12 == 4 && y / 12 == 3);
        samples[i] = is_void ? SAMPLE_VOID : ridges * metre + (int)(mix64(i) >> 32 & (metre - 1));
    }
    Terrain *terrain = terrain_new(&grid);
    assert_true(terrain_write(terrain, LAYER_HEIGHT, grid_area(&grid), samples, &(Error){0}));
    terrain_set_setting(terrain, SETTING_WATER, 20 * metre);
    free(samples);
    return terrain;
}

typedef struct {
    Library library;
    const Terrain *ground;
} Shelf;

static Terrain *lend_checkpoint(Library *library, int64_t id, Error *error) {
    (void)error;
    Terrain *saved = terrain_new(terrain_grid(((Shelf *)library)->ground));
    terrain_fill(saved, LAYER_HEIGHT, (int32_t)id);
    return saved;
}

static uint64_t hash_with_bounds(const Terrain *terrain) {
    uint64_t hash = mix64(terrain_hash(terrain) + terrain_setting(terrain, SETTING_FLOOR));
    return mix64(hash + terrain_setting(terrain, SETTING_CEILING));
}

// Every material in bands, packed here and there, and with prints to wipe.
static void tread_all_over(Terrain *terrain) {
    Rect area = grid_area(terrain_grid(terrain));
    int32_t *samples = memory_new(rect_area(area), sizeof *samples);
    for (Layer layer = LAYER_PAINT_A; layer <= LAYER_TRODDEN; layer++) {
        for (int i = 0; i < rect_area(area); i++) {
            Material material = i % area.x1 / 6 % MATERIAL_NATURAL;
            int32_t paint = material_layer(material) == layer ? 127 << material_shift(material) : 0;
            paint = layer == LAYER_PAINT_B ? with_packing(paint, i / area.x1 * 5 % 256) : paint;
            samples[i] = layer == LAYER_TRODDEN ? (int32_t)(mix64(i) >> 52) - 2000 : paint;
        }
        assert_true(terrain_write(terrain, layer, area, samples, &(Error){0}));
    }
    free(samples);
}

static void apply_text(const char *text, int version, Library *library, Terrain **terrain) {
    json_t *json = json_literal(text);
    Op op;
    Error error;
    if (!op_from_json(json, version, terrain_grid(*terrain), &op, &error) ||
        !op_fetch(&op, library, &error) || !op_apply(&op, terrain, NULL, &error)) {
        fail_msg("%s: %s", text, error.message);
    }
    op_free(&op);
    json_decref(json);
}

static uint64_t hash_after(const Terrain *ground, int line) {
    Terrain *terrain = terrain_copy(ground);
    bool edits_scenery = strstr(script[line].op, "'group") || strstr(script[line].op, "'ids'");
    if (edits_scenery) {
        apply_text("{'op': 'plant', 'recipe': {'model': 'forest'}, " TREES "}", 1, NULL, &terrain);
    }
    if (line >= COUNT_OF(script) - TRODDEN_LINES) {
        tread_all_over(terrain);
    }
    uint64_t before = hash_with_bounds(terrain);
    Shelf shelf = {{.attachment = lend_image, .patch = lend_patch, .checkpoint = lend_checkpoint},
                   ground};
    apply_text(script[line].op, script[line].version, &shelf.library, &terrain);
    uint64_t hash = hash_with_bounds(terrain);
    assert_int_not_equal(hash, before);
    terrain_free(terrain);
    return hash;
}

static void check_hashes_on(int threads) {
    parallel_set_threads(threads);
    // Large enough for every kernel that can to start threads.
    Terrain *large = ground_of(590, 450, 4, 4);
    Terrain *oblong = ground_of(150, 130, 2, 3);
    int wrong = 0;
    for (int i = 0; i < COUNT_OF(script); i++) {
        uint64_t hash = mix64(hash_after(large, i)) ^ hash_after(oblong, i);
        if (hash != script[i].hash) {
            print_error("0x%016" PRIx64 " from %s\n", hash, script[i].op);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
    terrain_free(large);
    terrain_free(oblong);
}

TEST(the_hashes_hold_on_1_2_and_7_threads) {
    check_hashes_on(1);
    check_hashes_on(2);
    check_hashes_on(7);
}

TEST(every_operation_is_in_the_script) {
    for (const OpType *const *type = op_types; *type; type++) {
        char *opening = text_format("{'op': '%s'", (*type)->name);
        bool found = false;
        for (int i = 0; i < COUNT_OF(script); i++) {
            found |= script[i].version == (*type)->version && strstr(script[i].op, opening);
        }
        free(opening);
        if (!found) {
            fail_msg("version %d of %s has no line", (*type)->version, (*type)->name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hashes_hold_on_1_2_and_7_threads),
        cmocka_unit_test(every_operation_is_in_the_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
