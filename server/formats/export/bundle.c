// A ZIP for a game engine: heights at a legal size, weights, colours, and the numbers to type.
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/terrain/fill.h"
#include "common/terrain/resample.h"
#include "proto/json.h"
#include "server/formats/export/bundle_scenery.h"
#include "server/formats/export/levels.h"
#include "server/formats/export/maps.h"
#include "server/formats/export/zip_writer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    MOST_MAPS = MATERIAL_NATURAL + 2,
    STEM_SIZE = 32,
};

#define RESAMPLING_SHARE 0.25 // of the time

// The images that each tile has.
typedef struct {
    Map maps[MOST_MAPS];
    char stems[MOST_MAPS][STEM_SIZE];
    int count;
} MapList;

typedef struct {
    const Export *export;
    Bundle bundle;
    Palette palette;
    MapList list;
    ScenerySet scenery;
    ZipWriter zip;
} Packer;

// The whole of one layout's ground.
typedef struct {
    const Layout *layout;
    Terrain *ground;
    Terrain *filled; // with no voids
} Resampled;

static char *list_map(MapList *list, MapKind kind, Material material) {
    list->maps[list->count] = (Map){.kind = kind, .material = material};
    return list->stems[list->count++];
}

static void list_maps(const Bundle *bundle, MapList *list) {
    text_copy(list_map(list, MAP_COLOUR, 0), STEM_SIZE, "colour");
    for (Material material = 0; material < MATERIAL_NATURAL; material++) {
        if (!bundle->layout.engine->takes_splats) {
            snprintf(list_map(list, MAP_MATERIAL, material), STEM_SIZE, "weight_%s",
                     material_names[material]);
        } else if (material % MATERIALS_PER_LAYER == 0) {
            snprintf(list_map(list, MAP_SPLAT, material), STEM_SIZE, "splat%u",
                     material / MATERIALS_PER_LAYER);
        }
    }
    if (bundle->has_voids) {
        text_copy(list_map(list, MAP_VOIDS, 0), STEM_SIZE, "voids");
    }
}

// Takes over the name.
static bool pack(Packer *packer, char *name, MemoryFile *memory, Error *error) {
    bool packed = memory_file_flush(memory, error) &&
                  zip_writer_add(&packer->zip, name, memory->bytes, memory->size, error);
    free(name);
    return packed;
}

static Rect tile_area(const Layout *layout, int column, int row) {
    return rect_moved((Rect){0, 0, layout->width, layout->height}, column * (layout->width - 1),
                      row * (layout->height - 1));
}

static bool write_heights(const Packer *packer, const Terrain *tile, FILE *file, Error *error) {
    const Engine *engine = packer->bundle.layout.engine;
    Export part = {.terrain = tile, .grid = terrain_grid(tile), .file = file};
    PngScale scale = {.range = {packer->bundle.min, packer->bundle.max},
                      .cell = {part.grid->cell_x, part.grid->cell_y}};
    return strcmp(engine->extension, "png") == 0
               ? levels_write_png(&part, &scale, error)
               : levels_write_raw(&part, &scale, engine->order, error);
}

static bool pack_heights(Packer *packer, const Resampled *whole, int column, int row,
                         Error *error) {
    const Layout *layout = whole->layout;
    Terrain *tile = export_crop(whole->filled, tile_area(layout, column, row), error);
    MemoryFile memory = {0};
    bool packed =
        tile && memory_file_open(&memory, error) &&
        write_heights(packer, tile, memory.file, error) &&
        pack(packer, layout_file_name(layout, "heights", layout->engine->extension, column, row),
             &memory, error);
    memory_file_close(&memory);
    terrain_free(tile);
    return packed;
}

static bool pack_maps(Packer *packer, const Resampled *whole, int column, int row, Error *error) {
    MapList list = packer->list;
    MemoryFile files[MOST_MAPS] = {0};
    bool packed = true;
    for (int i = 0; packed && i < list.count; i++) {
        packed = memory_file_open(&files[i], error);
        list.maps[i].file = files[i].file;
    }
    MapSource source = map_source_within(packer->export, &packer->palette, whole->ground,
                                         tile_area(whole->layout, column, row));
    packed = packed && maps_write(&source, list.maps, list.count, packer->export->progress, error);
    for (int i = 0; i < list.count; i++) {
        packed = packed &&
                 pack(packer, layout_file_name(whole->layout, list.stems[i], "png", column, row),
                      &files[i], error);
        memory_file_close(&files[i]);
    }
    return packed;
}

// It fills before it resamples, since resampling would bend the ground at the rim of each hole.
static Terrain *without_voids(const Packer *packer, const Terrain *resampled, Error *error) {
    if (!packer->bundle.has_voids) {
        return terrain_copy(resampled);
    }
    const Export *export = packer->export;
    const Grid *grid = terrain_grid(resampled);
    Terrain *source = terrain_copy(export->terrain);
    Terrain *filled = terrain_fill_voids(source, export->progress, error)
                          ? terrain_resample(source, grid_area(export->grid), grid->width,
                                             grid->height, NULL, error)
                          : NULL;
    terrain_free(source);
    return filled;
}

static bool pack_layout(Packer *packer, const Layout *layout, Error *error) {
    const Export *export = packer->export;
    Rect last = tile_area(layout, layout->columns - 1, layout->rows - 1);
    progress_phase(export->progress, 0, RESAMPLING_SHARE);
    Resampled whole = {.layout = layout};
    whole.ground =
        terrain_resample(export->world, export->area, last.x1, last.y1, export->progress, error);
    if (!whole.ground) {
        return false;
    }
    whole.filled = without_voids(packer, whole.ground, error);
    bool packed = whole.filled;
    int count = layout->columns * layout->rows;
    double share = (1 - RESAMPLING_SHARE) / count;
    for (int i = 0; packed && i < count; i++) {
        progress_phase(export->progress, 1 - (count - i) * share, 1 - (count - i - 1) * share);
        packed = pack_heights(packer, &whole, i % layout->columns, i / layout->columns, error) &&
                 pack_maps(packer, &whole, i % layout->columns, i / layout->columns, error);
    }
    terrain_free(whole.filled);
    terrain_free(whole.ground);
    return packed;
}

