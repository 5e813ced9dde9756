// Scenery in a glTF document. Each distinct mesh is stored once.
#pragma once

#include "server/formats/export/gltf_document.h"
#include "server/formats/export/scenery_set.h"

// Under one node named "scenery": a node for each object, or with `uses_extension` one for each
// mesh, whose copies are in EXT_mesh_gpu_instancing.
bool gltf_add_scenery(GltfDocument *document, const ScenerySet *set, bool uses_extension,
                      Error *error);

// One mesh, standing on the origin.
void gltf_add_specimen(GltfDocument *document, const SceneryKind *kind);
