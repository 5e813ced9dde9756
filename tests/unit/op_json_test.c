#include "common/base/memory.h"
#include "proto/op_json.h"

#include "tests/unit/support/wire.h"

#include <string.h>

static bool read_op(const json_t *object, int version, Op *op, Error *error) {
    Grid grid;
    assert_true(grid_init(&grid, 100, 80, 1, 1, error));
    return op_from_json(object, version, &grid, op, error);
}

static uint64_t hash_after(const Op *op) {
    Grid grid;
    Error error;
    assert_true(grid_init(&grid, 100, 80, 1, 1, &error));
    Terrain *terrain = terrain_new(&grid);
    assert_true(op_apply(op, &terrain, NULL, &error));
    uint64_t hash = terrain_hash(terrain);
    terrain_free(terrain);
    return hash;
}

// What the log relies on: an op that is written out as text and read back is the same op.
TEST(an_op_survives_being_written_out) {
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        json_t *given = json_pack("{s:s, s:[[f, f, f]], s:f, s:f}", "op", "raise", "at",
                                  100 * random_fraction(&seed), 80 * random_fraction(&seed),
                                  random_fraction(&seed), "outer", 1 + 30 * random_fraction(&seed),
                                  "amount", 2000 * random_fraction(&seed) - 1000);
        Op op;
        Op again;
        Error error;
        assert_true(read_op(given, OP_NEWEST, &op, &error));
        json_t *written = op_to_json(&op);
        char *text = json_to_text(written);
        json_t *parsed = json_parse(text, strlen(text), &error);
        json_object_set_new(given, "inner", json_integer(0));
        assert_true(json_equal(parsed, given));
        assert_true(read_op(parsed, op.type->version, &again, &error));
        assert_int_equal(hash_after(&again), hash_after(&op));
        op_free(&op);
        op_free(&again);
        free(text);
        json_decref(parsed);
        json_decref(written);
        json_decref(given);
    }
}

TEST(bad_ops_are_refused_with_the_cause) {
    const char *const cases[][2] = {
        {"7", "JSON object"},
        {"{'op': 7}", "name in 'op'"},
        {"{'op': 'explode'}", "unknown operation 'explode'"},
        {"{'op': 'raise', 'at': [[1, 1]], 'outer': 5}", "raise: 'amount' is missing"},
        {"{'op': 'smooth', 'at': [], 'outer': 5}", "'at' must be a list of 1 to"},
        {"{'op': 'smooth', 'at': [[1, 1]], 'outer': 1e300}", "'outer' must be from"},
        {"{'op': 'smooth', 'at': [[1, 1]], 'outer': 5, 'inner': 6}", "inner"},
        {"{'op': 'smooth', 'at': [[1, 1]], 'outer': 5, 'amount': 1}", "unknown field 'amount'"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        json_t *object = json_literal(cases[i][0]);
        Op op;
        Error error;
        assert_false(read_op(object, OP_NEWEST, &op, &error));
        assert_error_says(&error, ERROR_INVALID, cases[i][1]);
        json_decref(object);
    }
}

TEST(a_logged_op_of_a_later_version_is_refused) {
    json_t *object = json_literal("{'op': 'generate'}");
    Op op;
    Error error;
    assert_false(read_op(object, 1000, &op, &error));
    assert_error_says(&error, ERROR_INVALID, "newer Knoll");
    json_decref(object);
}

TEST(malformed_json_is_refused_with_its_place) {
    const char *const texts[] = {"", "{", "{\"a\": 1, \"a\": 2}", "{} {}", "[NaN]", "\"\xff\""};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Error error;
        assert_null(json_parse(texts[i], strlen(texts[i]), &error));
        assert_error_says(&error, ERROR_INVALID, "malformed JSON at byte");
    }
}

TEST(every_op_and_parameter_is_described) {
    json_t *ops = ops_describe();
    size_t newest = 0;
    for (const OpType *const *type = op_types; *type; type++) {
        newest += op_type_find((*type)->name, OP_NEWEST) == *type;
    }
    assert_int_equal(json_array_size(ops), newest);
    for (size_t i = 0; i < json_array_size(ops); i++) {
        const json_t *about = json_array_get(ops, i);
        const OpType *type = op_type_find(json_text_at(about, "name"), OP_NEWEST);
        assert_int_equal(json_integer_at(about, "version"), type->version);
        for (int row = 0; type->params[row].name; row++) {
            const json_t *param = json_array_get(json_object_get(about, "params"), row);
            assert_string_equal(json_text_at(param, "name"), type->params[row].name);
            assert_string_not_equal(json_text_at(param, "help"), "");
        }
    }
    json_decref(ops);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_op_survives_being_written_out),
        cmocka_unit_test(bad_ops_are_refused_with_the_cause),
        cmocka_unit_test(a_logged_op_of_a_later_version_is_refused),
        cmocka_unit_test(malformed_json_is_refused_with_its_place),
        cmocka_unit_test(every_op_and_parameter_is_described),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
