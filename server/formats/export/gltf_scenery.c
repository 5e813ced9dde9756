#include "server/formats/export/gltf_scenery.h"

#include "common/base/angle.h"
#include "common/base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    MAX_NODES = 500000
};

#define INSTANCING "EXT_mesh_gpu_instancing"

typedef struct {
    float position[3];
    float normal[3];
    uint16_t colour[4]; // linear; the last only keeps the alignment
} Vertex;

static uint16_t linear_from_srgb(int level) {
    double shown = level / 255.0;
    double linear = shown <= 0.04045 ? shown / 12.92 : pow((shown + 0.055) / 1.055, 2.4);
    return (uint16_t)round(linear * UINT16_MAX);
}

static Vertex *convert_vertices(const SceneryShape *shape) {
    uint16_t linear[256];
    for (int level = 0; level < COUNT_OF(linear); level++) {
        linear[level] = linear_from_srgb(level);
    }
    Vertex *vertices = memory_new(shape->vertex_count, sizeof *vertices);
    for (int i = 0; i < shape->vertex_count; i++) {
        const SceneryVertex *own = &shape->vertices[i];
        const int8_t *normal = own->normal;
        double length = sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
        for (int axis = 0; axis < 3; axis++) {
            vertices[i].position[axis] = own->position[axis];
            vertices[i].normal[axis] =
                length > 0 ? (float)(normal[axis] / length) : (float)(axis == 1);
            vertices[i].colour[axis] = linear[own->colour[axis]];
        }
    }
    return vertices;
}

// A leaf has its crown's normal, and glTF reverses that on a back face. So each leaf's front is
// turned to the side that the normal points to: the one that is seen from outside the crown.
static void face_the_normal(const Vertex *vertices, uint32_t corners[3]) {
    const Vertex *a = &vertices[corners[0]];
    const float *b = vertices[corners[1]].position;
    const float *c = vertices[corners[2]].position;
    float agreement = 0;
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        agreement += a->normal[axis] * ((b[u] - a->position[u]) * (c[v] - a->position[v]) -
                                        (b[v] - a->position[v]) * (c[u] - a->position[u]));
    }
    if (agreement < 0) {
        uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}

static json_t *add_attributes(GltfDocument *document, Vertex *vertices, int count) {
    int view = gltf_add_vertices(document, gltf_keep(document, vertices), count, sizeof *vertices);
    json_t *colours =
        gltf_accessor(view, offsetof(Vertex, colour), GL_UNSIGNED_SHORT, "VEC3", count);
    json_object_set_new(colours, "normalized", json_true());
    int position = gltf_add_positions(document, view, vertices->position, count, sizeof *vertices);
    int normal =
        gltf_append(document, "accessors",
                    gltf_accessor(view, offsetof(Vertex, normal), GL_FLOAT, "VEC3", count));
    int colour = gltf_append(document, "accessors", colours);
    return json_pack("{s:i, s:i, s:i}", "POSITION", position, "NORMAL", normal, "COLOR_0", colour);
}

static int add_mesh(GltfDocument *document, const SceneryKind *kind, int material) {
    SceneryShape shape = scenery_mesh_flatten(&kind->mesh);
    Vertex *vertices = convert_vertices(&shape);
    uint32_t *corners = memory_copy(shape.indices, 3 * sizeof *corners * shape.triangle_count);
    for (int i = kind->mesh.solid.triangle_count; i < shape.triangle_count; i++) {
        face_the_normal(vertices, corners + 3 * i);
    }
    json_t *attributes = add_attributes(document, vertices, shape.vertex_count);
    int indices = gltf_add_indices(document, gltf_keep(document, corners), shape.triangle_count);
    scenery_shape_free(&shape);
    return gltf_add_mesh(document, kind->name, attributes, indices, material);
}

static int add_material(GltfDocument *document) {
    return gltf_append(document, "materials",
                       json_pack("{s:s, s:b, s:{s:i}}", "name", "scenery", "doubleSided", true,
                                 "pbrMetallicRoughness", "metallicFactor", 0));
}

typedef struct {
    float translation[3];
    float rotation[4];
    float scale[3];
} Transform;

