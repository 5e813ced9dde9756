#include "client-vr/render/scenery/painter.h"

#include "client-vr/render/scenery/atlas.h"
#include "client-vr/render/scenery/programs.h"
#include "client-vr/render/textures.h"
#include "common/base/memory.h"

#include <string.h>

enum {
    CARD_CORNERS = 6,
    USE_ATTRIBUTE = 3,
};

// A buffer that shaders read as a texture.
typedef struct {
    GLuint buffer, texture;
} Table;

// The patch that is drawn over one tile of level 0.
typedef struct {
    int16_t page, level, stride, unused;
} Footing;

struct SceneryPainter {
    SceneryPrograms programs;
    CardAtlas atlas;
    uint64_t ready_cards;
    HeldShape meshes[MESH_SLOTS];
    Table objects, has_mesh;
    GLuint uses, no_vertices;
    GLuint footings;
    uint64_t footings_stamp;
    MeshDraw draws[MOST_MESH_DRAWS];
    GLint *run_firsts; // in corners
    GLsizei *run_counts;
    int draw_count, run_count;
};

static Table table_new(GLenum format) {
    Table table;
    glGenBuffers(1, &table.buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, table.buffer);
    glGenTextures(1, &table.texture);
    texture_bind(UNIT_OBJECTS, GL_TEXTURE_BUFFER, table.texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, table.buffer);
    return table;
}

static void table_free(Table *table) {
    glDeleteTextures(1, &table->texture);
    glDeleteBuffers(1, &table->buffer);
}

static void refill(GLuint buffer, const void *items, int count, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * size), items, GL_DYNAMIC_DRAW);
}

SceneryPainter *scenery_painter_new(Error *error) {
    SceneryPainter *painter = memory_new(1, sizeof *painter);
    painter->objects = table_new(GL_RGBA32F);
    painter->has_mesh = table_new(GL_R8);
    glGenBuffers(1, &painter->uses);
    glGenVertexArrays(1, &painter->no_vertices);
    glGenTextures(1, &painter->footings);
    if (!scenery_programs_link(&painter->programs, error)) {
        scenery_painter_free(painter);
        return NULL;
    }
    return painter;
}

void scenery_painter_free(SceneryPainter *painter) {
    if (!painter) {
        return;
    }
    for (int slot = 0; slot < MESH_SLOTS; slot++) {
        held_shape_free(&painter->meshes[slot]);
    }
    card_atlas_free(&painter->atlas);
    scenery_programs_free(&painter->programs);
    table_free(&painter->objects);
    table_free(&painter->has_mesh);
    glDeleteBuffers(1, &painter->uses);
    glDeleteVertexArrays(1, &painter->no_vertices);
    glDeleteTextures(1, &painter->footings);
    free(painter->run_firsts);
    free(painter->run_counts);
    free(painter);
}

static void take_shapes(SceneryPainter *painter, const SceneryPlan *plan) {
    for (int i = 0; i < plan->new_card_count; i++) {
        card_atlas_bake(&painter->atlas, painter->programs.bake, &plan->new_cards[i]);
    }
    painter->ready_cards = plan->ready_cards;
    for (int i = 0; i < plan->new_mesh_count; i++) {
        held_shape_fill(&painter->meshes[plan->new_meshes[i].slot], &plan->new_meshes[i]);
        glVertexAttribDivisor(USE_ATTRIBUTE, 1);
    }
}

static void take_choices(SceneryPainter *painter, const SceneryPlan *plan) {
    if (plan->has_new_objects) {
        refill(painter->objects.buffer, plan->objects, plan->object_count, sizeof *plan->objects);
    }
    refill(painter->has_mesh.buffer, plan->has_mesh, plan->object_count, 1);
    refill(painter->uses, plan->uses, plan->use_count, sizeof *plan->uses);
    memcpy(painter->draws, plan->draws, sizeof painter->draws);
    painter->draw_count = plan->draw_count;
    painter->run_count = plan->run_count;
    painter->run_firsts = memory_resize(painter->run_firsts, plan->run_count + 1, sizeof(GLint));
    painter->run_counts = memory_resize(painter->run_counts, plan->run_count + 1, sizeof(GLsizei));
    for (int i = 0; i < plan->run_count; i++) {
        painter->run_firsts[i] = CARD_CORNERS * plan->runs[i].first;
        painter->run_counts[i] = CARD_CORNERS * plan->runs[i].count;
    }
}

static Footing footing_of(const Patch *patch) {
    return (Footing){.page = (int16_t)patch->pages[LAYER_HEIGHT],
                     .level = (int16_t)patch->level,
                     .stride = (int16_t)patch->stride};
}

