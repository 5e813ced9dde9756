// Builds a glTF 2.0 document, and the list of what its one buffer holds.
#pragma once

#include "common/mesh/surface.h"

#include <jansson.h>

// The numbers of the glTF specification.
enum {
    GL_UNSIGNED_SHORT = 5123,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_LINEAR = 9729,
    GL_LINEAR_MIPMAP_LINEAR = 9987,
    GL_CLAMP_TO_EDGE = 33071,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963,
};

// Bytes that are lent until the document has been written.
typedef struct {
    const void *bytes;
    size_t size;
} GltfView;

typedef struct {
    json_t *root;
    GltfView *views; // one after the other in the buffer, each padded to GLTF_ALIGNMENT
    int view_count;
    size_t buffer_size;
    void **kept; // memory that goes with it
    int kept_count;
} GltfDocument;

enum {
    GLTF_ALIGNMENT = 4
};

static inline size_t gltf_padding(size_t size) {
    return (GLTF_ALIGNMENT - size % GLTF_ALIGNMENT) % GLTF_ALIGNMENT;
}

typedef struct {
    const char *name; // of its node, its mesh and its material
    const SurfaceVertex *vertices;
    int vertex_count;
    const MeshTriangle *triangles;
    int triangle_count;
    json_t *material; // taken over
} GltfSurface;

// One empty scene.
GltfDocument gltf_document_new(void);
void gltf_document_free(GltfDocument *document);

// Returns the texture's number. It is filtered smoothly, and does not repeat.
int gltf_add_texture(GltfDocument *document, const void *png, size_t size);

void gltf_add_surface(GltfDocument *document, const GltfSurface *surface);

// The parts that those are made of. Each takes over the JSON that it is given, and an int that
// comes back is the new item's number in its list.

int gltf_append(GltfDocument *document, const char *list, json_t *item);

// Takes over memory that a view is to be lent, and returns it.
void *gltf_keep(GltfDocument *document, void *bytes);

// `view` holds any further members.
int gltf_add_view(GltfDocument *document, const void *bytes, size_t size, json_t *view);
json_t *gltf_accessor(int view, size_t offset, int component, const char *type, int count);

// A view of vertices that each begin with a position; and the accessor of those positions.
int gltf_add_vertices(GltfDocument *document, const void *vertices, int count, size_t stride);
int gltf_add_positions(GltfDocument *document, int view, const void *vertices, int count,
                       size_t stride);

// Three uint32_t for each triangle.
int gltf_add_indices(GltfDocument *document, const void *corners, int triangle_count);

int gltf_add_mesh(GltfDocument *document, const char *name, json_t *attributes, int indices,
                  int material);
void gltf_add_to_scene(GltfDocument *document, json_t *node);
