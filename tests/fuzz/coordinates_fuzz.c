// Any bytes as a GeoTIFF, or else as the .prj of a small table. PROJ makes each run slow, so these
// are kept apart from the other imports. A place that is taken must be fit to convert points with.
#include "server/formats/formats.h"
#include "server/formats/geo/crs.h"
#include "tests/fuzz/support/fuzz.h"

#include <stdlib.h>
#include <string.h>

static void use_place(const Grid *grid) {
    Error error = {0};
    LonLat *lonlat = lonlat_new(grid, &error);
    bool is_converted =
        lonlat && lonlat_from_world(lonlat, (double[]){0, 0}, (double[2]){0}, &error);
    assert(is_converted || error.message[0]);
    lonlat_free(lonlat);
    free(crs_to_wkt(&grid->place, WKT_ESRI, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char table[] = "x,y,z\n10,50,1\n11,50,2\n10,51,3\n11,51,4\n";
    char *text = fuzz_text(data, size);
    ImportOptions options;
    params_reset(import_params, &options);
    bool is_tiff = strcmp(text, "II*") == 0;
    // By a path, PROJ would open a file of this machine.
    if (!is_tiff && !strchr(text, '/')) {
        snprintf(options.prj, sizeof options.prj, "%s", text);
    }
    FILE *file = is_tiff ? fmemopen(text, size, "rb") : fmemopen(table, strlen(table), "rb");
    Progress progress = {0};
    progress_limit(&progress, FUZZ_WORK_SECONDS);
    Terrain *terrain = import_file(file, &options, &(Notes){0}, &progress, &(Error){0});
    if (terrain && grid_is_on_earth(terrain_grid(terrain))) {
        use_place(terrain_grid(terrain));
    }
    terrain_free(terrain);
    fclose(file);
    free(text);
    return 0;
}