static uint64_t stamp_of(const Ground *ground) {
    uint64_t stamp = (uint64_t)ground->grid->width << 32 | (uint64_t)ground->grid->height;
    for (const Patch *patch = ground->patches; patch < ground->patches + ground->patch_count;
         patch++) {
        int numbers[] = {patch->x, patch->y, patch->level, patch->stride,
                         patch->pages[LAYER_HEIGHT]};
        for (int i = 0; i < COUNT_OF(numbers); i++) {
            stamp = mix64(stamp + (uint64_t)numbers[i]);
        }
    }
    return stamp;
}

static void take_footings(SceneryPainter *painter, const Ground *ground) {
    uint64_t stamp = stamp_of(ground);
    if (painter->footings_stamp == stamp) {
        return;
    }
    painter->footings_stamp = stamp;
    Rect tiles = tiles_covering(grid_area(ground->grid));
    Footing *footings = memory_new((size_t)tiles.x1 * tiles.y1, sizeof *footings);
    for (const Patch *patch = ground->patches; patch < ground->patches + ground->patch_count;
         patch++) {
        int span = 1 << patch->level;
        Rect whole = rect_moved((Rect){0, 0, span, span}, patch->x * span, patch->y * span);
        Rect under = rect_intersection(whole, tiles);
        for (int y = under.y0; y < under.y1; y++) {
            for (int x = under.x0; x < under.x1; x++) {
                footings[rect_index(tiles, x, y)] = footing_of(patch);
            }
        }
    }
    texture_bind(UNIT_FOOTING, GL_TEXTURE_2D, painter->footings);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16I, tiles.x1, tiles.y1, 0, GL_RGBA_INTEGER, GL_SHORT,
                 footings);
    free(footings);
}

void scenery_painter_take(SceneryPainter *painter, const Scene *scene) {
    if (scene->scenery.plan) {
        take_shapes(painter, scene->scenery.plan);
        take_choices(painter, scene->scenery.plan);
    }
    if (scene->scenery.is_shown) {
        take_footings(painter, &scene->ground);
    }
}

static void begin(const SceneryPainter *painter, GLuint program, const TerrainPainter *terrain,
                  const Scene *scene, const View *view) {
    program_begin(program, view);
    terrain_describe(terrain, program, scene);
    texture_bind(UNIT_FOOTING, GL_TEXTURE_2D, painter->footings);
    texture_bind(UNIT_OBJECTS, GL_TEXTURE_BUFFER, painter->objects.texture);
    uniform_int(program, "footings", UNIT_FOOTING);
    uniform_int(program, "objects", UNIT_OBJECTS);
}

static void draw_meshes(const SceneryPainter *painter) {
    glBindBuffer(GL_ARRAY_BUFFER, painter->uses);
    for (int i = 0; i < painter->draw_count; i++) {
        const MeshDraw *draw = &painter->draws[i];
        glBindVertexArray(painter->meshes[draw->slot].vertex_array);
        attribute_feed(USE_ATTRIBUTE, 1, GL_INT, sizeof(int32_t), draw->first * sizeof(int32_t));
        held_shape_draw(&painter->meshes[draw->slot], painter->programs.mesh, draw->count);
    }
}

static void draw_cards(const SceneryPainter *painter) {
    GLuint program = painter->programs.card;
    card_atlas_bind(&painter->atlas, program);
    texture_bind(UNIT_HAS_MESH, GL_TEXTURE_BUFFER, painter->has_mesh.texture);
    uniform_int(program, "hasMesh", UNIT_HAS_MESH);
    glUniform2ui(glGetUniformLocation(program, "readyCards"), (GLuint)painter->ready_cards,
                 (GLuint)(painter->ready_cards >> 32));
    GLint samples;
    glGetIntegerv(GL_SAMPLES, &samples);
    uniform_float(program, "leastCover", samples > 1 ? 0.1 : 0.5);
    glBindVertexArray(painter->no_vertices);
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    // The picture stays opaque.
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    glMultiDrawArrays(GL_TRIANGLES, painter->run_firsts, painter->run_counts, painter->run_count);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}

void scenery_draw(const SceneryPainter *painter, const TerrainPainter *terrain, const Scene *scene,
                  const View *view) {
    if (!scene->scenery.is_shown) {
        return;
    }
    glDisable(GL_CULL_FACE);
    begin(painter, painter->programs.mesh, terrain, scene, view);
    draw_meshes(painter);
    begin(painter, painter->programs.card, terrain, scene, view);
    draw_cards(painter);
    glEnable(GL_CULL_FACE);
}
