// ESRI's ASCII grid. Its header gives the outer corner of the south-west cell.
#include "common/base/memory.h"
#include "server/formats/export/exporter.h"
#include "server/formats/geo/crs.h"

#include <math.h>

enum {
    LONGEST_NUMBER = 16 // characters, with what follows it
};

typedef struct {
    const Export *export;
    int decimals; // enough to tell each height step from the next
    double nodata;
    char *line;
} Writer;

// Writes `units` / 10^decimals with no trailing zeros, far faster than printf. Returns the end.
static char *put_decimal(char *text, int64_t units, int decimals) {
    if (units < 0) {
        *text++ = '-';
        units = -units;
    }
    for (; decimals > 0 && units % 10 == 0; decimals--) {
        units /= 10;
    }
    char backwards[LONGEST_NUMBER];
    int count = 0;
    do {
        backwards[count++] = (char)('0' + units % 10);
        units /= 10;
    } while (units > 0 || count <= decimals);
    for (; count > 0; count--) {
        if (count == decimals) {
            *text++ = '.';
        }
        *text++ = backwards[count - 1];
    }
    return text;
}

static bool write_row(void *context, const int32_t *heights, Error *error) {
    const Writer *writer = context;
    const Grid *grid = writer->export->grid;
    double per_metre = pow(10, writer->decimals);
    char *end = writer->line;
    for (int x = 0; x < grid->width; x++) {
        double metres = heights[x] == SAMPLE_VOID ? writer->nodata : grid_metres(grid, heights[x]);
        end = put_decimal(end, (int64_t)round_even(metres * per_metre), writer->decimals);
        *end++ = x + 1 < grid->width ? ' ' : '\n';
    }
    return output_write(writer->export->file, writer->line, end - writer->line, error);
}

static void write_header(const Export *export, double nodata) {
    const Grid *grid = export->grid;
    Georeference place = export_place(export);
    fprintf(export->file, "ncols %d\nnrows %d\nxllcorner %.15g\nyllcorner %.15g\n", grid->width,
            grid->height, place.x - place.dx / 2, place.y + (grid->height - 0.5) * place.dy);
    if (fabs(place.dx + place.dy) <= 1e-12 * place.dx) {
        fprintf(export->file, "cellsize %.15g\n", place.dx);
    } else {
        fprintf(export->file, "dx %.15g\ndy %.15g\n", place.dx, -place.dy);
        notes_add(export->notes, "The cells are not square, so the header has dx and dy. GDAL and "
                                 "QGIS read that; ArcGIS needs a .tif.");
    }
    fprintf(export->file, "NODATA_value %.0f\n", nodata);
    if (crs_is_known(&place)) {
        notes_add(export->notes,
                  "An .asc does not name its coordinate system: keep its .prj beside it.");
    }
}

static bool write_asc(const Export *export, Error *error) {
    Writer writer = {
        .export = export,
        .decimals = (int)ceil(log10(grid_steps_per_metre(export->grid))),
        .nodata = export_nodata(export),
        .line = memory_new(export->grid->width, LONGEST_NUMBER),
    };
    write_header(export, writer.nodata);
    export_note_cells(export);
    bool written = export_rows(export, NORTH_FIRST, write_row, &writer, error);
    free(writer.line);
    return written;
}

const Exporter asc_exporter = {.media_type = "text/plain", .write = write_asc};