// A turn about +Y, which is anticlockwise seen from above, and then a tilt on to the slope.
static Transform transform_of(const SceneryCopy *copy) {
    float scale = (float)copy->scale;
    double sine = sine_of_degrees(-copy->turn / 2);
    double cosine = cosine_of_degrees(copy->turn / 2);
    double steepness = copy->rise[0] * copy->rise[0] + copy->rise[1] * copy->rise[1];
    double upright = 1 + sqrt(1 + steepness);
    double length = sqrt(steepness + upright * upright);
    double x = -copy->rise[1] / length;
    double z = copy->rise[0] / length;
    double w = upright / length;
    return (Transform){
        .translation = {(float)copy->x, (float)copy->z, (float)copy->y},
        .rotation = {(float)(x * cosine - z * sine), (float)(w * sine),
                     (float)(z * cosine + x * sine), (float)(w * cosine)},
        .scale = {scale, scale, scale},
    };
}

static json_t *list_of(const float *numbers, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(list, numbers[i] == 0 ? json_integer(0) : json_real(numbers[i]));
    }
    return list;
}

static json_t *node_of_copy(const SceneryKind *kind, const SceneryCopy *copy, int mesh) {
    Transform transform = transform_of(copy);
    return json_pack("{s:o, s:i, s:o, s:o, s:o}", "name",
                     json_sprintf("%s_%" PRId64, kind->name, copy->id), "mesh", mesh, "translation",
                     list_of(transform.translation, 3), "rotation", list_of(transform.rotation, 4),
                     "scale", list_of(transform.scale, 3));
}

// One member of each copy's Transform, as an accessor.
static int add_column(GltfDocument *document, const SceneryKind *kind, size_t offset, int width) {
    size_t size = width * sizeof(float);
    char *column = gltf_keep(document, memory_new(kind->copy_count, size));
    for (int i = 0; i < kind->copy_count; i++) {
        Transform transform = transform_of(&kind->copies[i]);
        memcpy(column + i * size, (char *)&transform + offset, size);
    }
    int view = gltf_add_view(document, column, kind->copy_count * size, json_object());
    return gltf_append(
        document, "accessors",
        gltf_accessor(view, 0, GL_FLOAT, width == 4 ? "VEC4" : "VEC3", kind->copy_count));
}

static json_t *node_of_all_copies(GltfDocument *document, const SceneryKind *kind, int mesh) {
    int translation = add_column(document, kind, offsetof(Transform, translation), 3);
    int rotation = add_column(document, kind, offsetof(Transform, rotation), 4);
    int scale = add_column(document, kind, offsetof(Transform, scale), 3);
    return json_pack("{s:s, s:i, s:{s:{s:{s:i, s:i, s:i}}}}", "name", kind->name, "mesh", mesh,
                     "extensions", INSTANCING, "attributes", "TRANSLATION", translation, "ROTATION",
                     rotation, "SCALE", scale);
}

static void add_child(GltfDocument *document, json_t *children, json_t *node) {
    json_array_append_new(children, json_integer(gltf_append(document, "nodes", node)));
}

bool gltf_add_scenery(GltfDocument *document, const ScenerySet *set, bool uses_extension,
                      Error *error) {
    if (set->kind_count == 0) {
        return true;
    }
    if (!uses_extension && set->copy_count > MAX_NODES) {
        return fail(error, ERROR_TOO_LARGE,
                    "%d objects are too many for a node each (at most %d): use --gpu-instancing, "
                    "or a smaller --region",
                    set->copy_count, MAX_NODES);
    }
    int material = add_material(document);
    json_t *children = json_array();
    for (int i = 0; i < set->kind_count; i++) {
        const SceneryKind *kind = &set->kinds[i];
        int mesh = add_mesh(document, kind, material);
        if (uses_extension) {
            add_child(document, children, node_of_all_copies(document, kind, mesh));
        }
        for (int copy = 0; !uses_extension && copy < kind->copy_count; copy++) {
            add_child(document, children, node_of_copy(kind, &kind->copies[copy], mesh));
        }
    }
    gltf_add_to_scene(document, json_pack("{s:s, s:o}", "name", "scenery", "children", children));
    if (uses_extension) {
        // A reader without it would show one of each, all at the origin.
        gltf_append(document, "extensionsUsed", json_string(INSTANCING));
        gltf_append(document, "extensionsRequired", json_string(INSTANCING));
    }
    return true;
}

void gltf_add_specimen(GltfDocument *document, const SceneryKind *kind) {
    int mesh = add_mesh(document, kind, add_material(document));
    gltf_add_to_scene(document, json_pack("{s:s, s:i}", "name", kind->name, "mesh", mesh));
}
