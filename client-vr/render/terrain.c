#include "client-vr/render/terrain.h"

#include "client-vr/render/textures.h"
#include "common/base/buffer.h"
#include "common/base/memory.h"

#include <cglm/struct.h>
#include <string.h>

enum {
    STRIDE_COUNT = TILE_BITS + 1, // 1, 2, 4 and so on, to a whole tile
    UNDERSIDE = 4,                // after the sides: north, east, south and west
    GROUND_PROGRAMS = PROGRAM_GHOST + 1,
};

#define INDOOR_HAZE 1e9    // metres: none
#define OUTDOOR_HAZE 12000 // metres

// As shaders/patch.glsl and shaders/wall.vertex.glsl take it.
typedef struct {
    int32_t column, row, level, stride;
    int32_t edge_strides[4];
    int32_t slots[DRAWN_LAYERS], ghost;
    int32_t side;
} Instance;

// Instances that one program draws with one mesh.
typedef struct {
    Buffer instances;
    size_t offset; // in the GPU's buffer
} Batch;

struct TerrainPainter {
    GLuint pages, noise;
    GLuint vertex_array, instance_buffer;
    GLuint meshes[STRIDE_COUNT];
    Batch batches[GROUND_PROGRAMS][STRIDE_COUNT];
};

// Diagonals run from north-west to south-east, so that snapping an edge flips no triangle.
static void fill_mesh(GLuint mesh, int stride) {
    Buffer indices = {0};
    for (int row = 0; row < TILE_SIDE; row += stride) {
        for (int column = 0; column < TILE_SIDE; column += stride) {
            uint16_t north = row * (TILE_SIDE + 1) + column;
            uint16_t south = north + stride * (TILE_SIDE + 1);
            uint16_t cell[] = {north, south, south + stride, north, south + stride, north + stride};
            buffer_append(&indices, cell, sizeof cell);
        }
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)indices.size, indices.bytes, GL_STATIC_DRAW);
    buffer_free(&indices);
}

TerrainPainter *terrain_painter_new(void) {
    TerrainPainter *painter = memory_new(1, sizeof *painter);
    painter->pages = pages_texture_new();
    painter->noise = noise_texture_new();
    glGenVertexArrays(1, &painter->vertex_array);
    glBindVertexArray(painter->vertex_array);
    glGenBuffers(1, &painter->instance_buffer);
    glGenBuffers(STRIDE_COUNT, painter->meshes);
    for (int i = 0; i < STRIDE_COUNT; i++) {
        fill_mesh(painter->meshes[i], 1 << i);
    }
    for (int location = 0; location < 4; location++) {
        glVertexAttribDivisor(location, 1);
    }
    return painter;
}

void terrain_painter_free(TerrainPainter *painter) {
    for (int program = 0; program < GROUND_PROGRAMS; program++) {
        for (int i = 0; i < STRIDE_COUNT; i++) {
            buffer_free(&painter->batches[program][i].instances);
        }
    }
    glDeleteBuffers(STRIDE_COUNT, painter->meshes);
    glDeleteBuffers(1, &painter->instance_buffer);
    glDeleteVertexArrays(1, &painter->vertex_array);
    glDeleteTextures(1, &painter->noise);
    glDeleteTextures(1, &painter->pages);
    free(painter);
}

static int first_column(const Patch *patch) {
    return patch->x * (TILE_SIDE << patch->level);
}

static int first_row(const Patch *patch) {
    return patch->y * (TILE_SIDE << patch->level);
}

static void enlist(TerrainPainter *painter, ProgramName program, const Patch *patch, int side) {
    Instance instance = {.column = first_column(patch),
                         .row = first_row(patch),
                         .level = patch->level,
                         .stride = patch->stride,
                         .ghost = patch->ghost,
                         .side = side};
    memcpy(instance.edge_strides, patch->edge_strides, sizeof instance.edge_strides);
    memcpy(instance.slots, patch->pages, sizeof instance.slots);
    Batch *batch = &painter->batches[program][__builtin_ctz(patch->stride)];
    buffer_append(&batch->instances, &instance, sizeof instance);
}

