#include "common/base/memory.h"
#include "common/terrain/resample.h"
#include "server/formats/export/analysis.h"
#include "server/formats/export/maps.h"
#include "server/formats/format.h"
#include "server/formats/geo/crs.h"

#include <math.h>

static const char *const extensions[] = {"png", "r16", "raw",  "r32", "tif", "tiff",    "asc",
                                         "prj", "glb", "gltf", "stl", "zip", "geojson", NULL};
static const Exporter *const exporters[] = {
    &png_exporter,     &r16_exporter,    &r16_exporter,         &r32_exporter, &geotiff_exporter,
    &geotiff_exporter, &asc_exporter,    &prj_exporter,         &glb_exporter, &gltf_exporter,
    &stl_exporter,     &bundle_exporter, &reach_bands_exporter,
};

_Static_assert(COUNT_OF(extensions) == COUNT_OF(exporters) + 1, "an extension for each exporter");

static const char *const map_names[] = {
    [MAP_COLOUR] = "colour",   [MAP_SHADED] = "shaded",
    [MAP_NORMALS] = "normals", [MAP_HILLSHADE] = "hillshade",
    [MAP_WEIGHTS] = "weights", [MAP_SLOPE] = "slope",
    [MAP_REACH] = "reach",     NULL,
};
static const char *const engine_names[] = {"unity", "unreal", "godot", NULL};
const char *const export_scenery_names[] = {
    [SCENERY_FULL] = "full",
    [SCENERY_MIDDLE] = "middle",
    [SCENERY_COARSE] = "coarse",
    [EXPORT_NO_SCENERY] = "none",
    NULL,
};

const Param export_params[] = {
    {PARAM(ExportOptions, format, PARAM_CHOICE), .choices = extensions, .required = true,
     .help = "The kind of file, by its extension"},
    {PARAM(ExportOptions, region, PARAM_BOX), .unit = "m", .min = -MAX_COORDINATE,
     .max = MAX_COORDINATE, .fallback = NAN,
     .help = "Only the samples between two corners, x and y of each"},
    {PARAM(ExportOptions, range, PARAM_PAIR), .unit = "m", .min = -MAX_HEIGHT, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "Heights of 0 and 65535; by default the lowest and the highest"},
    {PARAM(ExportOptions, max_error, PARAM_NUMBER), .unit = "m", .min = 0, .max = MAX_HEIGHT,
     .fallback = NAN, .help = "Farthest that a mesh may lie above or below any sample"},
    {PARAM(ExportOptions, print_size, PARAM_NUMBER), .unit = "mm", .min = 1, .max = 10000,
     .fallback = NAN, .help = "The longer side of an .stl; by default a metre is a millimetre"},
    {PARAM(ExportOptions, map, PARAM_CHOICE), .choices = map_names, .fallback = -1,
     .help = "What a .png shows in place of heights; slope and reach go in a .tif too"},
    {PARAM(ExportOptions, material, PARAM_CHOICE), .choices = material_names, .fallback = -1,
     .help = "With --map weights, the weight of this one alone, in grey"},
    {.name = "for",
     .type = PARAM_CHOICE,
     .offset = offsetof(ExportOptions, engine),
     .choices = engine_names,
     .fallback = -1,
     .help = "The engine that a .zip is for"},
    {PARAM(ExportOptions, tile_size, PARAM_INTEGER), .unit = "samples", .min = 33,
     .max = GRID_MAX_SIDE, .help = "The longest side of a tile in a .zip; by default the engine's"},
    {PARAM(ExportOptions, scenery, PARAM_CHOICE), .choices = export_scenery_names, .fallback = -1,
     .help = "The detail of scenery; by default the finest that is not too heavy"},
    {PARAM(ExportOptions, gpu_instancing, PARAM_FLAG),
     .help = "Lists scenery by EXT_mesh_gpu_instancing, which three.js draws faster"},
    {0},
};

static const Exporter *exporter_of(const ExportOptions *options) {
    const Exporter *exporter = exporters[options->format];
    return exporter == &png_exporter && options->map >= 0 ? &map_exporter : exporter;
}

static bool check_all_are_taken(const ExportOptions *options, Error *error) {
    const struct {
        bool is_given;
        unsigned flag;
        const char *name, *takers;
    } rules[] = {
        {!isnan(options->range[0]), TAKES_RANGE, "range", "16-bit heights"},
        {!isnan(options->max_error), TAKES_MAX_ERROR, "max_error", "meshes"},
        {!isnan(options->print_size), TAKES_PRINT_SIZE, "print_size", ".stl"},
        {options->map >= 0, TAKES_MAP, "map", ".png, .tif and .geojson"},
        {options->engine >= 0, TAKES_ENGINE, "for", ".zip"},
        {options->tile_size > 0, TAKES_ENGINE, "tile_size", ".zip"},
        {options->scenery >= 0, TAKES_SCENERY, "scenery", ".glb, .gltf and .zip"},
        {options->gpu_instancing, TAKES_GPU_INSTANCING, "gpu_instancing", ".glb and .gltf"},
    };
    const Exporter *exporter = exporter_of(options);
    for (int i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].is_given && !(exporter->takes & rules[i].flag)) {
            return fail(error, ERROR_INVALID, "'%s' applies to %s, not to %s.%s", rules[i].name,
                        rules[i].takers, exporter == &map_exporter ? "a map in " : "",
                        export_extension(options));
        }
    }
    return true;
}

