#include "client-vr/floor/display/projection.h"

#include "client-vr/render/programs.h"
#include "client-vr/render/textures.h"
#include "common/base/angle.h"

#define FAR_BELOW (-1e9) // metres

EMBED(floor_air, "common/look/shaders/air.glsl");
EMBED(floor_water, "common/look/shaders/water.glsl");
EMBED(floor_picture, "client-vr/floor/display/shaders/picture.vertex.glsl");
EMBED(floor_materials, "client-vr/floor/display/shaders/materials.glsl");
EMBED(floor_ground, "client-vr/floor/display/shaders/ground.fragment.glsl");
EMBED(floor_pattern, "client-vr/floor/display/shaders/pattern.fragment.glsl");

static const ProgramRecipe ground_recipe = {
    "floor", {floor_picture}, {floor_air, floor_water, floor_materials, floor_ground}};
static const ProgramRecipe pattern_recipe = {"pattern", {floor_picture}, {floor_pattern}};

bool projection_init(Projection *projection, Error *error) {
    *projection = (Projection){.noise = noise_texture_new()};
    glGenVertexArrays(1, &projection->no_vertices);
    return program_link(&ground_recipe, &projection->ground, error) &&
           program_link(&pattern_recipe, &projection->pattern, error);
}

void projection_free(Projection *projection) {
    ground_maps_free(&projection->maps);
    glDeleteProgram(projection->ground);
    glDeleteProgram(projection->pattern);
    glDeleteTextures(1, &projection->noise);
    glDeleteVertexArrays(1, &projection->no_vertices);
}

bool projection_take(Projection *projection, const Lay *lay) {
    int32_t water = terrain_setting(lay->terrain, SETTING_WATER);
    bool has_changed = ground_maps_take(&projection->maps, lay) || water != projection->water ||
                       !floors_coincide(&projection->floor, &lay->floor);
    projection->floor = lay->floor;
    projection->water = water;
    projection->grid = *terrain_grid(lay->terrain);
    return has_changed;
}

static void draw(const Projection *projection, GLuint program, const Alignment *alignment) {
    Homography forward = alignment_homography(alignment);
    Homography back = homography_inverse(&forward);
    mat3s matrix;
    for (int i = 0; i < 9; i++) {
        matrix.raw[i % 3][i / 3] = (float)back.rows[i / 3][i % 3];
    }
    uniform_mat3(program, "pictureToFloor", matrix);
    glBindVertexArray(projection->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

// From shares of the floor to real metres from the textures' corner, half a cell off their first
// sample.
static vec2s place_of(const Projection *projection, double across, double down) {
    const Floor *floor = &projection->floor;
    const Grid *grid = &projection->grid;
    Rect area = projection->maps.area;
    Point at = floor_to_world(floor, (across - 0.5) * (double)floor->columns * floor->tile,
                              (down - 0.5) * (double)floor->rows * floor->tile);
    return (vec2s){{(float)((at.x - (area.x0 - 0.5) * grid->cell_x) / floor->scale),
                    (float)((at.y - (area.y0 - 0.5) * grid->cell_y) / floor->scale)}};
}

static void tell_place(const Projection *projection, GLuint program) {
    vec2s origin = place_of(projection, 0, 0);
    vec2s east = place_of(projection, 1, 0);
    vec2s south = place_of(projection, 0, 1);
    uniform_mat3(program, "floorToPlace",
                 (mat3s){.raw = {{east.x - origin.x, east.y - origin.y, 0},
                                 {south.x - origin.x, south.y - origin.y, 0},
                                 {origin.x, origin.y, 1}}});
    const Grid *grid = &projection->grid;
    const GroundMaps *maps = &projection->maps;
    double scale = projection->floor.scale;
    uniform_vec3(program, "extent",
                 (vec3s){{(float)(rect_width(maps->area) * grid->cell_x / scale),
                          (float)(rect_height(maps->area) * grid->cell_y / scale),
                          (float)(grid_larger_cell(grid) / scale)}});
    double water = (grid_metres(grid, projection->water) - maps->datum) / scale;
    uniform_float(program, "waterLevel", projection->water == SAMPLE_VOID ? FAR_BELOW : water);
}

// The light stays where it is in the room, however the floor is turned in the world.
static void tell_look(const Projection *projection, GLuint program,
                      const ProjectionSettings *settings) {
    double from = settings->light_from + projection->floor.heading;
    double level = cosine_of_degrees(settings->light_height);
    uniform_vec3(
        program, "light",
        (vec3s){{(float)(level * sine_of_degrees(from)), (float)(-level * cosine_of_degrees(from)),
                 (float)sine_of_degrees(settings->light_height)}});
    uniform_float(program, "brightness", settings->brightness);
    uniform_material_colours(program);
    texture_bind(UNIT_NOISE, GL_TEXTURE_2D, projection->noise);
    uniform_int(program, "noise", UNIT_NOISE);
}

void projection_draw_ground(const Projection *projection, const Alignment *alignment,
                            const ProjectionSettings *settings) {
    GLuint program = projection->ground;
    glUseProgram(program);
    ground_maps_use(&projection->maps, program);
    tell_place(projection, program);
    tell_look(projection, program, settings);
    draw(projection, program, alignment);
}

void projection_draw_pattern(const Projection *projection, const Alignment *alignment,
                             const Layout *layout) {
    glUseProgram(projection->pattern);
    uniform_vec3(projection->pattern, "tiles",
                 (vec3s){{(float)layout->columns, (float)layout->rows, 0}});
    draw(projection, projection->pattern, alignment);
}
