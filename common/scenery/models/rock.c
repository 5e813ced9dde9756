// A rock is a few stones, each what is left of a block after many flat cuts.
#include "common/base/memory.h"
#include "common/scenery/builder.h"
#include "common/scenery/fields.h"

#define STONE ((Tint){142, 137, 128})
#define MOSS ((Tint){92, 116, 56})
#define BURIED 0.6f // as a share of the height

enum {
    MOST_CUTS = 44,
    MOST_CORNERS = 2 * MOST_CUTS + 4,
};

typedef struct {
    int64_t seed;
    int kind;
    double size[2];
    double height[2];
    double moss[2];
    char colour[PARAM_TEXT_SIZE];
} Rock;

static const char *const kind_names[] = {"boulder", "slab", "crag", NULL};

static const Param params[] = {
    {SEED_FIELD(Rock)},
    {PARAM(Rock, kind, PARAM_CHOICE), .choices = kind_names, .help = "Rounded, flat or jagged"},
    {PARAM(Rock, size, PARAM_RANGE), .unit = "m", .min = 0.05, .max = 200, .fallback = 2,
     .help = "Across"},
    {OPTIONAL_RANGE(Rock, height), .unit = "m", .min = 0.02, .max = 200,
     .help = "Above the ground"},
    {PARAM(Rock, moss, PARAM_RANGE), .max = 1, .fallback = 0.25,
     .help = "How much of its top is green"},
    {COLOUR_FIELD(Rock, colour), .help = "Of the stone"},
    {0},
};

typedef struct {
    float height; // as a share of the size
    int stones;
    int cuts;
    float roundness; // of its shading
    Vec radii;       // of its first stone
    float shrinking; // from that to the others
    float lean;
} Kind;

static const Kind kinds[] = {
    {0.48f, 3, MOST_CUTS, 0.4f, {1, 0.9f, 0.85f}, 0.36f, 0.15f},
    {0.24f, 3, 18, 0.1f, {1, 0.8f, 0.8f}, 0.62f, 0.5f},
    {0.85f, 6, 24, 0.1f, {0.55f, 1.3f, 0.5f}, 0.62f, 0.3f},
};

typedef struct {
    Vec normal;
    float distance;
} Cut;

typedef struct {
    Vec corners[MOST_CORNERS];
    int count;
} Facet;

static SceneryExtent extent(const void *args) {
    const Rock *rock = args;
    double height = field_or(rock->height, kinds[rock->kind].height * rock->size[0]);
    return extent_of_cylinder(rock->size[0] / 2, -BURIED * height, height);
}

