#include "common/base/memory.h"
#include "common/terrain/fill.h"
#include "server/formats/detect.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>

static const char *const byte_orders[] = {[BYTES_LITTLE] = "little", [BYTES_BIG] = "big", NULL};
static const char *const depths[] = {[DEPTH_8] = "8", [DEPTH_16] = "16", [DEPTH_32] = "32", NULL};
static const char *const z_units[] = {
    [Z_METRES] = "m", [Z_FEET] = "ft", [Z_US_FEET] = "us-ft", NULL};
static const char *const layouts[] = {[LAYOUT_POINTS] = "points", [LAYOUT_MATRIX] = "matrix", NULL};
static const char *const decimals[] = {[DECIMAL_POINT] = "point", [DECIMAL_COMMA] = "comma", NULL};
static const char *const first_rows[] = {[ROW_NORTH] = "north", [ROW_SOUTH] = "south", NULL};
const char *const encoding_names[] = {[ENCODING_TERRAIN_RGB] = "terrain-rgb",
                                      [ENCODING_TERRARIUM] = "terrarium",
                                      [ENCODING_GREY] = "grey",
                                      NULL};

const Param import_params[] = {
    {PARAM(ImportOptions, filename, PARAM_TEXT),
     .help = "The file's own name, which tells its format and where an .hgt lies"},
    {PARAM(ImportOptions, cell, PARAM_SCALE), .unit = "m", .min = GRID_MIN_CELL,
     .max = GRID_MAX_CELL, .fallback = NAN, .help = "Distance between samples, east and south"},
    {PARAM(ImportOptions, range, PARAM_PAIR), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "Heights of black and white, or of a float's 0 and 1"},
    {PARAM(ImportOptions, size, PARAM_SIZE), .min = GRID_MIN_SIDE, .max = FILE_MAX_SIDE,
     .help = "Samples across and down a file with no header"},
    {PARAM(ImportOptions, byte_order, PARAM_CHOICE), .choices = byte_orders, .fallback = -1,
     .help = "Of a file with no header; by default little, but big for .hgt"},
    {PARAM(ImportOptions, depth, PARAM_CHOICE), .choices = depths, .fallback = -1,
     .help = "Bits in a sample of a .raw; by default 16, and 32 is a float"},
    {PARAM(ImportOptions, nodata, PARAM_NUMBER), .min = -DBL_MAX, .max = DBL_MAX, .fallback = NAN,
     .help = "The value that marks a void, if the file does not say"},
    {PARAM(ImportOptions, z_unit, PARAM_CHOICE), .choices = z_units, .fallback = -1,
     .help = "The unit of the file's heights; by default what it says, else metres"},
    {PARAM(ImportOptions, z_scale, PARAM_NUMBER), .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN,
     .help = "Multiplies the heights: -1 for depths, 0.01 for centimetres, 2 to exaggerate"},
    {PARAM(ImportOptions, epsg, PARAM_INTEGER), .min = 0, .max = INT32_MAX,
     .help = "The code of the file's coordinate system, such as 4326 for degrees"},
    {PARAM(ImportOptions, prj, PARAM_TEXT), .most = LONG_TEXT_SIZE - 1,
     .help =
         "The coordinate system as WKT, for a file with none; by default the .prj file beside it"},
    {PARAM(ImportOptions, tfw, PARAM_TEXT),
     .help = "The six numbers that place an image; by default the .tfw or the like beside it"},
    {PARAM(ImportOptions, aux, PARAM_TEXT), .most = AUX_TEXT_SIZE - 1,
     .help = "GDAL's XML with a place, a scale or nodata; by default the .aux.xml beside it"},
    {PARAM(ImportOptions, hdr, PARAM_TEXT), .most = HDR_TEXT_SIZE - 1,
     .help = "ESRI's or ENVI's header for a file of bare numbers; by default the .hdr beside it"},
    {PARAM(ImportOptions, skip_rows, PARAM_INTEGER), .min = 0, .max = INT32_MAX, .fallback = -1,
     .help = "Lines to leave out at the top of a table"},
    {PARAM(ImportOptions, skip_cols, PARAM_INTEGER), .min = 0, .max = GRID_MAX_SIDE, .fallback = -1,
     .help = "Columns to leave out at the left of a table"},
    {PARAM(ImportOptions, layout, PARAM_CHOICE), .choices = layouts, .fallback = -1,
     .help = "Whether a table's rows are points, as x, y and z, or rows of heights"},
    {PARAM(ImportOptions, decimal, PARAM_CHOICE), .choices = decimals, .fallback = -1,
     .help = "The mark before the decimals in a text file"},
    {PARAM(ImportOptions, encoding, PARAM_CHOICE), .choices = encoding_names, .fallback = -1,
     .help = "How an image's colours hold heights; by default as grey"},
    {PARAM(ImportOptions, tile, PARAM_TEXT),
     .help = "Z/X/Y of a web map's tile, for its place and cells"},
    {PARAM(ImportOptions, legend, PARAM_TEXT), .most = LONG_TEXT_SIZE - 1,
     .help = "A map's colours and heights, such as #0000ff=0,#ffff00=20, or a file of them"},
    {PARAM(ImportOptions, first_row, PARAM_CHOICE), .choices = first_rows, .fallback = -1,
     .help = "Of a raw file or a matrix; by default north, but Unity writes south"},
    {PARAM(ImportOptions, crop, PARAM_BOX), .max = FILE_MAX_SIDE, .fallback = NAN,
     .help = "The part to take: first column and row, from 0, then width and height in samples"},
    {PARAM(ImportOptions, resample, PARAM_SIZE), .min = GRID_MIN_SIDE, .max = GRID_MAX_SIDE,
     .help = "Samples across and down to resample it to, corner to corner"},
    {PARAM(ImportOptions, resample_cell, PARAM_SCALE), .unit = "m", .min = GRID_MIN_CELL,
     .max = GRID_MAX_CELL, .fallback = NAN,
     .help = "The cell size to resample it to, as nearly as its corners allow"},
    {PARAM(ImportOptions, fill_voids, PARAM_FLAG), .help = "Fill voids smoothly from their rims"},
    {0},
};