static json_t *describe_tile(const Layout *layout, int column, int row) {
    char *name = layout_file_name(layout, "heights", layout->engine->extension, column, row);
    json_t *tile = json_pack("{s:s, s:i, s:i, s:o, s:o}", "heights", name, "column", column, "row",
                             row, "x", json_from_double(column * layout->size_x), "y",
                             json_from_double(row * layout->size_y));
    free(name);
    return tile;
}

static void write_description(FILE *file, const Bundle *bundle) {
    const Layout *layout = &bundle->layout;
    json_t *tiles = json_array();
    for (int i = 0; i < layout->columns * layout->rows; i++) {
        json_array_append_new(tiles,
                              describe_tile(layout, i % layout->columns, i / layout->columns));
    }
    json_t *about =
        json_pack("{s:O, s:i, s:i, s:o, s:o, s:o, s:o, s:o, s:i, s:i, s:o}", "heights",
                  json_object_get(json_array_get(tiles, 0), "heights"), "width", layout->width,
                  "height", layout->height, "size_x", json_from_double(layout->size_x), "size_y",
                  json_from_double(layout->size_y), "min", json_from_double(bundle->min), "max",
                  json_from_double(bundle->max), "water", json_from_double(bundle->water),
                  "columns", layout->columns, "rows", layout->rows, "tiles", tiles);
    json_object_set_new(about, "scenery",
                        bundle->has_scenery ? json_string(SCENERY_LIST) : json_null());
    json_dumpf(about, file, JSON_INDENT(2));
    fputc('\n', file);
    json_decref(about);
}

static bool pack_text(Packer *packer, const char *name, void (*write)(FILE *, const Bundle *),
                      Error *error) {
    MemoryFile memory;
    if (!memory_file_open(&memory, error)) {
        return false;
    }
    write(memory.file, &packer->bundle);
    bool packed = pack(packer, text_format("%s", name), &memory, error);
    memory_file_close(&memory);
    return packed;
}

static void note_bundle(const Bundle *bundle, int64_t voids, Notes *notes) {
    const Layout *layout = &bundle->layout;
    notes_add(notes, "The heights are %dx%d samples, as %s needs; README.txt says what to type.",
              layout->width, layout->height, layout->engine->name);
    if (layout->columns * layout->rows > 1) {
        notes_add(notes, "It is %d by %d tiles of that size, which share their edges.",
                  layout->columns, layout->rows);
    }
    if (bundle->true_shape.columns) {
        notes_add(notes, "The ground is not square, so use the files in %s, whose cells are.",
                  bundle->true_shape.folder);
    }
    if (voids > 0) {
        notes_add(notes, "Voids (%" PRId64 ") were filled in; the voids image shows where.", voids);
    }
}

static bool plan_bundle(Packer *packer, Error *error) {
    const Export *export = packer->export;
    const ExportOptions *options = export->options;
    Bundle *bundle = &packer->bundle;
    HeightStats heights = terrain_height_stats(export->terrain);
    if (isnan(heights.min)) {
        return fail(error, ERROR_INVALID, "there is no ground to export: every sample is a void");
    }
    if (!layout_fit(&engines[options->engine], export->grid, (int)options->tile_size,
                    &bundle->layout, error) ||
        !palette_fit(export->world, &packer->palette, error) ||
        !scenery_set_gather(export, &packer->scenery, error)) {
        return false;
    }
    bundle->has_scenery = packer->scenery.copy_count > 0;
    bundle->true_shape = layout_true_shape(&bundle->layout, export->grid);
    bundle->water = packer->palette.water;
    bundle->has_voids = heights.voids > 0;
    note_bundle(bundle, heights.voids, export->notes);
    heights.voids = 0;
    PngScale scale = levels_choose_scale(export, heights);
    bundle->min = scale.range[0];
    bundle->max = scale.range[1];
    list_maps(bundle, &packer->list);
    return true;
}

static bool pack_layouts(Packer *packer, Error *error) {
    const Bundle *bundle = &packer->bundle;
    if (!bundle->true_shape.columns) {
        return pack_layout(packer, &bundle->layout, error);
    }
    progress_narrow(packer->export->progress, 0, 0.5);
    if (!pack_layout(packer, &bundle->layout, error)) {
        return false;
    }
    progress_narrow(packer->export->progress, 0.5, 1);
    return pack_layout(packer, &bundle->true_shape, error);
}

static bool write_bundle(const Export *export, Error *error) {
    Packer packer = {.export = export, .zip = {.file = export->file}};
    bool written =
        plan_bundle(&packer, error) &&
        pack_text(&packer, "README.txt", engine_write_readme, error) &&
        pack_text(&packer, "terrain.json", write_description, error) &&
        pack_layouts(&packer, error) &&
        bundle_pack_scenery(&packer.zip, &packer.bundle.layout, &packer.scenery, error) &&
        zip_writer_finish(&packer.zip, error);
    zip_writer_free(&packer.zip);
    palette_free(&packer.palette);
    scenery_set_free(&packer.scenery);
    return written;
}

const Exporter bundle_exporter = {
    .media_type = "application/zip",
    .takes = TAKES_RANGE | TAKES_ENGINE | TAKES_SCENERY,
    .shows_cover = true,
    .write = write_bundle,
};
