#include "common/scenery/models/masonry.h"

#define GLASS ((Tint){58, 76, 94})

enum {
    MOST_PIECES = 32 // along either side of a surface
};

Wall block_wall(Block block, int side) {
    static const Vec rights[4] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}};
    Vec right = rights[side];
    Vec corner = vec_sub(vec_cross(right, VEC_UP), right);
    return (Wall){{block.x + corner.x * block.width / 2, 0, corner.z * block.depth / 2},
                  right,
                  side % 2 ? block.depth : block.width};
}

static Vec wall_point(Wall wall, float along, float y, float proud) {
    Vec at = vec_step(vec_step(wall.foot, wall.right, along), VEC_UP, y);
    return vec_step(at, vec_cross(wall.right, VEC_UP), proud);
}

// A parallelogram that is `top` times as bright at its upper edge.
static void add_piece(Mason *mason, Vec corner, Vec right, Vec up, Tint tint, float top) {
    Builder *builder = &mason->builder;
    Vec normal = vec_unit(vec_cross(right, up));
    int first = builder_vertex(builder, corner, normal, tint);
    builder_vertex(builder, vec_add(corner, right), normal, tint);
    builder_vertex(builder, vec_add(vec_add(corner, right), up), normal, vec_scale(tint, top));
    builder_vertex(builder, vec_add(corner, up), normal, vec_scale(tint, top));
    builder_triangle(builder, first, first + 1, first + 2);
    builder_triangle(builder, first, first + 2, first + 3);
}

static int pieces_along(Vec side, float piece) {
    return (int)clamp(vec_length(side) / piece, 1, MOST_PIECES);
}

// Lays courses of pieces, each course half a piece along from the last. The middle level has
// whole courses, and the coarse level one piece.
static void clad(Mason *mason, Vec corner, Vec right, Vec up, Cladding cladding) {
    int columns = mason->level == SCENERY_FULL ? pieces_along(right, cladding.width) : 1;
    int rows = mason->level == SCENERY_COARSE ? 1 : pieces_along(up, cladding.height);
    Vec course = vec_scale(up, 1 / (float)rows);
    for (int row = 0; row < rows; row++) {
        int shift = columns > 1 ? row % 2 : 0;
        for (int column = 0; column < columns + shift; column++) {
            float from = greater((float)column - 0.5f * (float)shift, 0) / (float)columns;
            float to = lesser(((float)column + 1 - 0.5f * (float)shift) / (float)columns, 1);
            float light = 1 + cladding.variety * random_between(&mason->random, -1, 1) *
                                  (columns > 1 ? 1 : 0.3f);
            float overlap = rows > 1 ? cladding.variety : 0; // the shadow of the course above
            add_piece(mason, vec_step(vec_step(corner, right, from), course, (float)row),
                      vec_scale(right, to - from), course,
                      vec_scale(cladding.tint, light + overlap), 1 - 2 * overlap);
        }
    }
}

// Darkens the vertices from `first` on, towards the ground and under the eaves.
static void shade_wall(Mason *mason, int first, float height) {
    SceneryShape *shape = &mason->builder.shape;
    for (int i = first; i < shape->vertex_count && mason->level != SCENERY_COARSE; i++) {
        float y = shape->vertices[i].position[1];
        vertex_dim(&shape->vertices[i], blend(0.8f, 1, lesser(lesser(y, height - y) / 0.8f, 1)));
    }
}

void mason_walls(Mason *mason, Block block, Cladding cladding) {
    int first = mason->builder.shape.vertex_count;
    for (int side = 0; side < 4; side++) {
        Wall wall = block_wall(block, side);
        clad(mason, wall.foot, vec_scale(wall.right, wall.length), (Vec){0, block.height, 0},
             cladding);
    }
    shade_wall(mason, first, block.height);
}

void mason_panel(Mason *mason, Wall wall, float left, float right, float low, float high,
                 float proud, Tint tint) {
    Vec front[4] = {wall_point(wall, left, low, proud), wall_point(wall, right, low, proud),
                    wall_point(wall, right, high, proud), wall_point(wall, left, high, proud)};
    builder_face(&mason->builder, front, 4, tint);
    Vec back = vec_scale(vec_cross(wall.right, VEC_UP), -proud);
    for (int i = 0; i < 4 && mason->level == SCENERY_FULL; i++) {
        add_piece(mason, front[i], back, vec_sub(front[(i + 1) % 4], front[i]),
                  vec_scale(tint, 0.85f), 1);
    }
}

// A panel about `along`, with a pointed arch on it if need be.
static void add_opening(Mason *mason, Wall wall, float along, float low, Window form, float margin,
                        float proud, Tint tint) {
    float half = form.width / 2 + margin;
    float high = low + form.height + margin;
    if (!form.is_arched) {
        mason_panel(mason, wall, along - half, along + half, low - margin, high, proud, tint);
        return;
    }
    const float outline[7][2] = {{-half, low - margin},
                                 {half, low - margin},
                                 {half, high - 1.3f * half},
                                 {0.7f * half, high - 0.5f * half},
                                 {0, high},
                                 {-0.7f * half, high - 0.5f * half},
                                 {-half, high - 1.3f * half}};
    Vec corners[7];
    for (int i = 0; i < 7; i++) {
        corners[i] = wall_point(wall, along + outline[i][0], outline[i][1], proud);
    }
    builder_face(&mason->builder, corners, 7, tint);
}

