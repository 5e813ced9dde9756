#include "client-vr/render/scenery/programs.h"

#define SHARED(name) EMBED(name##_glsl, "common/look/shaders/" #name ".glsl")
#define OWN(name, file) EMBED(name, "client-vr/render/shaders/" file ".glsl")

SHARED(air);
SHARED(card);
SHARED(foliage);
SHARED(views);
OWN(ground_glsl, "ground");
OWN(stand_glsl, "stand");
OWN(lighting_glsl, "lighting");
OWN(bake_vertex, "bake.vertex");
OWN(bake_fragment, "bake.fragment");
OWN(card_vertex, "card.vertex");
OWN(card_fragment, "card.fragment");
OWN(mesh_vertex, "mesh.vertex");
OWN(mesh_fragment, "mesh.fragment");

#define QUOTED(value) #value
#define DEFINED(name) "#define " #name " " QUOTED(name) "\n"
#define VIEWS DEFINED(VIEWS_ROUND) DEFINED(VIEWS_UP) DEFINED(VIEW_PIXELS), views_glsl
#define STAND ground_glsl, air_glsl, foliage_glsl, stand_glsl
#define LIGHT air_glsl, foliage_glsl, lighting_glsl

static const ProgramRecipe mesh = {"mesh", {STAND, mesh_vertex}, {LIGHT, mesh_fragment}};
static const ProgramRecipe card = {
    "card", {VIEWS, STAND, card_vertex}, {VIEWS, LIGHT, card_glsl, card_fragment}};
static const ProgramRecipe bake = {"bake", {VIEWS, bake_vertex}, {bake_fragment}};

bool scenery_programs_link(SceneryPrograms *programs, Error *error) {
    return program_link(&mesh, &programs->mesh, error) &&
           program_link(&card, &programs->card, error) &&
           program_link(&bake, &programs->bake, error);
}

void scenery_programs_free(SceneryPrograms *programs) {
    glDeleteProgram(programs->mesh);
    glDeleteProgram(programs->card);
    glDeleteProgram(programs->bake);
}
