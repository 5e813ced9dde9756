#include "client-vr/render/scenery/atlas.h"

#include "client-vr/render/scenery/programs.h"
#include "client-vr/render/textures.h"

enum {
    WIDTH = VIEWS_ROUND * VIEW_PIXELS,
    HEIGHT = VIEWS_UP * VIEW_PIXELS,
    LEVELS = 5,
};

static void allocate(CardAtlas *atlas) {
    glGenTextures(2, atlas->textures);
    for (int i = 0; i < 2; i++) {
        texture_bind(UNIT_CARD_COLOURS + i, GL_TEXTURE_2D_ARRAY, atlas->textures[i]);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, LEVELS - 1);
        for (int level = 0; level < LEVELS; level++) {
            glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, WIDTH >> level, HEIGHT >> level,
                         CARD_SLOTS, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        }
    }
    glGenFramebuffers(2, atlas->framebuffers);
    glGenRenderbuffers(1, &atlas->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, atlas->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, WIDTH, HEIGHT);
}

static void attach(const CardAtlas *atlas, GLenum target, int level, int slot) {
    for (int i = 0; i < 2; i++) {
        glFramebufferTextureLayer(target, GL_COLOR_ATTACHMENT0 + i, atlas->textures[i], level,
                                  slot);
    }
}

// glGenerateMipmap() would do every slot's.
static void shrink(const CardAtlas *atlas, int slot) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, atlas->framebuffers[1]);
    for (int level = 1; level < LEVELS; level++) {
        attach(atlas, GL_READ_FRAMEBUFFER, level - 1, slot);
        attach(atlas, GL_DRAW_FRAMEBUFFER, level, slot);
        int width = WIDTH >> level, height = HEIGHT >> level;
        for (int i = 0; i < 2; i++) {
            glReadBuffer(GL_COLOR_ATTACHMENT0 + i);
            glDrawBuffer(GL_COLOR_ATTACHMENT0 + i);
            glBlitFramebuffer(0, 0, 2 * width, 2 * height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                              GL_LINEAR);
        }
    }
}

void card_atlas_bake(CardAtlas *atlas, GLuint program, const ShapeUpload *upload) {
    if (!atlas->depth) {
        allocate(atlas);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, atlas->framebuffers[0]);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, atlas->depth);
    attach(atlas, GL_FRAMEBUFFER, 0, upload->slot);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glViewport(0, 0, WIDTH, HEIGHT);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    glDepthMask(GL_TRUE);
    glClearDepth(0);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(program);
    held_shape_fill(&atlas->sitter, upload);
    held_shape_draw(&atlas->sitter, program, VIEWS_ROUND * VIEWS_UP);
    shrink(atlas, upload->slot);
}

void card_atlas_bind(const CardAtlas *atlas, GLuint program) {
    texture_bind(UNIT_CARD_COLOURS, GL_TEXTURE_2D_ARRAY, atlas->textures[0]);
    texture_bind(UNIT_CARD_RELIEF, GL_TEXTURE_2D_ARRAY, atlas->textures[1]);
    uniform_int(program, "atlasColours", UNIT_CARD_COLOURS);
    uniform_int(program, "atlasRelief", UNIT_CARD_RELIEF);
}

void card_atlas_free(CardAtlas *atlas) {
    held_shape_free(&atlas->sitter);
    glDeleteTextures(2, atlas->textures);
    glDeleteFramebuffers(2, atlas->framebuffers);
    glDeleteRenderbuffers(1, &atlas->depth);
}
