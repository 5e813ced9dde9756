// The scenery in an engine's bundle: scenery.csv, and a .glb for each mesh that it names.
#pragma once

#include "server/formats/export/engine.h"
#include "server/formats/export/scenery_set.h"
#include "server/formats/export/zip_writer.h"

// Adds nothing for an empty set.
bool bundle_pack_scenery(ZipWriter *zip, const Layout *layout, const ScenerySet *set, Error *error);
