#include "server/formats/export/bundle_scenery.h"

#include "common/base/text.h"
#include "server/formats/export/gltf_scenery.h"
#include "server/formats/export/gltf_write.h"

#include <inttypes.h>
#include <stdlib.h>

static void write_row(FILE *file, const Layout *layout, const SceneryKind *kind,
                      const SceneryCopy *copy) {
    EnginePose pose = layout->engine->pose((Point){copy->x, copy->y, copy->z}, copy->turn,
                                           layout->rows * layout->size_y);
    fprintf(file, "%" PRId64 ",%s,%.3f,%.3f,%.3f,%g,%g,%" PRId64 "\n", copy->id, kind->name, pose.x,
            pose.y, pose.z, pose.yaw, copy->scale, copy->group);
}

static bool pack_list(ZipWriter *zip, const Layout *layout, const ScenerySet *set, Error *error) {
    MemoryFile list;
    if (!memory_file_open(&list, error)) {
        return false;
    }
    fputs("id,mesh,x,y,z,yaw,scale,group\n", list.file);
    for (int i = 0; i < set->kind_count; i++) {
        for (int copy = 0; copy < set->kinds[i].copy_count; copy++) {
            write_row(list.file, layout, &set->kinds[i], &set->kinds[i].copies[copy]);
        }
    }
    bool packed = memory_file_flush(&list, error) &&
                  zip_writer_add(zip, SCENERY_LIST, list.bytes, list.size, error);
    memory_file_close(&list);
    return packed;
}

static bool pack_mesh(ZipWriter *zip, const SceneryKind *kind, Error *error) {
    GltfDocument document = gltf_document_new();
    gltf_add_specimen(&document, kind);
    char *name = text_format("scenery/%s.glb", kind->name);
    MemoryFile glb = {0};
    bool packed = memory_file_open(&glb, error) && gltf_write_binary(&document, glb.file, error) &&
                  memory_file_flush(&glb, error) &&
                  zip_writer_add(zip, name, glb.bytes, glb.size, error);
    memory_file_close(&glb);
    free(name);
    gltf_document_free(&document);
    return packed;
}

bool bundle_pack_scenery(ZipWriter *zip, const Layout *layout, const ScenerySet *set,
                         Error *error) {
    bool packed = set->kind_count == 0 || pack_list(zip, layout, set, error);
    for (int i = 0; packed && i < set->kind_count; i++) {
        packed = pack_mesh(zip, &set->kinds[i], error);
    }
    return packed;
}
