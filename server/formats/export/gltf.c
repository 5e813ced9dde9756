// glTF 2.0, binary or as text: a mesh named "terrain" with its colours, one named "water", and
// the scenery.
#include "common/base/memory.h"
#include "common/terrain/resample.h"
#include "server/formats/export/gltf_scenery.h"
#include "server/formats/export/gltf_write.h"
#include "server/formats/export/maps.h"
#include "server/formats/export/meshing.h"

#include <inttypes.h>

enum {
    MAX_TEXTURE_SIDE = 4097, // a larger one is more than phones can draw
};

#define MESHING_SHARE 0.4 // of the time

typedef struct {
    Mesh mesh;
    SurfaceVertex *vertices;
    SurfaceVertex water[4];
    MemoryFile texture;
    GltfDocument document;
} Model;

static bool draw_texture(const Export *export, const int size[2], FILE *file, Error *error) {
    Palette palette;
    Terrain *smaller = NULL;
    MapSource source = map_source_of(export, &palette);
    if (size[0] != export->grid->width || size[1] != export->grid->height) {
        smaller = terrain_resample(export->world, export->area, size[0], size[1], NULL, error);
        if (!smaller) {
            return false;
        }
        source = map_source_within(export, &palette, smaller, grid_area(terrain_grid(smaller)));
    }
    Map map = {.kind = MAP_COLOUR, .file = file};
    bool drawn = palette_fit(export->world, &palette, error) &&
                 maps_write(&source, &map, 1, export->progress, error);
    palette_free(&palette);
    terrain_free(smaller);
    return drawn;
}

static bool add_ground(const Export *export, Model *model, Error *error) {
    int size[2] = {int_min(export->grid->width, MAX_TEXTURE_SIDE),
                   int_min(export->grid->height, MAX_TEXTURE_SIDE)};
    progress_phase(export->progress, 0, MESHING_SHARE);
    if (!meshing_build(export, &model->mesh, error)) {
        return false;
    }
    progress_phase(export->progress, MESHING_SHARE, 1);
    if (!memory_file_open(&model->texture, error) ||
        !draw_texture(export, size, model->texture.file, error) ||
        !memory_file_flush(&model->texture, error)) {
        return false;
    }
    int texture = gltf_add_texture(&model->document, model->texture.bytes, model->texture.size);
    model->vertices = surface_vertices(&model->mesh, export->grid, size);
    GltfSurface ground = {
        .name = "terrain",
        .vertices = model->vertices,
        .vertex_count = model->mesh.vertex_count,
        .triangles = model->mesh.triangles,
        .triangle_count = model->mesh.triangle_count,
        .material = json_pack("{s:{s:{s:i}, s:i}}", "pbrMetallicRoughness", "baseColorTexture",
                              "index", texture, "metallicFactor", 0),
    };
    gltf_add_surface(&model->document, &ground);
    return true;
}

// One glassy sheet. The ground's texture shows the depth beneath it.
static void add_water(const Export *export, int32_t level, Model *model) {
    static const MeshTriangle triangles[] = {{{0, 2, 1}}, {{1, 2, 3}}};
    const Grid *grid = export->grid;
    for (int i = 0; i < COUNT_OF(model->water); i++) {
        int column = i % 2 * (grid->width - 1);
        int row = i / 2 * (grid->height - 1);
        model->water[i] = (SurfaceVertex){
            .position = {(float)(column * grid->cell_x), (float)grid_metres(grid, level),
                         (float)(row * grid->cell_y)},
            .normal = {0, 1, 0},
        };
    }
    GltfSurface water = {
        .name = "water",
        .vertices = model->water,
        .vertex_count = COUNT_OF(model->water),
        .triangles = triangles,
        .triangle_count = COUNT_OF(triangles),
        .material = json_pack("{s:s, s:b, s:{s:[f,f,f,f], s:i, s:f}}", "alphaMode", "BLEND",
                              "doubleSided", true, "pbrMetallicRoughness", "baseColorFactor", 0.02,
                              0.2, 0.3, 0.4, "metallicFactor", 0, "roughnessFactor", 0.15),
    };
    gltf_add_surface(&model->document, &water);
}

static bool add_scenery(const Export *export, Model *model, Error *error) {
    ScenerySet set;
    bool added = scenery_set_gather(export, &set, error) &&
                 gltf_add_scenery(&model->document, &set, export->options->gpu_instancing, error);
    scenery_set_free(&set);
    return added;
}

static bool build_model(const Export *export, Model *model, Error *error) {
    if (!add_ground(export, model, error)) {
        return false;
    }
    HeightStats heights = terrain_height_stats(export->terrain);
    int32_t level = terrain_setting(export->terrain, SETTING_WATER);
    if (level != SAMPLE_VOID && grid_metres(export->grid, level) > heights.min) {
        add_water(export, level, model);
    }
    if (heights.voids > 0) {
        notes_add(export->notes, "Voids (%" PRId64 ") are left as holes.", heights.voids);
    }
    return add_scenery(export, model, error);
}

typedef bool DocumentWriter(const GltfDocument *document, FILE *file, Error *error);

static bool write_model(const Export *export, DocumentWriter *write, Error *error) {
    Model model = {.document = gltf_document_new()};
    bool written =
        build_model(export, &model, error) && write(&model.document, export->file, error);
    gltf_document_free(&model.document);
    memory_file_close(&model.texture);
    free(model.vertices);
    mesh_free(&model.mesh);
    return written;
}

static bool write_glb(const Export *export, Error *error) {
    return write_model(export, gltf_write_binary, error);
}

static bool write_gltf(const Export *export, Error *error) {
    return write_model(export, gltf_write_text, error);
}

const Exporter glb_exporter = {
    .media_type = "model/gltf-binary",
    .takes = TAKES_MAX_ERROR | TAKES_SCENERY | TAKES_GPU_INSTANCING,
    .shows_cover = true,
    .write = write_glb,
};

const Exporter gltf_exporter = {
    .media_type = "model/gltf+json",
    .takes = TAKES_MAX_ERROR | TAKES_SCENERY | TAKES_GPU_INSTANCING,
    .shows_cover = true,
    .write = write_gltf,
};
