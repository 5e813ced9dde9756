// A square patch of a field: ridges of soil along x, and plants on them. Patches tile.
#include "common/base/memory.h"
#include "common/scenery/builder.h"
#include "common/scenery/models/crop_plant.h"

#define SOIL ((Tint){122, 96, 70})
#define POST ((Tint){140, 120, 96})
#define RIDGE_HEIGHT 0.12f // metres
#define DEPTH 0.12f        // to which the soil reaches, as a share of the patch's side

enum {
    MOST_ROWS = 24,
    FULL_TRIANGLES = 60000,
};

typedef struct {
    int64_t seed;
    int kind;
    int season;
    double size[2];
    double height[2];
    char colour[PARAM_TEXT_SIZE];
} Crop;

static const Param params[] = {
    {SEED_FIELD(Crop)},
    {PARAM(Crop, kind, PARAM_CHOICE), .choices = crop_names, .help = "What grows"},
    {SEASON_FIELD(Crop)},
    {PARAM(Crop, size, PARAM_RANGE), .unit = "m", .min = 0.5, .max = 32, .fallback = 4,
     .help = "The side of the patch"},
    {OPTIONAL_RANGE(Crop, height), .unit = "m", .min = 0.05, .max = 5, .help = "Of the plants"},
    {COLOUR_FIELD(Crop, colour), .help = "Of the leaves"},
    {0},
};

typedef struct {
    const CropKind *kind;
    float side;
    float height; // 0 if nothing grows
    int rows;
    float row_spacing;
} Patch;

static Patch patch_of(const Crop *crop) {
    const CropKind *kind = &crop_kinds[crop->kind];
    float growth = kind->seasons[crop->season].growth;
    Patch patch = {.kind = kind, .side = (float)crop->size[0]};
    patch.height = growth > 0 ? (float)field_or(crop->height, growth * kind->height) : 0;
    patch.rows = (int)clamp(round_even(patch.side / kind->row_spacing), 1, MOST_ROWS);
    patch.row_spacing = patch.side / (float)patch.rows;
    return patch;
}

// Plants at the edge lean over it, so that no seam shows between patches.
static SceneryExtent extent(const void *args) {
    Patch patch = patch_of(args);
    double half = 0.5001 * patch.side + 1.03 * patch.height * crop_plant_reach(patch.kind);
    return extent_of_box(half, half, -0.1 * patch.height - 1.001 * DEPTH * patch.side,
                         1.001 * (RIDGE_HEIGHT + patch.height));
}

static float row_middle(const Patch *patch, int row) {
    return ((float)row + 0.5f) * patch->row_spacing - patch->side / 2;
}

static void add_soil(Builder *builder, const Patch *patch, SceneryLevel level) {
    float half = patch->side / 2;
    Tint soil = vec_scale(SOIL, patch->height > 0.5f ? 0.9f : 1);
    builder_box(builder, (Vec){-half, -DEPTH * patch->side, -half},
                (Vec){half, RIDGE_HEIGHT / 3, half}, vec_scale(soil, 0.9f));
    for (int row = 0; row < patch->rows && (level != SCENERY_COARSE || patch->height == 0); row++) {
        float z = row_middle(patch, row);
        float foot = 0.45f * patch->row_spacing;
        for (int way = -1; way <= 1; way += 2) {
            float x = (float)way * half;
            float edge = z + (float)way * foot;
            Vec slope[4] = {{-x, RIDGE_HEIGHT / 3, edge},
                            {x, RIDGE_HEIGHT / 3, edge},
                            {x, RIDGE_HEIGHT, z},
                            {-x, RIDGE_HEIGHT, z}};
            builder_face(builder, slope, 4, vec_scale(soil, 1 + 0.06f * (float)way));
        }
    }
}

// A low hedge along each row, for the plants that a level has no room for.
static void add_canopy(Builder *builder, const Patch *patch, Tint leaves, Tint heads,
                       uint64_t random) {
    float half = patch->side / 2;
    float girth = lesser(patch->kind->girth * patch->height, patch->row_spacing / 2);
    Tint top = heads.x > 0 ? vec_blend(leaves, heads, patch->kind->showiness) : leaves;
    for (int row = 0; row < patch->rows; row++) {
        float z = row_middle(patch, row);
        float y = RIDGE_HEIGHT + patch->height * random_between(&random, 0.62f, 0.72f);
        Tint tint = vec_scale(top, random_between(&random, 0.78f, 0.86f));
        int first = builder->shape.vertex_count;
        for (int i = 0; i < 8; i++) {
            static const float across[4] = {1, 0.75f, -0.75f, -1};
            bool is_top = i % 4 == 1 || i % 4 == 2;
            Vec at = {i < 4 ? -half : half, is_top ? y : 0, z + girth * across[i % 4]};
            builder_vertex(builder, at, vec_unit((Vec){0, 1, 0.3f * across[i % 4]}),
                           is_top ? tint : vec_scale(leaves, 0.5f));
        }
        static const int quads[5][4] = {
            {0, 4, 5, 1}, {1, 5, 6, 2}, {2, 6, 7, 3}, {0, 1, 2, 3}, {7, 6, 5, 4}};
        for (int i = 0; i < COUNT_OF(quads); i++) {
            builder_triangle(builder, first + quads[i][0], first + quads[i][1],
                             first + quads[i][2]);
            builder_triangle(builder, first + quads[i][0], first + quads[i][2],
                             first + quads[i][3]);
        }
    }
}

