// A scenery mesh as bytes. docs/scenery-models.md gives them; meshes may follow one another.
#pragma once

#include "common/base/buffer.h"
#include "common/scenery/mesh.h"

enum {
    SCENERY_MESH_FORMAT = 1
};

// Appends. Positions are rounded to a 65,535th of their box, and all else is kept.
void scenery_mesh_encode(const SceneryMesh *mesh, Buffer *out);
