// A building's kind decides its parts, and its seed their colours. The door faces south.
#include "common/base/memory.h"
#include "common/scenery/fields.h"
#include "common/scenery/models/masonry.h"

#define FOOTING ((Tint){128, 122, 112})
#define BRICK ((Tint){150, 92, 72})
#define WHITE ((Tint){236, 232, 222})
#define DRESSED_STONE ((Tint){208, 200, 182})
#define OAK ((Tint){104, 72, 48})
#define CHIMNEY_HEIGHT 1.0f    // metres above the ridge
#define BATTLEMENT_HEIGHT 1.7f // metres

enum {
    MOST_BAYS = 7,
    CHOICES = 4,
};

typedef enum {
    COTTAGE,
    HOUSE,
    BARN,
    CHURCH,
    TOWER,
} BuildingKind;

typedef struct {
    int64_t seed;
    int kind;
    double width[2];
    double depth[2];
    double storeys[2];
    char colour[PARAM_TEXT_SIZE];
    char roof_colour[PARAM_TEXT_SIZE];
    double foundation[2];
} Building;

static const char *const kind_names[] = {"cottage", "house", "barn", "church", "tower", NULL};

static const Param params[] = {
    {SEED_FIELD(Building)},
    {PARAM(Building, kind, PARAM_CHOICE), .choices = kind_names,
     .help = "The kind of building, which decides all that is not given"},
    {OPTIONAL_RANGE(Building, width), .unit = "m", .min = 3, .max = 60,
     .help = "Of the front wall, from west to east"},
    {OPTIONAL_RANGE(Building, depth), .unit = "m", .min = 3, .max = 40,
     .help = "From the front to the back"},
    {OPTIONAL_RANGE(Building, storeys), .min = 1, .max = 6, .help = "How many floors"},
    {COLOUR_FIELD(Building, colour), .help = "Of the walls"},
    {COLOUR_FIELD(Building, roof_colour), .help = "Of the roof"},
    {PARAM(Building, foundation, PARAM_RANGE), .unit = "m", .min = 0.5, .max = 50, .fallback = 3,
     .help = "How far its base reaches down, to stand on a slope"},
    {0},
};

typedef struct {
    float width, depth;
    int storeys;
    float storey_height;
    float pitch;
    Cladding walls; // but for its tint
    Tint wall_tints[CHOICES];
    Tint roof_tints[CHOICES];
} Style;

// clang-format off
static const Style styles[] = {
    [COTTAGE] = {9, 6, 1, 2.9f, 1.05f, {{0, 0, 0}, 1.5f, 0.7f, 0.008f},
                 {{238, 232, 216}, {232, 216, 178}, {226, 222, 212}, {228, 200, 178}},
                 {{164, 138, 88}, {168, 88, 60}, {146, 122, 82}, {134, 84, 64}}},
    [HOUSE] = {11, 8, 2, 2.9f, 0.75f, {{0, 0, 0}, 1.5f, 0.7f, 0.008f},
               {{232, 216, 176}, {236, 230, 218}, {216, 174, 140}, {200, 204, 196}},
               {{172, 86, 58}, {92, 98, 110}, {148, 74, 56}, {184, 106, 68}}},
    [BARN] = {15, 9, 1, 4.2f, 0.95f, {{0, 0, 0}, 0.4f, 1.4f, 0.03f},
              {{156, 56, 46}, {128, 98, 70}, {142, 62, 48}, {120, 110, 98}},
              {{108, 110, 114}, {92, 90, 90}, {122, 104, 90}, {98, 108, 104}}},
    [CHURCH] = {22, 9, 1, 6.5f, 1.1f, {{0, 0, 0}, 0.9f, 0.45f, 0.04f},
                {{190, 182, 164}, {204, 188, 154}, {224, 220, 208}, {172, 168, 160}},
                {{88, 94, 106}, {152, 80, 58}, {96, 134, 120}, {82, 84, 92}}},
    [TOWER] = {7, 7, 4, 3.6f, 0, {{0, 0, 0}, 0.8f, 0.45f, 0.07f},
               {{160, 154, 142}, {176, 162, 134}, {144, 142, 138}, {168, 146, 124}},
               {{112, 106, 98}, {118, 102, 84}, {104, 104, 102}, {110, 96, 84}}},
};

static const Tint paints[CHOICES] = {{66, 106, 80}, {70, 98, 134}, {116, 76, 52}, {140, 58, 50}};
// clang-format on

typedef struct {
    BuildingKind kind;
    Block block;
    int storeys;
    float rise; // of the roof
    Cladding walls, roof;
    Tint paint;
    float chimney; // its x, as a share of the width
} Design;

