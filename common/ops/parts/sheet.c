#include "common/ops/parts/sheet.h"

#include "common/base/memory.h"
#include "common/base/parallel.h"
#include "common/terrain/samples.h"

#include <string.h>

static void make_void(const Sheet *sheet, int y, int x0, int x1) {
    for (int x = x0; x < x1; x++) {
        *sheet_at(sheet, x, y) = SAMPLE_VOID;
    }
}

Sheet sheet_new(Rect area, int border) {
    Sheet sheet = {.area = area, .padded = rect_grown(area, border, border)};
    sheet.heights = memory_dense(rect_area(sheet.padded), sizeof *sheet.heights);
    for (int y = sheet.padded.y0; y < sheet.padded.y1; y++) {
        bool is_border = y < area.y0 || y >= area.y1;
        make_void(&sheet, y, sheet.padded.x0, is_border ? area.x1 : area.x0);
        make_void(&sheet, y, area.x1, sheet.padded.x1);
    }
    return sheet;
}

void sheet_free(Sheet *sheet) {
    free(sheet->heights);
    sheet->heights = NULL;
}

typedef struct {
    const Sheet *sheet;
    const Terrain *terrain;
} Reading;

static bool read_row_of_tiles(void *context, int index, Error *error) {
    const Reading *reading = context;
    const Sheet *sheet = reading->sheet;
    Rect tiles = tiles_covering(sheet->area);
    for (int x = tiles.x0; x < tiles.x1; x++) {
        Rect whole = grid_tile_area(terrain_grid(reading->terrain), x, tiles.y0 + index);
        Rect part = rect_intersection(whole, sheet->area);
        int32_t samples[TILE_AREA];
        if (!terrain_read(reading->terrain, LAYER_HEIGHT, part, samples, error)) {
            return false;
        }
        for (int y = part.y0; y < part.y1; y++) {
            memcpy(sheet_at(sheet, part.x0, y), samples + rect_index(part, part.x0, y),
                   rect_width(part) * sizeof *samples);
        }
    }
    return true;
}

bool sheet_read(const Sheet *sheet, const Terrain *terrain, Error *error) {
    return parallel_if(rect_area(sheet->area) > PARALLEL_SAMPLES,
                       rect_height(tiles_covering(sheet->area)), read_row_of_tiles,
                       &(Reading){sheet, terrain}, error);
}

static void write_run(void *sheet, int x, int y, int count, int32_t *heights) {
    const int32_t *run = sheet_at(sheet, x, y);
    for (int i = 0; i < count; i++) {
        heights[i] = run[i] == SAMPLE_VOID ? heights[i] : run[i];
    }
}

bool sheet_write(const Sheet *sheet, Terrain *terrain, Error *error) {
    return terrain_edit_in_parallel(terrain, LAYER_HEIGHT, sheet->area, write_run, (void *)sheet,
                                    NULL, error);
}