static bool cannot_read(Error *error) {
    return fail(error, ERROR_STORAGE, "cannot read the file: %s", strerror(errno));
}

bool import_read(const Import *import, void *bytes, size_t size, Error *error) {
    if (fread(bytes, 1, size, import->file) == size) {
        return true;
    }
    return ferror(import->file) ? cannot_read(error)
                                : fail(error, ERROR_INVALID, "the file is truncated");
}

bool import_seek(const Import *import, int64_t offset, Error *error) {
    return fseeko(import->file, offset, SEEK_SET) == 0 || cannot_read(error);
}

bool range_check(const double range[2], Error *error) {
    return isnan(range[0]) || range[0] < range[1] ||
           fail(error, ERROR_INVALID, "'range' must go from low to high, not from %g to %g",
                range[0], range[1]);
}

bool import_measure(Import *import, Error *error) {
    if (fseeko(import->file, 0, SEEK_END) != 0 || (import->size = ftello(import->file)) < 0) {
        return cannot_read(error);
    }
    return true;
}

static void note_unused_options(const Import *import, const Importer *importer) {
    const ImportOptions *options = import->options;
    const struct {
        unsigned use;
        bool is_given;
        const char *flag;
    } uses[] = {
        {USES_RANGE, !isnan(options->range[0]), "--range"},
        {USES_SIZE, options->size[0] != 0, "--size"},
        {USES_BYTE_ORDER, options->byte_order >= 0, "--byte-order"},
        {USES_DEPTH, options->depth >= 0, "--depth"},
        {USES_NODATA, !isnan(options->nodata), "--nodata"},
        {USES_TABLE, options->skip_rows >= 0, "--skip-rows"},
        {USES_TABLE, options->skip_cols >= 0, "--skip-cols"},
        {USES_TABLE, options->layout >= 0, "--layout"},
        {USES_DECIMAL, options->decimal >= 0, "--decimal"},
        {USES_ENCODING, options->encoding >= 0, "--encoding"},
        {USES_TILE, options->tile[0] != '\0', "--tile"},
        {USES_LEGEND, options->legend[0] != '\0', "--legend"},
        {USES_FIRST_ROW, options->first_row >= 0, "--first-row"},
    };
    for (int i = 0; i < COUNT_OF(uses); i++) {
        if (uses[i].is_given && !(importer->uses & uses[i].use)) {
            notes_add(import->notes, "Ignored %s, which does not apply to %s.", uses[i].flag,
                      importer->name);
        }
    }
}