static Design design_of(const Building *building) {
    const Style *style = &styles[building->kind];
    uint64_t random = mix64(building->seed);
    Design design = {.kind = building->kind, .walls = style->walls};
    design.storeys = (int)round_even(field_or(building->storeys, style->storeys));
    design.block = (Block){0, (float)field_or(building->width, style->width),
                           (float)field_or(building->depth, style->depth),
                           (float)design.storeys * style->storey_height};
    design.rise =
        lesser(style->pitch * design.block.depth / 2, 9) * random_between(&random, 0.9f, 1.1f);
    design.walls.tint =
        field_colour_or(building->colour, style->wall_tints[random_next(&random) % CHOICES]);
    Tint roof =
        field_colour_or(building->roof_colour, style->roof_tints[random_next(&random) % CHOICES]);
    design.roof = (Cladding){roof, 0.45f, 0.4f, 0.06f};
    design.paint = paints[random_next(&random) % CHOICES];
    design.chimney = random_between(&random, -0.36f, 0.36f);
    design.walls.tint = vec_scale(design.walls.tint, random_between(&random, 0.97f, 1.01f));
    return design;
}

// At the west end.
static Block steeple_of(const Design *design) {
    float side = lesser(0.6f * design->block.depth, 0.4f * design->block.width);
    return (Block){(side - design->block.width) / 2, side, side,
                   design->block.height + design->rise + 0.9f * side};
}

static float spire_rise(Block steeple) {
    return 1.9f * steeple.width;
}

static SceneryExtent extent(const void *args) {
    const Building *building = args;
    Design design = design_of(building);
    float top = design.block.height + design.rise;
    if (design.kind == CHURCH) {
        top = steeple_of(&design).height + spire_rise(steeple_of(&design));
    } else {
        top += design.kind == TOWER  ? BATTLEMENT_HEIGHT
               : design.kind == BARN ? 0.3f
                                     : CHIMNEY_HEIGHT;
    }
    return extent_of_box(design.block.width / 2 + EAVES + 0.01,
                         design.block.depth / 2 + EAVES + 0.01, -building->foundation[0] - 0.01,
                         top + 0.01);
}

// A box about a block, `proud` of its walls.
static void add_band(Mason *mason, Block block, float low, float high, float proud, Tint tint) {
    Vec half = {block.width / 2 + proud, 0, block.depth / 2 + proud};
    builder_box(&mason->builder, (Vec){block.x - half.x, low, -half.z},
                (Vec){block.x + half.x, high, half.z}, tint);
}

// Windows in bays round a block. The door takes the middle bay at the front, if it has one.
static void add_windows(Mason *mason, Block block, int storeys, float bay, Window window,
                        bool has_door) {
    float storey = block.height / (float)storeys;
    for (int side = 0; side < 4; side++) {
        Wall wall = block_wall(block, side);
        int bays = (int)clamp(wall.length / bay, 1, MOST_BAYS);
        bays -= side == 0 && has_door && bays % 2 == 0;
        for (int i = 0; i < bays * storeys; i++) {
            int floor = i / bays;
            float sill = ((float)floor + 0.55f) * storey - window.height / 2;
            if (!has_door || side != 0 || i != bays / 2) {
                mason_window(mason, wall, wall.length * ((float)(i % bays) + 0.5f) / (float)bays,
                             sill, window);
            }
        }
    }
}

static void add_gabled_block(Mason *mason, const Design *design, Block block) {
    mason_walls(mason, block, design->walls);
    mason_roof(mason, block, design->rise, design->kind == BARN, design->roof,
               vec_scale(design->walls.tint, 0.92f));
}

static void add_loft_windows(Mason *mason, const Design *design, Window window) {
    for (int side = 1; side < 4 && design->rise > 2.2f * window.height + 0.5f; side += 2) {
        mason_window(mason, block_wall(design->block, side), design->block.depth / 2,
                     design->block.height + 0.15f * design->rise, window);
    }
}

static void add_dwelling(Mason *mason, const Design *design) {
    Block block = design->block;
    add_gabled_block(mason, design, block);
    add_windows(mason, block, design->storeys, 2.7f,
                (Window){0.9f, 1.2f, WHITE, design->paint, false}, true);
    add_loft_windows(mason, design, (Window){0.7f, 0.8f, .frame = WHITE});
    mason_door(mason, block_wall(block, 0), block.width / 2, (Window){1, 2, .frame = WHITE},
               design->paint);
    for (int floor = 1; floor < design->storeys && mason->level != SCENERY_COARSE; floor++) {
        float y = block.height * (float)floor / (float)design->storeys;
        add_band(mason, block, y - 0.08f, y + 0.08f, 0.05f, WHITE);
    }
    Block chimney = {design->chimney * block.width, 0.7f, 0.9f, 0};
    float top = block.height + design->rise + CHIMNEY_HEIGHT;
    add_band(mason, chimney, block.height, top - 0.3f, 0, BRICK);
    add_band(mason, chimney, top - 0.42f, top - 0.28f, 0.07f, FOOTING);
    add_band(mason, chimney, top - 0.3f, top, -0.22f, vec_scale(BRICK, 0.7f));
}