static void add_posts(Builder *builder, const Patch *patch) {
    int count = (int)ceilf(patch->side / 4);
    float half = 0.02f * patch->height;
    for (int row = 0; row < patch->rows; row++) {
        for (int i = 0; i < count; i++) {
            float x = patch->side * (((float)i + 0.5f) / (float)count - 0.5f);
            float z = row_middle(patch, row);
            builder_box(builder, (Vec){x - half, 0, z - half},
                        (Vec){x + half, RIDGE_HEIGHT + patch->height, z + half}, POST);
        }
    }
}

static SceneryLeaf plant_at(const Patch *patch, Vec at, uint64_t *random) {
    Vec chance = random_vec(random);
    Vec across = random_heading(random);
    if (patch->kind->blades.trained > 0) {
        across = (Vec){across.x < 0 ? -1 : 1, 0, 0};
    } else if (patch->kind->heads.form == HEAD_DISC) {
        across = vec_unit(vec_step((Vec){1, 0, 0}, across, 0.5f)); // they all face the south
    }
    SceneryLeaf plant = {.at = {at.x, at.y, at.z},
                         .size = patch->height * (0.91f + 0.08f * chance.x)};
    pack_direction(across, plant.across);
    pack_direction(VEC_UP, plant.along);
    pack_direction(vec_unit(vec_step(VEC_UP, chance, 0.2f)), plant.normal);
    pack_tint(vec_step((Tint){240, 242, 238}, (Tint){15, 11, 12}, chance.z), plant.colour);
    return plant;
}

static void add_plants(SceneryMesh *mesh, const Patch *patch, int count, uint64_t random) {
    mesh->leaf_count = count;
    mesh->leaves = memory_new(mesh->leaf_count, sizeof *mesh->leaves);
    for (int row = 0, placed = 0; row < patch->rows; row++) {
        int in_row = (row + 1) * count / patch->rows - placed;
        for (int i = 0; i < in_row; i++) {
            Vec stray = random_vec(&random);
            float x = patch->side * (((float)i + 0.5f + 0.25f * stray.x) / (float)in_row - 0.5f);
            float z = row_middle(patch, row) + stray.z * lesser(0.06f, patch->row_spacing / 4);
            mesh->leaves[placed++] = plant_at(patch, (Vec){x, RIDGE_HEIGHT, z}, &random);
        }
    }
}

// As many plants as the level's triangles allow.
static void sow(const Crop *crop, const Patch *patch, SceneryLevel level, Builder *solid,
                SceneryMesh *mesh) {
    static const int budgets[] = {FULL_TRIANGLES, SCENERY_MIDDLE_TRIANGLES,
                                  SCENERY_COARSE_TRIANGLES};
    Tint leaves = patch->kind->seasons[crop->season].leaves;
    Tint heads = patch->kind->seasons[crop->season].heads;
    if (leaves.x > 0) {
        leaves = field_colour_or(crop->colour, leaves);
        leaves.x = greater(leaves.x, 1); // black would mean none
    }
    mesh->element = crop_plant(patch->kind, leaves, heads, level, mix64(crop->seed));
    int each = mesh->element.triangle_count;
    int wanted = patch->rows * (int)ceilf(patch->side / patch->kind->plant_spacing);
    float natural =
        patch->side * patch->side / (patch->kind->row_spacing * patch->kind->plant_spacing);
    bool is_thin = natural > 1.5f * lesser((float)wanted, (float)budgets[level] / (float)each);
    if (leaves.x > 0 && (is_thin || level == SCENERY_COARSE)) {
        add_canopy(solid, patch, leaves, heads, mix64(crop->seed + 2));
    }
    int most = (budgets[level] - solid->shape.triangle_count) / each;
    add_plants(mesh, patch, wanted < most ? wanted : most, mix64(crop->seed + 1));
}

static SceneryMesh build(const void *args, SceneryLevel level) {
    const Crop *crop = args;
    Patch patch = patch_of(crop);
    Builder solid = {0};
    add_soil(&solid, &patch, level);
    if (patch.kind->blades.trained > 0 && level != SCENERY_COARSE) {
        add_posts(&solid, &patch);
    }
    SceneryMesh mesh = {0};
    if (patch.height > 0) {
        sow(crop, &patch, level, &solid, &mesh);
    }
    mesh.solid = solid.shape;
    return mesh;
}

const SceneryModel model_crop = {
    .name = "crop",
    .version = 1,
    .summary = "A square patch of a field, with its rows running east",
    .params = params,
    .args_size = sizeof(Crop),
    .extent = extent,
    .build = build,
};
