// Each limb is aimed at a point of the crown's surface, so that any number of them fill the
// species' outline. Side branches and twigs then spread round its outer part, and make a clump.
#include "common/scenery/plants/wood.h"

#include "common/base/memory.h"
#include "common/scenery/plants/trunk.h"

#define FROND_STALK 1 // joints with no leaves

enum {
    LIMB_JOINTS = 7,
    BRANCH_JOINTS = 3,
};

// How much of the wood a level draws.
typedef struct {
    int limb_sides;
    int limb_stride; // in joints
    int most_limbs;
    int branch_stride;
    int most_branches;
    bool has_twigs;
} Detail;

typedef struct {
    const Plant *plant;
    const Species *species;
    Detail detail;
    Trunk trunk;
    uint64_t random;
    int branches_grown;
    Wood wood;
} Grower;

// What a limb hands down to all that grows on it.
typedef struct {
    Vec clump;
    float hue;
    float vigour; // scales its shoots
    float room;   // the share of the crown's outline that they may fill
} Limb;

static Detail detail_of(const Plant *plant, SceneryLevel level) {
    bool is_bare = plant->leaf.kind == LEAF_BARE;
    switch (level) {
    case SCENERY_FULL:
        return (Detail){plant->limb_count > 30 || species_has_fronds(plant->species) ? 3 : 6,
                        1,
                        INT32_MAX,
                        1,
                        INT32_MAX,
                        true};
    case SCENERY_MIDDLE:
        return (Detail){3, 2, 30, 2, is_bare ? 200 : 70, false};
    default:
        return (Detail){3, 3, is_bare ? 20 : 7, 2, 0, false};
    }
}

// Whether the item at `index` is among `most` that are spread evenly through `count`.
static bool is_drawn(int index, int count, int most) {
    return most >= count || index * most % count < most;
}

// The share of the crown's height below which lies a share of its surface.
static float height_of_surface(const Plant *plant, float share) {
    const float *outline = plant->species->outline;
    float rise = (1 - plant->species->crown_base) * plant->height / (CROWN_STATIONS - 1);
    float areas[CROWN_STATIONS - 1];
    float left = 0;
    for (int i = 0; i < CROWN_STATIONS - 1; i++) {
        float slant = vec_length((Vec){(outline[i + 1] - outline[i]) * plant->reach, rise, 0});
        // Even where it has no girth, a crown needs limbs for its height.
        areas[i] = slant * (outline[i] + outline[i + 1]) + 0.7f * rise;
        left += share * areas[i];
    }
    int band = 0;
    for (; band < CROWN_STATIONS - 2 && left > areas[band]; band++) {
        left -= areas[band];
    }
    return ((float)band + left / areas[band]) / (CROWN_STATIONS - 1);
}

// Draws a shoot's tip most of the way back into the crown.
static Vec pruned(const Grower *grower, Vec tip, float room) {
    const Plant *plant = grower->plant;
    tip.y = (float)clamp(tip.y, 0.05f * plant->height, plant->height - 0.4f * plant->leaf_size);
    float allowed = room * plant->reach * species_outline(grower->species, tip.y / plant->height);
    float out = vec_length((Vec){tip.x, 0, tip.z});
    float scale = out > allowed ? blend(allowed / out, 1, 0.35f) : 1;
    return (Vec){tip.x * scale, tip.y, tip.z * scale};
}

// `joint` is where it starts, if it is part of the limb itself.
static void add_twig(Grower *grower, const Limb *limb, Vec from, Vec to, int joint) {
    Wood *wood = &grower->wood;
    float span = 1.0f / (LIMB_JOINTS - 1);
    wood->twigs[wood->twig_count++] =
        (Twig){from, to, limb->clump, limb->hue, {(float)joint * span, (float)(joint + 1) * span}};
    wood->twig_length += vec_length(vec_sub(to, from));
}

static void draw(Grower *grower, const Ring *joints, int count, int stride, int sides) {
    Ring rings[LIMB_JOINTS];
    int kept = 0;
    for (int i = 0; i < count; i += stride) {
        rings[kept++] = joints[i];
    }
    builder_tube(&grower->wood.solid, rings, kept, sides);
}