static void add_barn(Mason *mason, const Design *design) {
    Block block = design->block;
    add_gabled_block(mason, design, block);
    add_windows(mason, block, design->storeys, 4, (Window){0.9f, 0.8f, .frame = WHITE}, true);
    add_loft_windows(mason, design, (Window){1.2f, 1.3f, .frame = WHITE});
    Window door = {lesser(3.6f, 0.5f * block.width), 3.1f, .frame = WHITE};
    mason_door(mason, block_wall(block, 0), block.width / 2, door,
               vec_scale(design->walls.tint, 0.75f));
    for (int side = 0; side < 4; side++) {
        Wall wall = block_wall(block, side);
        mason_panel(mason, wall, 0, 0.22f, 0, block.height, 0.04f, WHITE);
        mason_panel(mason, wall, wall.length - 0.22f, wall.length, 0, block.height, 0.04f, WHITE);
    }
}

static void add_church(Mason *mason, const Design *design) {
    Block steeple = steeple_of(design);
    Block nave = design->block;
    nave.x += 0.45f * steeple.width;
    nave.width -= 0.9f * steeple.width;
    add_gabled_block(mason, design, nave);
    Window lancet = {lesser(1.2f, 0.3f * nave.width), 3.4f, DRESSED_STONE, .is_arched = true};
    add_windows(mason, nave, design->storeys, 3.2f, lancet, true);
    Window door = {lesser(2, 0.5f * nave.width), 3.4f, DRESSED_STONE, .is_arched = true};
    mason_door(mason, block_wall(nave, 0), nave.width / 2, door, OAK);

    mason_walls(mason, steeple, design->walls);
    float belfry = steeple.height - 0.8f * steeple.width;
    add_band(mason, steeple, belfry - 0.25f, belfry, 0.12f, DRESSED_STONE);
    Window louvre = {0.26f * steeple.width, 0.52f * steeple.width, DRESSED_STONE,
                     .is_arched = true};
    for (int side = 0; side < 4; side++) {
        mason_window(mason, block_wall(steeple, side), steeple.width / 2,
                     belfry + 0.12f * steeple.width, louvre);
    }
    mason_spire(mason, steeple, spire_rise(steeple), design->roof.tint);
}

static void add_tower(Mason *mason, const Design *design) {
    Block block = design->block;
    mason_walls(mason, block, design->walls);
    add_windows(mason, block, design->storeys, lesser(greater(5, block.width / 3), 20),
                (Window){0.5f, 1.4f, .frame = DRESSED_STONE}, true);
    mason_door(mason, block_wall(block, 0), block.width / 2,
               (Window){1.4f, 2.5f, DRESSED_STONE, .is_arched = true}, OAK);
    float walk = block.height + 0.8f;
    add_band(mason, block, block.height - 0.3f, walk, 0.35f, design->walls.tint);
    add_band(mason, block, walk, walk + 0.06f, -0.3f, design->roof.tint);
    Block parapet = {0, block.width + 0.1f, block.depth + 0.1f, 0};
    for (int side = 0; side < 4; side++) {
        Wall wall = block_wall(parapet, side);
        int merlons = (int)clamp(wall.length / 1.5f, 2, mason->level == SCENERY_COARSE ? 4 : 24);
        for (int i = 0; i < merlons; i++) {
            Vec at = vec_step(wall.foot, wall.right, wall.length * (float)i / (float)merlons);
            Vec half = i == 0     ? (Vec){0.3f, 0, 0.3f}
                       : side % 2 ? (Vec){0.3f, 0, 0.42f}
                                  : (Vec){0.42f, 0, 0.3f};
            builder_box(&mason->builder, (Vec){at.x - half.x, walk, at.z - half.z},
                        (Vec){at.x + half.x, block.height + BATTLEMENT_HEIGHT, at.z + half.z},
                        design->walls.tint);
        }
    }
}

static SceneryMesh build(const void *args, SceneryLevel level) {
    static void (*const add_kind[])(Mason *, const Design *) = {
        [COTTAGE] = add_dwelling, [HOUSE] = add_dwelling, [BARN] = add_barn,
        [CHURCH] = add_church,    [TOWER] = add_tower,
    };
    const Building *building = args;
    Design design = design_of(building);
    Mason mason = {.level = level, .random = mix64(building->seed + 1)};
    add_band(&mason, design.block, -(float)building->foundation[0], 0.4f, 0.1f, FOOTING);
    add_kind[design.kind](&mason, &design);
    return (SceneryMesh){.solid = mason.builder.shape};
}

const SceneryModel model_building = {
    .name = "building",
    .version = 1,
    .summary = "A cottage, house, barn, church or tower, with its door to the south",
    .params = params,
    .args_size = sizeof(Building),
    .extent = extent,
    .build = build,
};
