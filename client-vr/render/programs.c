#include "client-vr/render/programs.h"

#include "common/base/text.h"
#include "common/look/cover.h"

#include <cglm/struct.h>
#include <stdlib.h>

#define SHARED(name) EMBED(name##_glsl, "common/look/shaders/" #name ".glsl")
#define OWN(name) EMBED(name##_glsl, "client-vr/render/shaders/" #name ".glsl")
#define STAGES(name)                                                                               \
    EMBED(name##_vertex, "client-vr/render/shaders/" #name ".vertex.glsl");                        \
    EMBED(name##_fragment, "client-vr/render/shaders/" #name ".fragment.glsl")

SHARED(air);
SHARED(land);
SHARED(paint);
SHARED(water);
OWN(ground);
OWN(patch);
OWN(slopes);
OWN(view);
STAGES(backdrop);
STAGES(ghost);
STAGES(line);
STAGES(panel);
STAGES(solid);
STAGES(surface);
STAGES(wall);

#define PATCH ground_glsl, patch_glsl
#define LAND ground_glsl, slopes_glsl, air_glsl, water_glsl, land_glsl

static const ProgramRecipe recipes[PROGRAM_COUNT] = {
    [PROGRAM_SURFACE] = {"surface", {PATCH, surface_vertex}, {LAND, paint_glsl, surface_fragment}},
    [PROGRAM_PAINTED_SURFACE] = {"painted surface",
                                 {PATCH, surface_vertex},
                                 {"#define PAINTED\n", LAND, paint_glsl, surface_fragment}},
    [PROGRAM_WALL] = {"wall", {PATCH, wall_vertex}, {LAND, wall_fragment}},
    [PROGRAM_GHOST] = {"ghost", {PATCH, ghost_vertex}, {LAND, ghost_fragment}},
    [PROGRAM_BACKDROP] = {"backdrop", {backdrop_vertex}, {air_glsl, backdrop_fragment}},
    [PROGRAM_SOLID] = {"solid", {solid_vertex}, {air_glsl, solid_fragment}},
    [PROGRAM_LINE] = {"line", {line_vertex}, {line_fragment}},
    [PROGRAM_PANEL] = {"panel", {panel_vertex}, {panel_fragment}},
};

static void attach(GLuint program, GLenum stage, const char *const parts[MOST_PARTS]) {
    char *preamble = text_format("#version 330 core\n#define TILE %d\n#define MOST_REACHES %d\n",
                                 TILE_SIDE, MOST_REACHES);
    const char *sources[MOST_PARTS + 2] = {preamble, view_glsl};
    int count = 2;
    for (int i = 0; i < MOST_PARTS && parts[i]; i++) {
        sources[count++] = parts[i];
    }
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // it lasts as long as the program
    free(preamble);
}

// The compiler's complaint, or else the linker's.
static void read_complaint(GLuint program, char *text, int size) {
    GLuint shaders[2];
    GLsizei count = 0;
    glGetProgramInfoLog(program, size, NULL, text);
    glGetAttachedShaders(program, 2, &count, shaders);
    for (int i = 0; i < count; i++) {
        GLint is_compiled;
        glGetShaderiv(shaders[i], GL_COMPILE_STATUS, &is_compiled);
        if (!is_compiled) {
            glGetShaderInfoLog(shaders[i], size, NULL, text);
        }
    }
}

bool program_link(const ProgramRecipe *recipe, GLuint *program, Error *error) {
    *program = glCreateProgram();
    attach(*program, GL_VERTEX_SHADER, recipe->vertex);
    attach(*program, GL_FRAGMENT_SHADER, recipe->fragment);
    glLinkProgram(*program);
    GLint is_linked;
    glGetProgramiv(*program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char complaint[300] = "";
        read_complaint(*program, complaint, sizeof complaint);
        return fail(error, ERROR_UNAVAILABLE, "the graphics driver refuses the %s shader: %s",
                    recipe->name, complaint);
    }
    return true;
}

bool programs_link_one(Programs *programs, ProgramName name, Error *error) {
    return program_link(&recipes[name], &programs->ids[name], error);
}

bool programs_link(Programs *programs, Error *error) {
    *programs = (Programs){0};
    for (ProgramName name = 0; name < PROGRAM_COUNT; name++) {
        if (!programs_link_one(programs, name, error)) {
            return false;
        }
    }
    return true;
}

void programs_free(Programs *programs) {
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        glDeleteProgram(programs->ids[i]);
    }
}

void program_begin(GLuint program, const View *view) {
    glUseProgram(program);
    uniform_vec3(program, "eye", view->pose.position);
    uniform_mat4(program, "eyeToClip", view_to_clip(view));
    uniform_float(program, "pixelAngle", view_pixel_angle(view));
}

GLuint program_use(const Programs *programs, ProgramName name, const View *view) {
    program_begin(programs->ids[name], view);
    return programs->ids[name];
}

void uniform_int(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void uniform_float(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void uniform_vec3(GLuint program, const char *name, vec3s value) {
    glUniform3fv(glGetUniformLocation(program, name), 1, value.raw);
}

void uniform_mat3(GLuint program, const char *name, mat3s value) {
    glUniformMatrix3fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.raw[0]);
}

void uniform_mat4(GLuint program, const char *name, mat4s value) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.raw[0]);
}

vec3s mixable(float red, float green, float blue) {
    vec3s colour = {{red / 255, green / 255, blue / 255}};
    return glms_vec3_mul(colour, colour);
}

void uniform_material_colours(GLuint program) {
    vec3s materials[MATERIAL_NATURAL];
    for (int i = 0; i < MATERIAL_NATURAL; i++) {
        materials[i] = mixable(paint_colours[i][0], paint_colours[i][1], paint_colours[i][2]);
    }
    glUniform3fv(glGetUniformLocation(program, "materialColours"), MATERIAL_NATURAL,
                 materials[0].raw);
}

void attribute_feed(GLuint location, int count, GLenum type, size_t stride, size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    const void *start = (const void *)offset;
    glEnableVertexAttribArray(location);
    if (type == GL_INT) {
        glVertexAttribIPointer(location, count, type, (GLsizei)stride, start);
    } else {
        glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                              start);
    }
}
