// The encoding of meshes, and the server's cache of them. The browser's test reads the same golden
// files: the bytes, and the triangles that they stand for. WRITE_GOLDEN=1 writes both.
#include "common/base/memory.h"
#include "proto/json.h"
#include "proto/scenery_mesh.h"
#include "server/jobs/mesh_cache.h"

#include "tests/unit/support/expect.h"

#include <stdio.h>

static SceneryVertex stem[] = {
    {{-0.5F, -1, 0.25F}, {0, 0, 127}, {90, 60, 30}},
    {{0.5F, -1, 0.25F}, {127, 0, 0}, {91, 61, 31}},
    {{0.1F, 7.3F, 0.25F}, {0, -90, 90}, {255, 0, 128}},
};
static SceneryVertex blade[] = {
    {{0, 0, 0}, {0, 0, 127}, {255, 255, 255}},
    {{0.4F, 0.6F, 0.2F}, {0, 0, 127}, {128, 255, 200}},
    {{-0.3F, 1, -0.1F}, {0, 0, 127}, {255, 100, 0}},
};
static uint32_t corners[] = {2, 0, 1};
static SceneryLeaf leaves[] = {
    {{1, 5, -2}, 0.5F, {127, 0, 0}, {0, 127, 0}, {0, 127, 0}, {40, 160, 30}},
    {{-1.5F, 6, 2}, 1.25F, {0, 90, -90}, {-73, 73, 73}, {-90, 90, 0}, {200, 120, 20}},
};
static const SceneryMesh sprig = {{stem, corners, 3, 1}, {blade, corners, 3, 1}, leaves, 2};

static void expect_golden(const char *path, Buffer made) {
    bool is_writing = getenv("WRITE_GOLDEN") != NULL;
    FILE *file = fopen(path, is_writing ? "wb" : "rb");
    assert_non_null(file);
    if (is_writing) {
        assert_int_equal(fwrite(made.bytes, 1, made.size, file), made.size);
    } else {
        uint8_t kept[4096];
        assert_int_equal(fread(kept, 1, sizeof kept, file), made.size);
        assert_memory_equal(kept, made.bytes, made.size);
    }
    fclose(file);
    buffer_free(&made);
}

static void encodes_the_golden_mesh(void **state) {
    (void)state;
    Buffer bytes = {0};
    scenery_mesh_encode(&sprig, &bytes);
    expect_golden("proto/golden/mesh/sprig.bin", bytes);

    SceneryShape flat = scenery_mesh_flatten(&sprig);
    json_t *rows = json_array();
    for (int i = 0; i < 3 * flat.triangle_count; i++) {
        const SceneryVertex *v = &flat.vertices[flat.indices[i]];
        json_array_append_new(rows,
                              json_pack("[[fff][iii][iii]]", v->position[0], v->position[1],
                                        v->position[2], v->normal[0], v->normal[1], v->normal[2],
                                        v->colour[0], v->colour[1], v->colour[2]));
    }
    Buffer text = {0};
    json_append_to(&text, rows);
    expect_golden("proto/golden/mesh/sprig.json", text);
    json_decref(rows);
    scenery_shape_free(&flat);
}

static void the_cache_gives_what_is_built_and_keeps_its_bound(void **state) {
    (void)state;
    const size_t bound = 30000;
    MeshCache *cache = mesh_cache_new(bound);
    SceneryRecipe recipe = scenery_recipe_new(scenery_model_find("tree", SCENERY_NEWEST));
    Buffer cached = {0};
    Buffer built = {0};
    for (int i = 0; i < 60; i++) {
        *scenery_recipe_seed(&recipe) = i / 2 % 20;
        mesh_cache_append(cache, &recipe, SCENERY_COARSE, &cached);
        SceneryMesh mesh = scenery_build(&recipe, SCENERY_COARSE);
        scenery_mesh_encode(&mesh, &built);
        scenery_mesh_free(&mesh);
        assert_in_range(mesh_cache_bytes(cache), 1, bound);
    }
    assert_true(built.size > 4 * bound);
    assert_int_equal(cached.size, built.size);
    assert_memory_equal(cached.bytes, built.bytes, built.size);
    buffer_free(&cached);
    buffer_free(&built);
    scenery_recipe_free(&recipe);
    mesh_cache_free(cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encodes_the_golden_mesh),
        cmocka_unit_test(the_cache_gives_what_is_built_and_keeps_its_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
