#include "client-vr/render/renderer.h"

#include "client-vr/render/lines.h"
#include "client-vr/render/panels.h"
#include "client-vr/render/scenery/painter.h"
#include "client-vr/render/solids.h"
#include "client-vr/render/terrain.h"
#include "client-vr/render/textures.h"
#include "common/base/memory.h"

#include <cglm/struct.h>

enum {
    USUAL_SAMPLES = 4
};

struct Renderer {
    Programs programs;
    Canvas canvas;
    TerrainPainter *terrain;
    SceneryPainter *scenery;
    LinePainter lines;
    PanelPainter *panels;
    GLuint no_vertices; // for programs that make their own
    bool has_clip_control;
};

static int limit_of(GLenum name) {
    GLint limit;
    glGetIntegerv(name, &limit);
    return limit;
}

static int choose_samples(int wanted) {
    int samples = wanted > 0 ? wanted : draws_in_software() ? 1 : USUAL_SAMPLES;
    return samples < limit_of(GL_MAX_SAMPLES) ? samples : limit_of(GL_MAX_SAMPLES);
}

Renderer *renderer_new(int samples, Error *error) {
    if (limit_of(GL_MAX_ARRAY_TEXTURE_LAYERS) < PAGE_SLOTS) {
        error_set(error, ERROR_UNAVAILABLE, "this graphics card has no array texture of %d layers",
                  PAGE_SLOTS);
        return NULL;
    }
    Renderer *renderer = memory_new(1, sizeof *renderer);
    renderer->canvas.samples = choose_samples(samples);
    renderer->has_clip_control = epoxy_has_gl_extension("GL_ARB_clip_control");
    renderer->terrain = terrain_painter_new();
    line_painter_init(&renderer->lines);
    glGenVertexArrays(1, &renderer->no_vertices);
    renderer->panels = panel_painter_new(error);
    renderer->scenery = renderer->panels ? scenery_painter_new(error) : NULL;
    if (!renderer->scenery || !programs_link(&renderer->programs, error)) {
        renderer_free(renderer);
        return NULL;
    }
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (!renderer) {
        return;
    }
    programs_free(&renderer->programs);
    scenery_painter_free(renderer->scenery);
    panel_painter_free(renderer->panels);
    glDeleteVertexArrays(1, &renderer->no_vertices);
    line_painter_free(&renderer->lines);
    terrain_painter_free(renderer->terrain);
    canvas_free(&renderer->canvas);
    free(renderer);
}

void renderer_take(Renderer *renderer, const Scene *scene, vec3s head) {
    terrain_painter_take(renderer->terrain, &scene->ground);
    scenery_painter_take(renderer->scenery, scene);
    line_painter_take(&renderer->lines, scene);
    panel_painter_take(renderer->panels, scene, head);
}

// As shaders/backdrop.fragment.glsl takes it. With no table, all the floor lies outside it.
static mat3s floor_to_table(const Ground *ground) {
    if (ground->patch_count == 0) {
        return (mat3s){.m20 = 2};
    }
    int last_column = ground->grid->width - 1;
    int last_row = ground->grid->height - 1;
    vec3s north_west = ground_sample_place(ground, 0, 0);
    vec3s east = glms_vec3_sub(ground_sample_place(ground, last_column, 0), north_west);
    vec3s south = glms_vec3_sub(ground_sample_place(ground, 0, last_row), north_west);
    vec3s centre = glms_vec3_muladds(glms_vec3_add(east, south), 0.5f, north_west);
    return glms_mat3_inv((mat3s){.raw = {{east.x / 2, east.z / 2, 0},
                                         {south.x / 2, south.z / 2, 0},
                                         {centre.x, centre.z, 1}}});
}

static void draw_backdrop(const Renderer *renderer, const Scene *scene, const View *view) {
    GLuint program = program_use(&renderer->programs, PROGRAM_BACKDROP, view);
    uniform_mat4(program, "clipToEye", glms_mat4_inv(view_to_clip(view)));
    uniform_int(program, "isOutdoors", scene->life_size);
    uniform_mat3(program, "floorToTable", floor_to_table(&scene->ground));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// Nearer is deeper in value: see view_to_clip().
static void clear(const Renderer *renderer) {
    if (renderer->has_clip_control) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
    glEnable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    glDepthMask(GL_TRUE);
    glClearDepth(0);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

const Canvas *renderer_draw(Renderer *renderer, const Scene *scene, const View *view) {
    const Programs *programs = &renderer->programs;
    canvas_begin(&renderer->canvas, view->width, view->height);
    clear(renderer);
    terrain_draw(renderer->terrain, programs, scene, view);
    scenery_draw(renderer->scenery, renderer->terrain, scene, view);
    glBindVertexArray(renderer->no_vertices);
    solids_draw(programs, scene, view, true);
    draw_backdrop(renderer, scene, view);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    lines_draw(&renderer->lines, programs, view);
    glDepthMask(GL_FALSE);
    terrain_draw_ghost(renderer->terrain, programs, scene, view);
    panels_draw(renderer->panels, programs, view);
    glBindVertexArray(renderer->no_vertices);
    solids_draw(programs, scene, view, false);
    glDisable(GL_BLEND);
    canvas_end(&renderer->canvas);
    return &renderer->canvas;
}