static void sort_patch(TerrainPainter *painter, const Grid *grid, const Patch *patch) {
    bool is_painted =
        patch->pages[LAYER_PAINT_A] != NO_PAGE || patch->pages[LAYER_PAINT_B] != NO_PAGE;
    enlist(painter, is_painted ? PROGRAM_PAINTED_SURFACE : PROGRAM_SURFACE, patch, 0);
    if (patch->ghost != NO_PAGE) {
        enlist(painter, PROGRAM_GHOST, patch, 0);
    }
    int span = TILE_SIDE << patch->level;
    bool world_ends[] = {patch->y == 0, first_column(patch) + span >= grid->width - 1,
                         first_row(patch) + span >= grid->height - 1, patch->x == 0};
    for (int side = 0; side < COUNT_OF(world_ends); side++) {
        if (world_ends[side]) {
            enlist(painter, PROGRAM_WALL, patch, side);
        }
    }
}

static void send_batches(TerrainPainter *painter) {
    Buffer all = {0};
    for (int program = 0; program < GROUND_PROGRAMS; program++) {
        for (int i = 0; i < STRIDE_COUNT; i++) {
            Batch *batch = &painter->batches[program][i];
            batch->offset = all.size;
            if (batch->instances.size > 0) {
                buffer_append(&all, batch->instances.bytes, batch->instances.size);
            }
        }
    }
    glBindBuffer(GL_ARRAY_BUFFER, painter->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)all.size, all.bytes, GL_STREAM_DRAW);
    buffer_free(&all);
}

void terrain_painter_take(TerrainPainter *painter, const Ground *ground) {
    for (int i = 0; i < ground->upload_count; i++) {
        pages_texture_upload(painter->pages, &ground->uploads[i]);
    }
    for (int program = 0; program < GROUND_PROGRAMS; program++) {
        for (int i = 0; i < STRIDE_COUNT; i++) {
            painter->batches[program][i].instances.size = 0;
        }
    }
    for (int i = 0; i < ground->patch_count; i++) {
        sort_patch(painter, ground->grid, &ground->patches[i]);
    }
    enlist(painter, PROGRAM_WALL, &(Patch){.stride = TILE_SIDE}, UNDERSIDE);
    send_batches(painter);
}

vec3s ground_sample_place(const Ground *ground, int column, int row) {
    const Patch *patch = &ground->patches[0];
    float east = (float)((column - first_column(patch)) * ground->grid->cell_x);
    float south = (float)((row - first_row(patch)) * ground->grid->cell_y);
    return glms_vec3_muladds(ground->south, south,
                             glms_vec3_muladds(ground->east, east, patch->corner));
}

static void set_shape(GLuint program, const Ground *ground) {
    const Grid *grid = ground->grid;
    const Patch *nearest = &ground->patches[0];
    glUniform2i(glGetUniformLocation(program, "worldEnd"), grid->width - 1, grid->height - 1);
    glUniform2f(glGetUniformLocation(program, "cell"), (float)grid->cell_x, (float)grid->cell_y);
    glUniform2i(glGetUniformLocation(program, "anchorSample"), first_column(nearest),
                first_row(nearest));
    uniform_vec3(program, "anchor", nearest->corner);
    uniform_mat3(program, "worldToRoom", (mat3s){.col = {ground->east, ground->up, ground->south}});
    uniform_float(program, "exaggeration",
                  glms_vec3_norm(ground->up) / glms_vec3_norm(ground->east));
    uniform_float(program, "heightStep", grid_metres(grid, 1));
    uniform_float(program, "datum", ground->datum);
    uniform_float(program, "lowest", ground->lowest);
    uniform_float(program, "water", isnan(ground->water) ? -2 * MAX_HEIGHT : ground->water);
    uniform_int(program, "pages", UNIT_PAGES);
}