void mason_window(Mason *mason, Wall wall, float along, float sill, Window window) {
    float half = window.width / 2;
    float top = sill + window.height;
    add_opening(mason, wall, along, sill, window, 0, 0.07f, GLASS);
    if (mason->level == SCENERY_COARSE) {
        return;
    }
    add_opening(mason, wall, along, sill, window, 0.1f, 0.04f, window.frame);
    for (int way = -1; way <= 1 && window.shutters.x > 0; way += 2) {
        float middle = along + (float)way * (1.5f * half + 0.1f);
        mason_panel(mason, wall, middle - half / 2, middle + half / 2, sill, top, 0.06f,
                    window.shutters);
    }
    if (mason->level == SCENERY_FULL) {
        float bar = blend(sill, top, 0.6f);
        mason_panel(mason, wall, along - 0.03f, along + 0.03f, sill, top, 0.1f, window.frame);
        mason_panel(mason, wall, along - half, along + half, bar - 0.025f, bar + 0.025f, 0.09f,
                    window.frame);
        mason_panel(mason, wall, along - half - 0.16f, along + half + 0.16f, sill - 0.14f,
                    sill - 0.04f, 0.16f, window.frame);
    }
}

void mason_door(Mason *mason, Wall wall, float along, Window door, Tint tint) {
    float half = door.width / 2;
    add_opening(mason, wall, along, 0.15f, door, 0, 0.17f, tint);
    add_opening(mason, wall, along, 0.15f, door, 0.14f, 0.14f, door.frame);
    if (mason->level == SCENERY_FULL) {
        int boards = (int)(door.width / 0.3f);
        for (int i = 1; i < boards; i++) {
            float joint = along + blend(-half, half, (float)i / (float)boards);
            mason_panel(mason, wall, joint - 0.012f, joint + 0.012f, 0.15f,
                        door.height - (door.is_arched ? half : 0), 0.18f, vec_scale(tint, 0.6f));
        }
        mason_panel(mason, wall, along - half - 0.2f, along + half + 0.2f, -0.3f, 0.15f, EAVES,
                    (Tint){150, 146, 138});
    }
}

// One slope from `low` up to `high`, which are on its left edge, with its edges and underside.
static void add_slope(Mason *mason, Vec low, Vec high, Vec right, Cladding tiles) {
    Vec up = vec_sub(high, low);
    Vec thick = {0, ROOF_THICKNESS, 0};
    Tint edge = vec_scale(tiles.tint, 0.62f);
    clad(mason, vec_add(low, thick), right, up, tiles);
    add_piece(mason, low, right, thick, edge, 1);
    add_piece(mason, low, thick, up, edge, 1);
    add_piece(mason, vec_add(low, right), up, thick, edge, 1);
    add_piece(mason, low, up, right, edge, 1);
}

void mason_roof(Mason *mason, Block block, float rise, bool is_gambrel, Cladding tiles,
                Tint gables) {
    float half = block.depth / 2;
    Vec foot = {0, block.height, half};
    Vec knee = {0, block.height + (is_gambrel ? 0.66f : 0.5f) * rise,
                (is_gambrel ? 0.62f : 0.5f) * half};
    Vec ridge = {0, block.height + rise, 0};
    Vec eave = vec_step(foot, vec_unit(vec_sub(foot, knee)), 0.98f * EAVES);
    for (int way = -1; way <= 1; way += 2) {
        Vec turn = {(float)way, 0, 0};
        Vec left = {block.x - turn.x * (block.width / 2 + 0.7f * EAVES), 0, 0};
        Vec right = {turn.x * (block.width + 1.4f * EAVES), 0, 0};
        Vec bend = vec_add(left, vec_turn(is_gambrel ? knee : ridge, turn));
        add_slope(mason, vec_add(left, vec_turn(eave, turn)), bend, right, tiles);
        if (is_gambrel) {
            add_slope(mason, bend, vec_add(left, ridge), right, tiles);
        }
        Vec gable[5] = {{0, foot.y, -foot.z}, {0, knee.y, -knee.z}, ridge, knee, foot};
        for (int i = 0; i < 5; i++) {
            gable[i] =
                vec_add((Vec){block.x + turn.x * block.width / 2, 0, 0}, vec_turn(gable[i], turn));
        }
        Vec corners[5] = {gable[4], gable[0], gable[1], gable[2], gable[3]};
        builder_face(&mason->builder, corners, 5, gables);
    }
    float end = block.width / 2 + 0.75f * EAVES;
    builder_box(&mason->builder, (Vec){block.x - end, ridge.y + 0.1f, -0.13f},
                (Vec){block.x + end, ridge.y + ROOF_THICKNESS + 0.05f, 0.13f},
                vec_scale(tiles.tint, 0.8f));
}

void mason_spire(Mason *mason, Block block, float rise, Tint tint) {
    Block skirt = {block.x, block.width + EAVES, block.depth + EAVES, 0};
    Vec axis = {block.x, block.height + 0.14f * rise, 0};
    for (int side = 0; side < 4; side++) {
        Wall wall = block_wall(skirt, side);
        Vec left = wall_point(wall, 0, block.height, 0);
        Vec right = wall_point(wall, wall.length, block.height, 0);
        Vec knees[2] = {vec_blend(left, axis, 0.35f), vec_blend(right, axis, 0.35f)};
        knees[0].y = knees[1].y = axis.y;
        builder_face(&mason->builder, (Vec[]){left, right, knees[1], knees[0]}, 4, tint);
        builder_face(&mason->builder,
                     (Vec[]){knees[0], knees[1], {block.x, block.height + rise, 0}}, 3, tint);
    }
}
