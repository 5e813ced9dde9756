// The shader programs, and the setting of their uniforms.
#pragma once

#include "client-vr/render/view.h"

#include <epoxy/gl.h>

// Defines the string `name` as the text of a file.
#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" file "\"\n.byte 0\n.popsection");       \
    extern const char(name)[]

enum {
    MOST_PARTS = 8
};

// The parts of each stage, in order.
typedef struct {
    const char *name;
    const char *vertex[MOST_PARTS];
    const char *fragment[MOST_PARTS];
} ProgramRecipe;

// Delete the program even if it fails.
bool program_link(const ProgramRecipe *recipe, GLuint *program, Error *error);

typedef enum {
    PROGRAM_SURFACE,
    // One of its own, because without a GPU a branch costs as much untaken as taken.
    PROGRAM_PAINTED_SURFACE,
    PROGRAM_WALL,
    PROGRAM_GHOST,
    PROGRAM_BACKDROP,
    PROGRAM_SOLID,
    PROGRAM_LINE,
    PROGRAM_PANEL,
    PROGRAM_COUNT,
} ProgramName;

enum {
    MOST_REACHES = 4 // spheres that mark the ground
};

typedef struct {
    GLuint ids[PROGRAM_COUNT];
} Programs;

// Free them even if it fails.
bool programs_link(Programs *programs, Error *error);
bool programs_link_one(Programs *programs, ProgramName name, Error *error);
void programs_free(Programs *programs);

// Makes it current, tells it the view, and returns it.
GLuint program_use(const Programs *programs, ProgramName name, const View *view);

// The same, for a program of one's own.
void program_begin(GLuint program, const View *view);

// Each of these sets a uniform of the current program, if it has one of that name.
void uniform_int(GLuint program, const char *name, int value);
void uniform_float(GLuint program, const char *name, double value);
void uniform_vec3(GLuint program, const char *name, vec3s value);
void uniform_mat3(GLuint program, const char *name, mat3s value);
void uniform_mat4(GLuint program, const char *name, mat4s value);
void uniform_material_colours(GLuint program);

// As the square of its sRGB value, which is how the shaders mix colours.
vec3s mixable(float red, float green, float blue);

// Feeds an attribute from the bound buffer. GL_INT stays whole; GL_UNSIGNED_BYTE is from 0 to 1.
void attribute_feed(GLuint location, int count, GLenum type, size_t stride, size_t offset);
