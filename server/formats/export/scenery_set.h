// The scenery that goes out with an export: its distinct meshes, and where each copy stands.
#pragma once

#include "common/scenery/model.h"
#include "server/formats/export/exporter.h"

typedef struct {
    int64_t id, group;
    double x, y, z; // metres east and south of the export's north-west sample, and the ground there
    double turn;    // degrees clockwise
    double scale;
    double rise[2]; // in a metre east and in one south, of one that follows the slope; else 0
} SceneryCopy;

typedef struct {
    char name[64]; // such as "oak_3"; no two are alike
    SceneryRecipe recipe;
    SceneryMesh mesh;
    SceneryCopy *copies; // by rising id
    int copy_count;
} SceneryKind;

typedef struct {
    SceneryKind *kinds;
    int kind_count;
    int copy_count;
} ScenerySet;

// Takes what stands on the export's ground, at the detail in its options, and notes what it did.
// The set is to be freed after a failure too.
bool scenery_set_gather(const Export *export, ScenerySet *set, Error *error);

// Takes a zeroed set too.
void scenery_set_free(ScenerySet *set);
