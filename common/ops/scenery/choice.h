// Which scenery an operation is aimed at.
#pragma once

#include "common/ops/op.h"
#include "common/scenery/stock.h"

enum {
    MAX_CHOSEN_IDS = 100000
};

typedef struct {
    Ids ids;
    Ids groups;
} Choice;

// Rows for a struct that has a Choice named `choice`.
#define CHOICE_PARAMS(Struct)                                                                      \
    {.name = "ids",                                                                                \
     .type = PARAM_IDS,                                                                            \
     .offset = offsetof(Struct, choice.ids),                                                       \
     .most = MAX_CHOSEN_IDS,                                                                       \
     .help = "Objects; one that is not there is passed over"},                                     \
    {                                                                                              \
        .name = "groups", .type = PARAM_IDS, .offset = offsetof(Struct, choice.groups),            \
        .most = MAX_CHOSEN_IDS, .help = "Groups, each with all its objects"                        \
    }

// Fails if nothing is chosen.
bool choice_check(const Choice *choice, Error *error);

// Where what is chosen may lie.
uint64_t choice_aisles(const Choice *choice);

// Of a group's own record: whether it is in `groups`.
bool choice_has(const Choice *choice, const SceneryObject *object);

// An empty name passes.
bool choice_check_model(const char *name, Error *error);