static void note_likely_voids(Notes *notes, double lowest) {
    static const double usual_marks[] = {-9999, -32767, -32768, -99999};
    for (int i = 0; i < COUNT_OF(usual_marks); i++) {
        if (lowest == usual_marks[i]) {
            notes_add(notes, "Took %g as a height. If it marks voids, give --nodata %g.", lowest,
                      lowest);
        }
    }
}

// Leaves as much room to dig and build as a flat world has.
static void widen_bounds(Terrain *terrain, HeightStats heights, Notes *notes) {
    const Grid *grid = terrain_grid(terrain);
    double limit = grid_height_limit(grid);
    double low = -DEFAULT_BOUND;
    double high = DEFAULT_BOUND;
    if (heights.min < low) {
        low = fmax(floor(heights.min) - DEFAULT_BOUND, -limit);
    }
    if (heights.max > high) {
        high = fmin(ceil(heights.max) + DEFAULT_BOUND, limit);
    }
    if (high - low > 2 * DEFAULT_BOUND) {
        terrain_set_setting(terrain, SETTING_FLOOR, grid_sample(grid, low));
        terrain_set_setting(terrain, SETTING_CEILING, grid_sample(grid, high));
        notes_add(notes, "Heights run from %.7g to %.7g m, so the bounds are %.0f to %.0f m.",
                  heights.min, heights.max, low, high);
    }
}

bool import_any(const Import *import, Error *error) {
    if (import->size == 0) {
        return fail(error, ERROR_INVALID, "the file is empty");
    }
    const Importer *importer = importer_detect(import, error);
    if (!importer) {
        return false;
    }
    import->notes->format = importer->name;
    note_unused_options(import, importer);
    import_z_unit(import, 1);
    return import_seek(import, 0, error) && importer->read(import, error);
}

static Terrain *finish(const Import *import, Error *error) {
    memcpy(import->notes->file_size, import->intake->file_size, sizeof import->notes->file_size);
    note_likely_voids(import->notes, intake_lowest(import->intake));
    Terrain *terrain = intake_finish(import->intake);
    HeightStats heights = terrain_height_stats(terrain);
    if (isnan(heights.min)) {
        notes_add(import->notes, "The file holds no ground: every sample is a void.");
    }
    widen_bounds(terrain, heights, import->notes);
    if (import->options->fill_voids &&
        !terrain_fill_voids(terrain, import->intake->progress, error)) {
        terrain_free(terrain);
        return NULL;
    }
    return terrain;
}

const char *import_without_folder(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}

Terrain *import_file(FILE *file, const ImportOptions *options, Notes *notes, Progress *progress,
                     Error *error) {
    Intake intake = {.options = options, .progress = progress};
    Aux aux;
    Import import = {.file = file,
                     .name = import_without_folder(options->filename),
                     .projection = options->prj[0] ? options->prj : NULL,
                     .tfw = options->tfw[0] ? options->tfw : NULL,
                     .hdr = options->hdr[0] ? options->hdr : NULL,
                     .aux = &aux,
                     .options = options,
                     .notes = notes,
                     .intake = &intake};
    if (!range_check(options->range, error) ||
        !aux_parse(options->aux, strlen(options->aux), &aux, error) ||
        !import_measure(&import, error)) {
        return NULL;
    }
    Terrain *terrain = import_any(&import, error) ? finish(&import, error) : NULL;
    intake_free(&intake);
    return terrain;
}
