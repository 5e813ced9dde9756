// A rectangle of heights copied out of a terrain, for kernels that pass over it many times. It has
// a border of voids, so a loop may look at its neighbours without asking where the edge is.
#pragma once

#include "common/terrain/terrain.h"

typedef struct {
    Rect area;   // of the terrain's samples
    Rect padded; // `area` and its border: what `heights` holds, row by row
    int32_t *heights;
} Sheet;

// The border is void, and the rest is unset.
Sheet sheet_new(Rect area, int border);
void sheet_free(Sheet *sheet);

static inline int32_t *sheet_at(const Sheet *sheet, int x, int y) {
    return sheet->heights + rect_index(sheet->padded, x, y);
}

bool sheet_read(const Sheet *sheet, const Terrain *terrain, Error *error);

// Where the sheet is void, the terrain keeps its height.
bool sheet_write(const Sheet *sheet, Terrain *terrain, Error *error);