// With a ring between each two joints, on a smooth curve, and a collar at the trunk.
static void draw_smoothly(Grower *grower, const Ring *joints) {
    Ring rings[2 * LIMB_JOINTS - 1];
    for (int i = 0; i < LIMB_JOINTS; i++) {
        const Ring *joint = &joints[i];
        rings[2 * i] = *joint;
        if (i < LIMB_JOINTS - 1) {
            Vec inner = vec_blend(joint->at, joint[1].at, 0.5f);
            Vec outer = vec_blend(joint[-(i > 0)].at, joint[1 + (i < LIMB_JOINTS - 2)].at, 0.5f);
            rings[2 * i + 1] = (Ring){vec_blend(inner, outer, -0.16f),
                                      (joint->radius + joint[1].radius) / 2, joint->tint};
        }
    }
    rings[0].radius *= 1.3f;
    builder_tube(&grower->wood.solid, rings, COUNT_OF(rings), grower->detail.limb_sides);
}

// Where the shoot at `index` starts on its parent, and which way it goes.
static Ring sprout(Grower *grower, const ShootHabit *habit, const Ring *joints, int joint_count,
                   int index, Vec *turn, Vec *direction) {
    float rank = ((float)index + random_between(&grower->random, 0.1f, 0.9f)) / (float)habit->count;
    float place = blend(habit->from, 1, rank) * (float)(joint_count - 1);
    const Ring *below = &joints[(int)place];
    float share = place - (float)(int)place;
    Vec axis = vec_unit(vec_sub(below[1].at, below->at));
    Vec side = vec_beside(axis);

    *turn = vec_turn(*turn, GOLDEN_TURN);
    float sideways = blend(index % 2 ? 1 : -1, turn->x, habit->depth);
    Vec out = vec_step(vec_scale(side, sideways), vec_cross(side, axis), habit->depth * turn->z);
    out = vec_step(vec_step(vec_unit(out), axis, blend(0.4f, 1.1f, rank)), VEC_UP, habit->lift);
    Vec stray = vec_times(random_vec(&grower->random), (Vec){1, habit->depth, 1});
    float length = habit->length * grower->plant->reach * blend(1.15f, 0.8f, rank);
    length *= random_between(&grower->random, 0.7f, 1.3f);
    *direction = vec_scale(vec_unit(vec_step(out, stray, 0.3f)), length);
    return (Ring){vec_blend(below->at, below[1].at, share),
                  0.6f * blend(below->radius, below[1].radius, share), grower->plant->bark[1]};
}

static void grow_twigs(Grower *grower, const Limb *limb, const Ring *branch) {
    const Plant *plant = grower->plant;
    const ShootHabit *habit = &grower->species->twigs;
    Vec turn = random_heading(&grower->random);
    for (int i = 0; i < habit->count; i++) {
        Vec direction;
        Ring foot = sprout(grower, habit, branch, BRANCH_JOINTS, i, &turn, &direction);
        Vec tip = pruned(grower, vec_step(foot.at, direction, limb->vigour), limb->room);
        add_twig(grower, limb, foot.at, tip, 0);
        if (grower->detail.has_twigs) {
            foot.radius = greater(foot.radius, 0.0008f * plant->height);
            foot.tint = plant->leaf.kind == LEAF_BARE ? plant->palette[0] : plant->bark[1];
            foot.tint = vec_scale(foot.tint, grower->species->trunk.marks > 0 ? 0.6f : 1);
            draw(grower, (Ring[]){foot, {tip, 0, foot.tint}}, 2, 1, 3);
        }
    }
}

static void grow_branches(Grower *grower, const Limb *limb, const Ring *joints) {
    const ShootHabit *habit = &grower->species->branches;
    int total = habit->count * grower->plant->limb_count;
    Vec turn = random_heading(&grower->random);
    for (int i = 0; i < habit->count; i++) {
        Vec direction;
        Ring foot = sprout(grower, habit, joints, LIMB_JOINTS, i, &turn, &direction);
        Vec tip = pruned(grower, vec_step(foot.at, direction, limb->vigour), limb->room);
        float kink = (0.05f + 2 * grower->species->limbs.gnarl) * vec_length(vec_sub(tip, foot.at));
        Vec middle = vec_step(vec_blend(foot.at, tip, 0.5f), random_vec(&grower->random), kink);
        foot.radius = greater(foot.radius, 0.0012f * grower->plant->height);
        Ring branch[BRANCH_JOINTS] = {
            foot, {middle, 0.65f * foot.radius, foot.tint}, {tip, 0, foot.tint}};
        if (is_drawn(grower->branches_grown++, total, grower->detail.most_branches)) {
            draw(grower, branch, BRANCH_JOINTS, grower->detail.branch_stride, 3);
        }
        add_twig(grower, limb, middle, tip, 0);
        grow_twigs(grower, limb, branch);
    }
}