// The first six come from every side, so that the stone is closed.
static void choose_cuts(Cut *cuts, int count, uint64_t *random) {
    static const Vec sides[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    for (int i = 0; i < count; i++) {
        Vec any = random_vec(random);
        bool is_side = i < COUNT_OF(sides);
        cuts[i].normal = vec_unit(is_side ? vec_step(sides[i], any, 0.25f) : any);
        cuts[i].distance =
            is_side ? random_between(random, 0.72f, 0.9f) : random_between(random, 0.82f, 1);
    }
}

static Facet trimmed(const Facet *facet, Cut cut) {
    Facet rest = {.count = 0};
    for (int i = 0; i < facet->count && rest.count < MOST_CORNERS - 1; i++) {
        Vec from = facet->corners[i];
        Vec to = facet->corners[(i + 1) % facet->count];
        float from_over = vec_dot(from, cut.normal) - cut.distance;
        float to_over = vec_dot(to, cut.normal) - cut.distance;
        if (from_over < 0) {
            rest.corners[rest.count++] = from;
        }
        if ((from_over < 0) != (to_over < 0)) {
            rest.corners[rest.count++] = vec_blend(from, to, from_over / (from_over - to_over));
        }
    }
    return rest;
}

// What the other cuts leave of one's plane.
static Facet facet_of(const Cut *cuts, int count, int index) {
    Vec middle = vec_scale(cuts[index].normal, cuts[index].distance);
    Vec side = vec_scale(vec_beside(cuts[index].normal), 8);
    Vec other = vec_cross(cuts[index].normal, side);
    Facet facet = {{vec_add(middle, side), vec_add(middle, other), vec_sub(middle, side),
                    vec_sub(middle, other)},
                   4};
    for (int i = 0; i < count; i++) {
        if (i != index) {
            facet = trimmed(&facet, cuts[i]);
        }
    }
    return facet;
}

// A stone's place in the rock.
typedef struct {
    Vec centre, radii, lean;
} Stone;

static Vec placed(Stone stone, Vec at) {
    at = vec_times(at, stone.radii);
    return vec_add(stone.centre, vec_add(at, vec_scale(stone.lean, at.y)));
}

// A weathered facet is a fan about a middle that is a little out of its plane.
static void add_facet(Builder *builder, const Facet *facet, Stone stone, float bump,
                      bool is_weathered) {
    Vec corners[MOST_CORNERS];
    Vec sum = {0};
    for (int i = 0; i < facet->count; i++) {
        corners[i] = placed(stone, facet->corners[i]);
        sum = vec_add(sum, facet->corners[i]);
    }
    Vec middle = placed(stone, vec_scale(sum, (1 + bump) / (float)facet->count));
    for (int i = is_weathered ? 0 : 1; i < facet->count - !is_weathered; i++) {
        Vec triangle[3] = {is_weathered ? middle : corners[0], corners[i],
                           corners[(i + 1) % facet->count]};
        builder_face(builder, triangle, 3, STONE);
    }
}

static void add_stones(Builder *builder, const Rock *rock, SceneryLevel level) {
    const Kind *kind = &kinds[rock->kind];
    uint64_t random = mix64(rock->seed);
    Vec lean = vec_scale(random_heading(&random), kind->lean);
    Vec heading = random_heading(&random);
    for (int i = 0; i < kind->stones; i++) {
        float scale = i == 0 ? 1 : kind->shrinking * random_between(&random, 0.6f, 1.15f);
        heading = vec_turn(heading, GOLDEN_TURN);
        Stone stone = {vec_scale(heading, i == 0 ? 0 : 1.1f * kind->radii.x),
                       vec_scale(kind->radii, scale), lean};
        stone.centre.y = 0.3f * stone.radii.y;
        Cut cuts[MOST_CUTS];
        int count = i == 0 ? kind->cuts : 16;
        choose_cuts(cuts, count, &random);
        for (int j = 0; j < count; j++) {
            Facet facet = facet_of(cuts, count, j);
            float bump = random_between(&random, -0.02f, 0.04f);
            if (facet.count >= 3) {
                add_facet(builder, &facet, stone, bump, level == SCENERY_FULL);
            }
        }
    }
}

// Stretches the stones to fill the extent.
static void fit(SceneryShape *shape, SceneryExtent extent) {
    float radius = 0;
    float top = 0;
    for (int i = 0; i < shape->vertex_count; i++) {
        const float *at = shape->vertices[i].position;
        radius = greater(radius, vec_length((Vec){at[0], 0, at[2]}));
        top = greater(top, at[1]);
    }
    for (int i = 0; i < shape->vertex_count; i++) {
        float *at = shape->vertices[i].position;
        at[0] *= 0.999f * (float)extent.radius / radius;
        at[1] = greater(at[1] * 0.999f * (float)extent.top / top, 0.999f * (float)extent.bottom);
        at[2] *= 0.999f * (float)extent.radius / radius;
    }
}

// From -1 to 1, and the same for the corners that facets share.
static float mottle(Vec at, float size) {
    Vec cell = vec_scale(at, 12 / size);
    uint64_t random =
        (uint64_t)((int64_t)cell.x + 1009 * (int64_t)cell.y + 1000003 * (int64_t)cell.z);
    return random_between(&random, -1, 1);
}

static void paint(SceneryShape *shape, const Rock *rock, SceneryExtent extent) {
    Tint stone = field_colour_or(rock->colour, STONE);
    float moss = (float)rock->moss[0];
    for (SceneryVertex *corner = shape->vertices; corner < shape->vertices + shape->vertex_count;
         corner += 3) {
        Vec first = vec_of(corner[0].position);
        Vec face = vec_unit(vec_cross(vec_sub(vec_of(corner[1].position), first),
                                      vec_sub(vec_of(corner[2].position), first)));
        for (int i = 0; i < 3; i++) {
            Vec at = vec_of(corner[i].position);
            float up = at.y / (float)extent.top;
            Vec out = vec_unit((Vec){at.x, (float)extent.radius * (up - 0.2f), at.z});
            Vec normal = vec_unit(vec_blend(face, out, kinds[rock->kind].roundness));
            float noise = mottle(at, (float)rock->size[0]);
            float green =
                (float)clamp(2.5f * (normal.y + 0.4f * noise + 1.6f * moss - 1.4f), 0, 0.85);
            float light = blend(0.66f, 1, (float)clamp(0.2f + 2 * up, 0, 1)) * (1 - 0.07f * noise);
            pack_direction(normal, corner[i].normal);
            pack_tint(vec_scale(vec_blend(stone, MOSS, green), light), corner[i].colour);
        }
    }
}

static SceneryMesh build(const void *args, SceneryLevel level) {
    Builder builder = {0};
    add_stones(&builder, args, level);
    fit(&builder.shape, extent(args));
    paint(&builder.shape, args, extent(args));
    return (SceneryMesh){.solid = builder.shape};
}

const SceneryModel model_rock = {
    .name = "rock",
    .version = 1,
    .summary = "A boulder, a slab or a crag",
    .params = params,
    .args_size = sizeof(Rock),
    .extent = extent,
    .build = build,
};
