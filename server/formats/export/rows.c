// What the formats that hold a grid of heights have in common.
#include "common/base/memory.h"
#include "common/terrain/samples.h"
#include "server/formats/export/exporter.h"
#include "server/formats/geo/crs.h"

#include <math.h>

#define SAME_CELL 1e-4 // of its size

enum {
    BAND_ROWS = 16, // few enough to stay in the processor's cache
    USUAL_NODATA = -9999,
    DEEPEST_NODATA = -9999999,
};

bool export_rows(const Export *export, RowOrder order, RowWriter *write, void *context,
                 Error *error) {
    const Grid *grid = export->grid;
    int32_t *heights = memory_resize(NULL, grid->width * BAND_ROWS, sizeof *heights);
    bool written = true;
    for (int done = 0; written && done < grid->height; done += BAND_ROWS) {
        int count = int_min(BAND_ROWS, grid->height - done);
        int top = order == NORTH_FIRST ? done : grid->height - done - count;
        Rect band = {0, top, grid->width, top + count};
        written = progress_report(export->progress, (double)done / grid->height, error) &&
                  terrain_read(export->terrain, LAYER_HEIGHT, band, heights, error);
        for (int i = 0; written && i < count; i++) {
            int row = order == NORTH_FIRST ? i : count - 1 - i;
            written = write(context, heights + row * grid->width, error);
        }
    }
    free(heights);
    return written;
}

void export_metres(const Export *export, const int32_t *heights, float for_void, float *metres) {
    float step = (float)grid_metres(export->grid, 1);
    for (int x = 0, width = export->grid->width; x < width; x++) {
        metres[x] = heights[x] == SAMPLE_VOID ? for_void : (float)heights[x] * step;
    }
}

Georeference export_place(const Export *export) {
    const Grid *world = terrain_grid(export->world);
    Georeference place = world->place;
    if (!place.known || place.dx <= 0 || place.dy >= 0) {
        place = (Georeference){.dx = world->cell_x, .dy = -world->cell_y};
    }
    place.x += export->area.x0 * place.dx;
    place.y += export->area.y0 * place.dy;
    return place;
}

void export_note_cells(const Export *export) {
    const Grid *world = terrain_grid(export->world);
    Georeference place = export_place(export);
    double cell[2];
    if (place.known && crs_cell_size(&world->place, world->height, cell, &(Error){0}) &&
        fmax(fabs(cell[0] / world->cell_x - 1), fabs(cell[1] / world->cell_y - 1)) > SAME_CELL) {
        notes_add(export->notes,
                  "The file keeps the coordinates that the world came with, whose cells are not "
                  "the world's: it comes back true with --cell %.10g,%.10g.",
                  world->cell_x, world->cell_y);
    }
}

float export_nodata(const Export *export) {
    bool is_deep = terrain_height_stats(export->terrain).min < USUAL_NODATA + 1;
    return is_deep ? DEEPEST_NODATA : USUAL_NODATA;
}