// A parabola from the trunk to the tip, knocked about.
static void bend_limb(Grower *grower, Ring foot, Vec tip, Ring *joints) {
    const LimbHabit *habit = &grower->species->limbs;
    Vec chord = vec_sub(tip, foot.at);
    float length = vec_length(chord);
    Vec level = {chord.x, 0, chord.z};
    // At right angles to the chord, on its upper side; nothing if that is upright.
    Vec bulge = vec_step((Vec){0, vec_length(level), 0}, level, -chord.y / greater(length, 1e-6f));
    for (int i = 0; i < LIMB_JOINTS; i++) {
        float share = (float)i / (LIMB_JOINTS - 1);
        Vec at =
            vec_step(vec_step(foot.at, chord, share), bulge, 3 * habit->arch * share * (1 - share));
        at = vec_step(at, random_vec(&grower->random),
                      lesser((float)i / 2, 1) * habit->gnarl * length);
        float radius = i < LIMB_JOINTS - 1 ? foot.radius * (1 - share) * (1 - 0.2f * share) : 0;
        joints[i] = (Ring){at, radius, foot.tint};
    }
}

static void grow_limb(Grower *grower, int index, Vec heading) {
    const Plant *plant = grower->plant;
    const Species *species = grower->species;
    bool is_frond = species_has_fronds(species);
    float share = height_of_surface(plant, (float)(index + 1) / (float)plant->limb_count);
    Limb limb = {.room = 1 - species->raggedness * random_between(&grower->random, 0, 1)};
    limb.hue = random_between(&grower->random, 0, 1);

    // The limb stops short, to leave room for its shoots.
    float spare = 0.5f * species->branches.length;
    float out = limb.room * species_outline(species, blend(species->crown_base, 1, share)) *
                (1 - spare) * plant->reach;
    float y = blend(species->crown_base * plant->height,
                    plant->height - lesser(spare * plant->reach, 0.12f * plant->height), share);
    Ring foot = trunk_ring(&grower->trunk, plant->height * blend(species->limbs.forks[0],
                                                                 species->limbs.forks[1], share));
    Vec tip = vec_step((Vec){0.7f * foot.at.x, y, 0.7f * foot.at.z}, heading, out);
    float length = vec_length(vec_sub(tip, foot.at));
    limb.vigour = blend(0.2f, 1, lesser(length / (0.8f * plant->reach), 1));
    float thickness = is_frond ? 0.010f : 0.6f * species->trunk.radius + 0.006f;
    foot.radius = lesser(0.8f * foot.radius, thickness * length);
    foot.tint = is_frond ? plant->palette[1] : foot.tint;

    Ring joints[LIMB_JOINTS];
    bend_limb(grower, foot, tip, joints);
    limb.clump = joints[is_frond ? 0 : LIMB_JOINTS - 3].at;
    if (grower->detail.limb_sides > 3) {
        draw_smoothly(grower, joints);
    } else if (is_drawn(index, plant->limb_count, grower->detail.most_limbs)) {
        draw(grower, joints, LIMB_JOINTS, grower->detail.limb_stride, grower->detail.limb_sides);
    }
    for (int i = is_frond ? FROND_STALK : LIMB_JOINTS - 3; i < LIMB_JOINTS - 1; i++) {
        add_twig(grower, &limb, joints[i].at, joints[i + 1].at, i);
    }
    grow_branches(grower, &limb, joints);
}

Wood wood_grow(const Plant *plant, SceneryLevel level) {
    const Species *species = plant->species;
    Grower grower = {plant, species, detail_of(plant, level), trunk_of(plant),
                     .random = mix64(plant->seed)};
    int most =
        plant->limb_count * (LIMB_JOINTS + species->branches.count * (1 + species->twigs.count));
    grower.wood.twigs = memory_resize(NULL, most, sizeof(Twig));
    grower.wood.trunk_top = trunk_ring(&grower.trunk, species->trunk.top * plant->height).at;
    trunk_build(&grower.trunk, level, &grower.wood.solid);
    Vec heading = random_heading(&grower.random);
    for (int i = 0; i < plant->limb_count; i++) {
        heading = vec_turn(heading, GOLDEN_TURN);
        grow_limb(&grower, i, vec_unit(vec_step(heading, random_heading(&grower.random), 0.3f)));
    }
    return grower.wood;
}