static bool check_choices(const ExportOptions *options, Error *error) {
    if (options->material >= 0 && options->map != MAP_WEIGHTS) {
        return fail(error, ERROR_INVALID, "'material' applies to --map weights");
    }
    if (options->material == MATERIAL_NATURAL) {
        return fail(error, ERROR_INVALID,
                    "natural ground has no weight: it counts as grass, rock, sand and snow");
    }
    if (exporter_of(options) == &bundle_exporter && options->engine < 0) {
        return fail(error, ERROR_INVALID, "a .zip needs its engine: --for unity, unreal or godot");
    }
    return true;
}

static bool check_map(const ExportOptions *options, const Grid *grid, Error *error) {
    const Exporter *exporter = exporter_of(options);
    if (exporter == &geotiff_exporter && options->map >= 0 && !map_is_analysis(options->map)) {
        return fail(error, ERROR_INVALID,
                    "a .tif holds heights, slope or reach; the map of %s is a .png",
                    map_names[options->map]);
    }
    if (exporter == &prj_exporter && !grid_is_on_earth(grid)) {
        return fail(error, ERROR_INVALID,
                    "a .prj names a coordinate system, and the world has none");
    }
    if (exporter != &reach_bands_exporter) {
        return true;
    }
    if (!export_is_of_reach(options)) {
        return fail(error, ERROR_INVALID, "a .geojson holds bands of reach, and needs --map reach");
    }
    return grid_is_on_earth(grid) || fail(error, ERROR_INVALID,
                                          ".geojson holds longitudes and latitudes, and the world "
                                          "has no place on Earth; a .tif holds its metres");
}

static Rect area_of(const ExportOptions *options, const Grid *grid) {
    const double *box = options->region;
    if (isnan(box[0])) {
        return grid_area(grid);
    }
    // A corner that was meant to lie on a sample keeps it, however it was rounded.
    double slack = 1e-3 * grid_smaller_cell(grid);
    return grid_samples_within(grid, fmin(box[0], box[2]) - slack, fmin(box[1], box[3]) - slack,
                               fmax(box[0], box[2]) + slack, fmax(box[1], box[3]) + slack);
}

static bool check_area(Rect area, const Grid *grid, Error *error) {
    return (rect_width(area) >= GRID_MIN_SIDE && rect_height(area) >= GRID_MIN_SIDE) ||
           fail(error, ERROR_INVALID,
                "'region' holds %dx%d samples, and needs at least 2x2: the world runs from 0,0 to "
                "%.10g,%.10g m, east and south",
                rect_width(area), rect_height(area), (grid->width - 1) * grid->cell_x,
                (grid->height - 1) * grid->cell_y);
}

bool export_check(const ExportOptions *options, const Grid *grid, Error *error) {
    return check_all_are_taken(options, error) && check_choices(options, error) &&
           check_map(options, grid, error) && range_check(options->range, error) &&
           check_area(area_of(options, grid), grid, error);
}

bool export_is_of_reach(const ExportOptions *options) {
    return options->map == MAP_REACH;
}

const char *export_extension(const ExportOptions *options) {
    return extensions[options->format];
}

const char *export_media_type(const ExportOptions *options) {
    return exporter_of(options)->media_type;
}

bool export_reads_key(const ExportOptions *options, const Grid *grid, Key key) {
    if (key_is_shelf(key)) {
        return exporter_of(options)->takes & TAKES_SCENERY && options->scenery != EXPORT_NO_SCENERY;
    }
    // A walk may leave the region and come back.
    if (key < FIRST_TILE_KEY || export_is_of_reach(options)) {
        return true;
    }
    if (exporter_of(options) == &prj_exporter) {
        return false;
    }
    Rect tile = key_area(grid, key);
    bool is_near =
        !rect_is_empty(rect_intersection(tile, rect_grown(area_of(options, grid), 1, 1)));
    bool shows_cover = exporter_of(options)->shows_cover;
    if (key_place(grid, key).layer != LAYER_HEIGHT) {
        return is_near && shows_cover;
    }
    return is_near ||
           (shows_cover && !rect_is_empty(samples_at_level(tile, grid_level_count(grid) - 1)));
}

Terrain *export_crop(const Terrain *terrain, Rect area, Error *error) {
    if (rect_area(area) == rect_area(grid_area(terrain_grid(terrain)))) {
        return terrain_copy(terrain);
    }
    return terrain_resample(terrain, area, rect_width(area), rect_height(area), NULL, error);
}

static void note_region(const Export *export) {
    const Grid *grid = export->grid;
    if (!isnan(export->options->region[0])) {
        notes_add(export->notes, "The region is %dx%d samples, from %.10g,%.10g m.", grid->width,
                  grid->height, export->area.x0 * grid->cell_x, export->area.y0 * grid->cell_y);
    }
}

bool export_file(const Terrain *terrain, const ExportOptions *options, FILE *file, Notes *notes,
                 Progress *progress, Error *error) {
    Rect area = area_of(options, terrain_grid(terrain));
    Terrain *region = export_check(options, terrain_grid(terrain), error)
                          ? export_crop(terrain, area, error)
                          : NULL;
    if (!region) {
        return false;
    }
    Export export = {.terrain = region,
                     .grid = terrain_grid(region),
                     .world = terrain,
                     .area = area,
                     .options = options,
                     .file = file,
                     .notes = notes,
                     .progress = progress};
    note_region(&export);
    bool written = exporter_of(options)->write(&export, error) &&
                   ((fflush(file) == 0 && !ferror(file)) || output_fail(error));
    terrain_free(region);
    return written;
}
