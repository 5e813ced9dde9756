#include "common/scenery/plants/trunk.h"

#include "common/base/memory.h"

#define FLARE 1.75f // at the roots, in radii
#define MARK ((Tint){58, 50, 46})

enum {
    FULL_RINGS = 30,
    MOST_RINGS = FULL_RINGS + GROWTH_MOST_PROFILE_POINTS + 4,
};

static void add_point(Trunk *trunk, double radius, double y) {
    trunk->profile[trunk->count++] = (Point){radius, y, 0};
}

Trunk trunk_of(const Plant *plant) {
    const TrunkHabit *habit = &plant->species->trunk;
    float radius = plant->trunk_radius;
    float top = habit->top * plant->height;
    uint64_t random = mix64(plant->seed + 1);
    Trunk trunk = {.plant = plant};
    trunk.lean = vec_scale(random_heading(&random), habit->wander * plant->height);
    trunk.bow = vec_scale(random_heading(&random), habit->wander * plant->height);

    Points own = plant->trunk_profile;
    add_point(&trunk, own.count ? own.items[0].x : FLARE * radius, -TRUNK_DEPTH * plant->height);
    for (int i = 0; i < own.count; i++) {
        add_point(&trunk, own.items[i].x, own.items[i].y * plant->height);
    }
    if (own.count == 0) {
        add_point(&trunk, 1.5f * radius, 0);
        add_point(&trunk, 1.14f * radius, lesser(radius, 0.1f * top));
        add_point(&trunk, radius, lesser(3 * radius, 0.3f * top));
    } else {
        radius = (float)own.items[own.count - 1].x;
    }
    if (trunk.profile[trunk.count - 1].y < top) {
        add_point(&trunk, (1 - habit->taper) * radius, top);
    }
    return trunk;
}

float trunk_reach(const Plant *plant) {
    float radius = plant->trunk_profile.count ? 0 : FLARE * plant->trunk_radius;
    for (int i = 0; i < plant->trunk_profile.count; i++) {
        radius = greater(radius, (float)plant->trunk_profile.items[i].x);
    }
    return radius + 2 * plant->species->trunk.wander * plant->height;
}

static Ring ring_of(const Trunk *trunk, float radius, float y) {
    const Plant *plant = trunk->plant;
    float share = (float)clamp(y / (plant->species->trunk.top * plant->height), 0, 1);
    float bow = 10 * share * (1 - share) * (0.5f - share);
    Vec at = vec_step(vec_step((Vec){0, y, 0}, trunk->lean, share * (2 - share)), trunk->bow, bow);
    float upper = (float)clamp(2.5f * share - 0.6f, 0, 1);
    return (Ring){at, radius, vec_blend(plant->bark[0], plant->bark[1], upper)};
}

Ring trunk_ring(const Trunk *trunk, float y) {
    const Point *above = &trunk->profile[1];
    while (above < &trunk->profile[trunk->count - 1] && above->y < y) {
        above++;
    }
    const Point *below = above - 1;
    float share = (float)clamp((y - below->y) / (above->y - below->y), 0, 1);
    return ring_of(trunk, blend((float)below->x, (float)above->x, share), y);
}

// A ring at each point of the profile, and more between them, so that there are about `wanted`.
static int fill_rings(const Trunk *trunk, int wanted, Ring *rings) {
    const Point *profile = trunk->profile;
    double length = profile[trunk->count - 1].y - profile[0].y;
    int count = 0;
    rings[count++] = ring_of(trunk, (float)profile[0].x, (float)profile[0].y);
    for (int i = 1; i < trunk->count; i++) {
        Point below = profile[i - 1];
        int steps = 1 + (int)(wanted * (profile[i].y - below.y) / length);
        for (int step = 1; step <= steps; step++) {
            float share = (float)step / (float)steps;
            rings[count++] = ring_of(trunk, blend((float)below.x, (float)profile[i].x, share),
                                     blend((float)below.y, (float)profile[i].y, share));
        }
    }
    return count;
}

static int fill_coarse_rings(const Trunk *trunk, Ring *rings) {
    static const float shares[] = {0.06f, 0.35f, 0.7f, 1};
    rings[0] = trunk_ring(trunk, (float)trunk->profile[0].y);
    for (int i = 0; i < COUNT_OF(shares); i++) {
        rings[i + 1] = trunk_ring(trunk, shares[i] * (float)trunk->profile[trunk->count - 1].y);
    }
    return 1 + COUNT_OF(shares);
}

// Furrows that run up the trunk, which a marked one lacks; or the scars of fallen fronds, round it.
static void roughen(const Plant *plant, SceneryVertex *vertices, int rings, int sides) {
    uint64_t random = mix64(plant->seed + 2);
    float depth = plant->species->trunk.marks > 0 ? 0.03f : 0.14f;
    bool is_ringed = species_has_fronds(plant->species);
    for (int side = 0; side < sides; side++) {
        float drift = 0;
        for (int ring = 0; ring < rings; ring++) {
            drift = 0.8f * drift + random_between(&random, -0.4f, 0.4f);
            vertex_dim(&vertices[ring * sides + side],
                       1 + depth * (drift + ((is_ringed ? ring : side) % 2 ? -1.0f : 0.5f)));
        }
    }
}

// The dark dashes across a birch's bark. Each is a diamond, bent round an edge of the trunk.
static void add_marks(const Plant *plant, Builder *builder, int first, int rings, int sides) {
    uint64_t random = mix64(plant->seed + 6);
    for (int i = 0; i < plant->species->trunk.marks; i++) {
        float height = random_between(&random, 0, 1);
        int ring = first + sides * (int)(blend(height, height * height, 0.6f) * (float)(rings - 2));
        int side = (int)(random_next(&random) % sides);
        float low = random_between(&random, 0, 0.7f);
        float thickness = random_between(&random, 0.02f, 0.08f);
        int corners = builder->shape.vertex_count;
        for (int j = 0; j < 4; j++) {
            static const int aside[4] = {0, 1, 0, -1};
            static const float above[4] = {0, 1, 2, 1};
            const SceneryVertex *below =
                &builder->shape.vertices[ring + (side + sides + aside[j]) % sides];
            Vec at = vec_blend(vec_of(below->position), vec_of(below[sides].position),
                               low + thickness * above[j]);
            Vec out = unpack_direction(below->normal);
            builder_vertex(builder, vec_step(at, out, 0.04f * plant->trunk_radius), out, MARK);
        }
        builder_triangle(builder, corners, corners + 1, corners + 2);
        builder_triangle(builder, corners, corners + 2, corners + 3);
    }
}

void trunk_build(const Trunk *trunk, SceneryLevel level, Builder *builder) {
    static const int sides[SCENERY_LEVELS] = {14, 6, 4};
    Ring rings[MOST_RINGS];
    int count = level == SCENERY_COARSE
                    ? fill_coarse_rings(trunk, rings)
                    : fill_rings(trunk, level == SCENERY_FULL ? FULL_RINGS : 8, rings);
    Ring cap = rings[count - 1];
    cap.at.y += cap.radius;
    cap.radius = 0;
    rings[count] = cap;
    int first = builder->shape.vertex_count;
    builder_tube(builder, rings, count + 1, sides[level]);
    if (level == SCENERY_FULL) {
        roughen(trunk->plant, &builder->shape.vertices[first], count, sides[level]);
        add_marks(trunk->plant, builder, first, count, sides[level]);
    }
}
