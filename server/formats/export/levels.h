// Heights as 16-bit levels over a range: PNG and R16. Among voids, level 0 is kept for them alone.
#pragma once

#include "server/formats/export/exporter.h"
#include "server/formats/image/png_scale.h"

// Over the option `range`, or else from the lowest ground to the highest. It notes the range, and
// whether that clips the ground.
PngScale levels_choose_scale(const Export *export, HeightStats heights);

bool levels_write_png(const Export *export, const PngScale *scale, Error *error);

// Little-endian, with no header.
bool levels_write_raw(const Export *export, const PngScale *scale, RowOrder order, Error *error);
