// A sawn stump: a solid of revolution that swells into roots, with growth rings on its top.
#include "common/base/memory.h"
#include "common/scenery/builder.h"
#include "common/scenery/fields.h"

#define BARK ((Tint){104, 86, 68})
#define WOOD ((Tint){214, 182, 130})
#define ROOT_REACH 2.3f // in radii
#define ROOT_DEPTH 1.0f // in radii

enum {
    MOST_SIDES = 40,
    ROOTS = 5,
};

typedef struct {
    int64_t seed;
    double radius[2];
    double height[2];
    char colour[PARAM_TEXT_SIZE];
} Stump;

static const Param params[] = {
    {SEED_FIELD(Stump)},
    {PARAM(Stump, radius, PARAM_RANGE), .unit = "m", .min = 0.03, .max = 5, .fallback = 0.35,
     .help = "At the cut"},
    {OPTIONAL_RANGE(Stump, height), .unit = "m", .min = 0.03, .max = 10, .help = "Of the cut"},
    {COLOUR_FIELD(Stump, colour), .help = "Of the bark"},
    {0},
};

typedef struct {
    float radius, height;
    Vec slant; // of the cut
    int sides;
    Vec headings[MOST_SIDES];
    float girths[MOST_SIDES]; // in radii
    float roots[MOST_SIDES];  // from 0, between two, to 1
} Form;

static SceneryExtent extent(const void *args) {
    const Stump *stump = args;
    double radius = stump->radius[0];
    return extent_of_cylinder(ROOT_REACH * radius, -ROOT_DEPTH * radius,
                              field_or(stump->height, 1.5 * radius));
}

static Form form_of(const Stump *stump, int sides) {
    uint64_t random = mix64(stump->seed);
    Form form = {
        .radius = (float)stump->radius[0], .height = (float)extent(stump).top, .sides = sides};
    form.slant = random_heading(&random);
    float strengths[ROOTS];
    for (int i = 0; i < ROOTS; i++) {
        strengths[i] = random_between(&random, 0.45f, 1);
    }
    for (int i = 0; i < sides; i++) {
        float swell = (1 - heading_of(i * ROOTS, sides).x) / 2;
        form.headings[i] = vec_turn(heading_of(i, sides), form.slant);
        form.roots[i] = swell * swell * strengths[i * ROOTS / sides];
        form.girths[i] = random_between(&random, 0.96f, 1.02f) + 0.06f * form.roots[i];
    }
    return form;
}

static Vec point_at(const Form *form, int side, float radii, float share) {
    Vec out = vec_scale(form->headings[side], radii * form->girths[side]);
    float y = share * form->height * (0.91f + 0.08f * vec_dot(out, form->slant));
    return vec_step((Vec){0, share < 0 ? -0.999f * ROOT_DEPTH * form->radius : y, 0}, out,
                    form->radius);
}

// Joins the last two rings of vertices.
static void join(Builder *builder, int sides) {
    int first = builder->shape.vertex_count - 2 * sides;
    for (int i = 0, before = sides - 1; i < sides; before = i++) {
        builder_triangle(builder, first + i, first + before, first + sides + i);
        builder_triangle(builder, first + before, first + sides + before, first + sides + i);
    }
}

static void add_bark(Builder *builder, const Form *form, Tint bark) {
    static const struct {
        float share, flare;
    } rings[] = {{-1, 1}, {0, 0.9f}, {0.16f, 0.42f}, {0.45f, 0.12f}, {1, 0}};
    for (int ring = 0; ring < COUNT_OF(rings); ring++) {
        float flare = rings[ring].flare;
        for (int i = 0; i < form->sides; i++) {
            float turning = form->roots[(i + 1) % form->sides] -
                            form->roots[(i + form->sides - 1) % form->sides];
            Vec normal = vec_turn((Vec){1, flare * (0.4f + form->roots[i]), -2 * flare * turning},
                                  form->headings[i]);
            float light = (i % 2 ? 0.88f : 1.06f) * (1 - 0.3f * flare * (1 - form->roots[i]));
            builder_vertex(
                builder,
                point_at(form, i, 1 + flare * (0.2f + 0.9f * form->roots[i]), rings[ring].share),
                vec_unit(normal), vec_scale(bark, light));
        }
        if (ring > 0) {
            join(builder, form->sides);
        }
    }
}

static void add_cut(Builder *builder, const Form *form, Tint bark, int rings) {
    for (int ring = -1; ring <= rings; ring++) {
        float radii = ring < 0 ? 1 : 0.9f * (1 - (float)ring / (float)rings);
        Tint tint =
            ring < 0 ? bark : vec_scale(WOOD, (ring % 2 ? 0.8f : 1) * blend(0.85f, 1, radii));
        for (int i = 0; i < form->sides; i++) {
            builder_vertex(builder, point_at(form, i, radii, 1), VEC_UP, tint);
        }
        if (ring >= 0) {
            join(builder, form->sides);
        }
    }
}

static SceneryMesh build(const void *args, SceneryLevel level) {
    const Stump *stump = args;
    Form form = form_of(stump, MOST_SIDES >> level);
    Tint bark = field_colour_or(stump->colour, BARK);
    Builder builder = {0};
    add_bark(&builder, &form, bark);
    add_cut(&builder, &form, bark, (int[]){9, 3, 1}[level]);
    return (SceneryMesh){.solid = builder.shape};
}

const SceneryModel model_stump = {
    .name = "stump",
    .version = 1,
    .summary = "What is left of a felled tree",
    .params = params,
    .args_size = sizeof(Stump),
    .extent = extent,
    .build = build,
};
