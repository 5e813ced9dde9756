#include "server/formats/export/gltf_document.h"

#include "common/base/memory.h"

#include <math.h>
#include <stddef.h>

GltfDocument gltf_document_new(void) {
    return (GltfDocument){.root = json_pack("{s:{s:s, s:s}, s:i, s:[{s:[]}]}", "asset", "version",
                                            "2.0", "generator", "Knoll", "scene", 0, "scenes",
                                            "nodes")};
}

void gltf_document_free(GltfDocument *document) {
    json_decref(document->root);
    free(document->views);
    for (int i = 0; i < document->kept_count; i++) {
        free(document->kept[i]);
    }
    free(document->kept);
}

void *gltf_keep(GltfDocument *document, void *bytes) {
    document->kept = memory_grow(document->kept, document->kept_count, sizeof bytes);
    document->kept[document->kept_count++] = bytes;
    return bytes;
}

// A list may not be empty, so it is made only now.
int gltf_append(GltfDocument *document, const char *list, json_t *item) {
    if (!json_object_get(document->root, list)) {
        json_object_set_new(document->root, list, json_array());
    }
    json_t *items = json_object_get(document->root, list);
    json_array_append_new(items, item);
    return (int)json_array_size(items) - 1;
}

int gltf_add_view(GltfDocument *document, const void *bytes, size_t size, json_t *view) {
    json_object_update_new(view, json_pack("{s:i, s:I, s:I}", "buffer", 0, "byteOffset",
                                           (json_int_t)document->buffer_size, "byteLength",
                                           (json_int_t)size));
    document->views = memory_grow(document->views, document->view_count, sizeof(GltfView));
    document->views[document->view_count++] = (GltfView){bytes, size};
    document->buffer_size += size + gltf_padding(size);
    json_object_set_new(document->root, "buffers",
                        json_pack("[{s:I}]", "byteLength", (json_int_t)document->buffer_size));
    return gltf_append(document, "bufferViews", view);
}

int gltf_add_texture(GltfDocument *document, const void *png, size_t size) {
    int view = gltf_add_view(document, png, size, json_object());
    int image = gltf_append(document, "images",
                            json_pack("{s:i, s:s}", "bufferView", view, "mimeType", "image/png"));
    int sampler = gltf_append(document, "samplers",
                              json_pack("{s:i, s:i, s:i, s:i}", "magFilter", GL_LINEAR, "minFilter",
                                        GL_LINEAR_MIPMAP_LINEAR, "wrapS", GL_CLAMP_TO_EDGE, "wrapT",
                                        GL_CLAMP_TO_EDGE));
    return gltf_append(document, "textures",
                       json_pack("{s:i, s:i}", "source", image, "sampler", sampler));
}

json_t *gltf_accessor(int view, size_t offset, int component, const char *type, int count) {
    return json_pack("{s:i, s:i, s:i, s:s, s:i}", "bufferView", view, "byteOffset", (int)offset,
                     "componentType", component, "type", type, "count", count);
}

int gltf_add_vertices(GltfDocument *document, const void *vertices, int count, size_t stride) {
    return gltf_add_view(
        document, vertices, count * stride,
        json_pack("{s:i, s:i}", "byteStride", (int)stride, "target", GL_ARRAY_BUFFER));
}

int gltf_add_positions(GltfDocument *document, int view, const void *vertices, int count,
                       size_t stride) {
    double low[3] = {INFINITY, INFINITY, INFINITY};
    double high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        const float *position = (const float *)((const char *)vertices + i * stride);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fmin(low[axis], position[axis]);
            high[axis] = fmax(high[axis], position[axis]);
        }
    }
    json_t *accessor = gltf_accessor(view, 0, GL_FLOAT, "VEC3", count);
    json_object_set_new(accessor, "min", json_pack("[f,f,f]", low[0], low[1], low[2]));
    json_object_set_new(accessor, "max", json_pack("[f,f,f]", high[0], high[1], high[2]));
    return gltf_append(document, "accessors", accessor);
}

int gltf_add_indices(GltfDocument *document, const void *corners, int triangle_count) {
    int view = gltf_add_view(document, corners, 3 * sizeof(uint32_t) * triangle_count,
                             json_pack("{s:i}", "target", GL_ELEMENT_ARRAY_BUFFER));
    return gltf_append(document, "accessors",
                       gltf_accessor(view, 0, GL_UNSIGNED_INT, "SCALAR", 3 * triangle_count));
}

int gltf_add_mesh(GltfDocument *document, const char *name, json_t *attributes, int indices,
                  int material) {
    return gltf_append(document, "meshes",
                       json_pack("{s:s, s:[{s:o, s:i, s:i}]}", "name", name, "primitives",
                                 "attributes", attributes, "indices", indices, "material",
                                 material));
}

void gltf_add_to_scene(GltfDocument *document, json_t *node) {
    json_t *scene = json_array_get(json_object_get(document->root, "scenes"), 0);
    json_array_append_new(json_object_get(scene, "nodes"),
                          json_integer(gltf_append(document, "nodes", node)));
}

static json_t *add_attributes(GltfDocument *document, const GltfSurface *surface) {
    _Static_assert(offsetof(SurfaceVertex, position) == 0, "a vertex begins with its position");
    int count = surface->vertex_count;
    int view = gltf_add_vertices(document, surface->vertices, count, sizeof(SurfaceVertex));
    int positions =
        gltf_add_positions(document, view, surface->vertices, count, sizeof(SurfaceVertex));
    int normals =
        gltf_append(document, "accessors",
                    gltf_accessor(view, offsetof(SurfaceVertex, normal), GL_FLOAT, "VEC3", count));
    json_t *attributes = json_pack("{s:i, s:i}", "POSITION", positions, "NORMAL", normals);
    if (json_object_get(json_object_get(surface->material, "pbrMetallicRoughness"),
                        "baseColorTexture")) {
        json_t *places = gltf_accessor(view, offsetof(SurfaceVertex, uv), GL_FLOAT, "VEC2", count);
        json_object_set_new(attributes, "TEXCOORD_0",
                            json_integer(gltf_append(document, "accessors", places)));
    }
    return attributes;
}

void gltf_add_surface(GltfDocument *document, const GltfSurface *surface) {
    json_t *attributes = add_attributes(document, surface);
    int indices = gltf_add_indices(document, surface->triangles, surface->triangle_count);
    json_object_set_new(surface->material, "name", json_string(surface->name));
    int material = gltf_append(document, "materials", surface->material);
    int mesh = gltf_add_mesh(document, surface->name, attributes, indices, material);
    gltf_add_to_scene(document, json_pack("{s:s, s:i}", "name", surface->name, "mesh", mesh));
}
