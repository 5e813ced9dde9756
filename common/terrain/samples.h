// Reads and writes rectangles of samples, across tiles. Areas lie inside the grid, and arrays are
// row by row with no padding. These fail only when a stored tile cannot be loaded. Large
// areas are read and written on all cores.
#pragma once

#include "common/base/progress.h"
#include "common/terrain/terrain.h"

bool terrain_read(const Terrain *terrain, Layer layer, Rect area, int32_t *samples, Error *error);

bool terrain_read_one(const Terrain *terrain, Layer layer, int x, int y, int32_t *sample,
                      Error *error);

// For an area that may reach beyond the grid: the samples there are `outside`.
bool terrain_read_padded(const Terrain *terrain, Layer layer, Rect area, int32_t outside,
                         int32_t *samples, Error *error);

// Whether the tiles that hold an area have a void among their heights. It loads none.
bool terrain_has_voids(const Terrain *terrain, Rect area);

// Whether those tiles are 0 throughout. It loads none.
bool terrain_is_blank(const Terrain *terrain, Layer layer, Rect area);

// Reads every 2^level-th sample; `area` is in the samples of grid_at_level().
bool terrain_read_level(const Terrain *terrain, Layer layer, int level, Rect area, int32_t *samples,
                        Error *error);

// Fastest for whole tiles, as in a band of 64 rows: their old samples are not looked at.
bool terrain_write(Terrain *terrain, Layer layer, Rect area, const int32_t *samples, Error *error);

// Sets every sample of a layer.
void terrain_fill(Terrain *terrain, Layer layer, int32_t value);

// Changes `count` samples in place, at most TILE_SIDE; the first is column `x` of row `y`.
typedef void RunEditor(void *context, int x, int y, int count, int32_t *samples);

// Passes every sample of the area to `edit` once, in no set order.
bool terrain_edit(Terrain *terrain, Layer layer, Rect area, RunEditor *edit, void *context,
                  Error *error);

// The same for an `edit` that several threads may call at once, as they will if the area is large.
// Only a large area reports its progress.
bool terrain_edit_in_parallel(Terrain *terrain, Layer layer, Rect area, RunEditor *edit,
                              void *context, Progress *progress, Error *error);