static void set_look(GLuint program, const Scene *scene) {
    const Ground *ground = &scene->ground;
    uniform_material_colours(program);
    uniform_int(program, "isWet", !isnan(ground->water));
    uniform_float(program, "shoreHeight", ground->shore);
    uniform_float(program, "relief", ground->relief);
    uniform_int(program, "noise", UNIT_NOISE);
    uniform_float(program, "noiseSpan", ground->grain_span);
    uniform_float(program, "closeGrain", scene->life_size ? 0.9 : 0);
    uniform_float(program, "hazeDistance", scene->life_size ? OUTDOOR_HAZE : INDOOR_HAZE);
}

// The first few translucent spheres mark the ground.
static void set_reaches(GLuint program, const Scene *scene) {
    vec4s reaches[MOST_REACHES] = {0};
    vec3s colours[MOST_REACHES] = {0};
    int count = 0;
    for (int i = 0; i < scene->sphere_count && count < MOST_REACHES; i++) {
        const Sphere *sphere = &scene->spheres[i];
        if (sphere->tint.alpha < 255 && sphere->radius > 0) {
            reaches[count] = glms_vec4(sphere->centre, sphere->radius);
            colours[count++] = mixable(sphere->tint.red, sphere->tint.green, sphere->tint.blue);
        }
    }
    glUniform4fv(glGetUniformLocation(program, "reaches"), MOST_REACHES, reaches[0].raw);
    glUniform3fv(glGetUniformLocation(program, "reachColours"), MOST_REACHES, colours[0].raw);
    uniform_int(program, "reachCount", count);
}

void terrain_describe(const TerrainPainter *painter, GLuint program, const Scene *scene) {
    set_shape(program, &scene->ground);
    set_look(program, scene);
    texture_bind(UNIT_PAGES, GL_TEXTURE_2D_ARRAY, painter->pages);
    texture_bind(UNIT_NOISE, GL_TEXTURE_2D, painter->noise);
}

static void draw_batch(const TerrainPainter *painter, ProgramName name, int stride_bits) {
    const Batch *batch = &painter->batches[name][stride_bits];
    int count = (int)(batch->instances.size / sizeof(Instance));
    if (count == 0) {
        return;
    }
    size_t size = sizeof(Instance);
    attribute_feed(0, 4, GL_INT, size, batch->offset + offsetof(Instance, column));
    attribute_feed(1, 4, GL_INT, size, batch->offset + offsetof(Instance, edge_strides));
    attribute_feed(2, 4, GL_INT, size, batch->offset + offsetof(Instance, slots));
    attribute_feed(3, 1, GL_INT, size, batch->offset + offsetof(Instance, side));
    int cells = TILE_SIDE >> stride_bits;
    if (name == PROGRAM_WALL) {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (cells + 1), count);
    } else {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, painter->meshes[stride_bits]);
        glDrawElementsInstanced(GL_TRIANGLES, 6 * cells * cells, GL_UNSIGNED_SHORT, NULL, count);
    }
}

static void draw_with(const TerrainPainter *painter, const Programs *programs, ProgramName name,
                      const Scene *scene, const View *view) {
    if (scene->ground.patch_count == 0) {
        return;
    }
    GLuint program = program_use(programs, name, view);
    terrain_describe(painter, program, scene);
    set_reaches(program, scene);
    glBindVertexArray(painter->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, painter->instance_buffer);
    for (int i = 0; i < STRIDE_COUNT; i++) {
        draw_batch(painter, name, i);
    }
}

void terrain_draw(const TerrainPainter *painter, const Programs *programs, const Scene *scene,
                  const View *view) {
    draw_with(painter, programs, PROGRAM_SURFACE, scene, view);
    draw_with(painter, programs, PROGRAM_PAINTED_SURFACE, scene, view);
    draw_with(painter, programs, PROGRAM_WALL, scene, view);
}

void terrain_draw_ghost(const TerrainPainter *painter, const Programs *programs, const Scene *scene,
                        const View *view) {
    draw_with(painter, programs, PROGRAM_GHOST, scene, view);
}
