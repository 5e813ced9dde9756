// Describes the fields of an options struct, so that one table serves JSON, query strings, command
// line flags, --help and the API's description. A table ends with a zeroed row.
#pragma once

#include "common/base/points.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Rising, and each once.
typedef struct {
    int64_t *items;
    int count;
} Ids;

typedef struct {
    char **items;
    int count;
} Texts;

// Where a piece of scenery stands.
typedef struct {
    double x, y;
    double turn; // degrees
    double scale;
    int recipe; // an index
} Stance;

typedef struct {
    Stance *items;
    int count;
} Stances;

enum {
    PARAM_TEXT_SIZE = 256
};

// Beside each type: its field in the struct, its JSON, and how it is typed in a flag or a query.
typedef enum {
    PARAM_NUMBER,  // double                  1.5              1.5
    PARAM_INTEGER, // int64_t                 3                3
    PARAM_FLAG,    // bool                    true             true, or nothing
    PARAM_CHOICE,  // int, into `choices`     "name"           name
    PARAM_TEXT,    // char[PARAM_TEXT_SIZE]   "text"           text
    PARAM_PAIR,    // double[2]               [1, 2]           1,2
    PARAM_SCALE,   // double[2]               [1, 2] or 1      1,2 or 1
    PARAM_RANGE,   // double[2], low, high    [1, 2] or 1      1,2 or 1
    PARAM_SIZE,    // int[2]                  [64, 32]         64x32
    PARAM_BOX,     // double[4]               [1, 2, 3, 4]     1,2,3,4
    PARAM_POINT,   // Point                   [1, 2, 3]        1,2,3
    PARAM_POINTS,  // Points                  [[1, 2], ...]    1,2 and the flag repeated
    PARAM_DABS,    // Points                  [[1, 2, 0.5], [3, 4], ...]
    PARAM_PATH,    // Points                  [[1, 2, 3], ...] 1,2,3 and the flag repeated
    // These have no form in a flag.
    PARAM_IDS,        // Ids                  [10000001, ...]
    PARAM_OBJECT,     // char *, or NULL      {...}, kept as text with its keys sorted
    PARAM_RECIPES,    // Texts                [{"model": "tree"}, ...]; see recipe_text.h
    PARAM_PLACEMENTS, // Stances              [[x, y, turn, scale, recipe], [x, y], ...]
} ParamType;

// Whether its field is a Points.
static inline bool param_type_is_list(ParamType type) {
    return type == PARAM_POINTS || type == PARAM_DABS || type == PARAM_PATH;
}

typedef struct {
    const char *name;
    ParamType type;
    bool required;
    size_t offset;
    const char *unit; // or NULL
    double min, max;  // of every number in it
    // What a field that was left out holds. NAN stands for "not given" in a number, a pair, a
    // scale, a range, a box or a point; -1 does in a choice, and 0 in a size.
    double fallback;
    int most;                   // items in a list, or bytes in a text
    const char *const *choices; // ends with NULL
    const char *help;
} Param;

// Opens a row: {PARAM(RaiseArgs, amount, PARAM_NUMBER), .unit = "m", ...}
#define PARAM(Struct, field, its_type)                                                             \
    .name = #field, .type = (its_type), .offset = offsetof(Struct, field)

// Of every seed: the greatest whole number that JSON carries exactly.
#define MAX_SEED (0x1p53 - 1)

// Where a row's field lies in the struct that its table describes.
static inline void *param_field(const Param *param, const void *values) {
    return (char *)values + param->offset;
}

// The table with no fields.
extern const Param no_params[];

// Gives every field its fallback.
void params_reset(const Param *params, void *values);

// Frees the lists in `values`.
void params_free(const Param *params, void *values);

// NULL if there is none. A '-' in `name` stands for '_', as in a flag.
const Param *params_find(const Param *params, const char *name);
