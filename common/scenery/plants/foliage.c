// Every level spaces its leaves evenly along the same twigs. A coarser one has fewer, and larger,
// so that they hide as much of the sky.
#include "common/scenery/plants/foliage.h"

#include "common/base/memory.h"

#define DARKEST 0.42f // in the depths of a crown
#define FLOWER_HEART ((Tint){240, 208, 110})

enum {
    MOST_MIDDLE_FRUIT = 30
};

// Steps evenly along all the twigs, one after another.
typedef struct {
    const Twig *twig, *last;
    float spacing;
    float travelled; // along this twig
    float length;    // of this twig
    uint64_t random;
} Walk;

// How one level's leaves are set.
typedef struct {
    int count;
    float size;
    float reach;     // of an element of size 1
    float cards;     // from 0, for true leaves, to 1 for the largest cards
    float flowering; // the share of their colour that stands for flowers
} Setting;

static Walk walk_of(const Crown *crown, int steps, uint64_t stream) {
    const Wood *wood = crown->wood;
    float spacing = wood->twig_length / (float)(steps > 0 ? steps : 1);
    return (Walk){wood->twigs,
                  &wood->twigs[wood->twig_count - 1],
                  spacing,
                  -spacing / 2,
                  vec_length(vec_sub(wood->twigs->to, wood->twigs->from)),
                  mix64(crown->plant->seed + stream)};
}

// Of the twig that it is on.
static inline float walk_share(const Walk *walk) {
    return lesser(walk->travelled / greater(walk->length, 1e-9f), 1);
}

static inline Vec walk_on(Walk *walk) {
    walk->travelled += walk->spacing;
    while (walk->travelled > walk->length && walk->twig < walk->last) {
        walk->travelled -= walk->length;
        walk->twig++;
        walk->length = vec_length(vec_sub(walk->twig->to, walk->twig->from));
    }
    return vec_blend(walk->twig->from, walk->twig->to, walk_share(walk));
}

// Away from the crown's core, and from the middle of the clump.
static inline Vec outward_at(const Crown *crown, const Twig *twig, Vec at) {
    const Plant *plant = crown->plant;
    float base = plant->species->crown_base * plant->height;
    float core = lesser(greater(at.y - 0.4f * plant->reach, base), plant->height - plant->reach);
    Vec from_core = vec_unit(vec_sub(at, (Vec){0, core, 0}));
    return vec_unit(vec_step(from_core, vec_unit(vec_sub(at, twig->clump)), 0.7f));
}

static inline float brightness_at(const Crown *crown, Vec at) {
    return blend(DARKEST, 1.22f, shade_light(&crown->shade, at));
}

// Moves a ball just far enough to be inside the extent.
static inline Vec confined(SceneryExtent extent, Vec at, float radius) {
    float room = greater((float)extent.radius - radius, 0);
    float square = at.x * at.x + at.z * at.z;
    float scale = square > room * room ? room / sqrtf(square) : 1;
    float y = lesser(greater(at.y, (float)extent.bottom + radius), (float)extent.top - radius);
    return (Vec){at.x * scale, y, at.z * scale};
}

static void add_fruit(const Crown *crown, int count, float radius, Builder *solid) {
    const Species *species = crown->plant->species;
    Walk walk = walk_of(crown, count, 3);
    for (int i = 0; i < count; i++) {
        Vec at = walk_on(&walk);
        if (species_has_fronds(species)) {
            at = vec_step(crown->wood->trunk_top, random_heading(&walk.random), 1.6f * radius);
            at.y -= radius * random_between(&walk.random, 1.5f, 4);
        } else {
            at = vec_step(at, outward_at(crown, walk.twig, at), 0.2f * crown->plant->leaf_size);
            at.y -= radius;
        }
        float ripeness = random_between(&walk.random, 0.85f, 1.1f);
        builder_bead(solid, confined(crown->extent, at, radius), radius,
                     vec_scale(species->fruit.tint, ripeness * brightness_at(crown, at)));
    }
}

static void add_flowers(const Crown *crown, Builder *solid) {
    const Plant *plant = crown->plant;
    float radius = plant->species->flowers.radius * plant->height;
    Walk walk = walk_of(crown, plant->flower_count, 4);
    for (int i = 0; i < plant->flower_count; i++) {
        Vec at = walk_on(&walk);
        Vec out =
            vec_unit(vec_step(outward_at(crown, walk.twig, at), random_vec(&walk.random), 0.6f));
        at = confined(crown->extent, vec_step(at, out, 0.5f * plant->leaf_size), radius);
        float brightness = blend(brightness_at(crown, at), 1, 0.6f);
        Ring rim = {at, radius, vec_scale(plant->species->flowers.tint, brightness)};
        builder_disc(solid, rim, out, 5, vec_blend(rim.tint, FLOWER_HEART, 0.6f));
    }
}

void foliage_add_yield(const Crown *crown, SceneryLevel level, Builder *solid) {
    const Plant *plant = crown->plant;
    float radius = plant->species->fruit.radius * plant->height;
    if (level == SCENERY_FULL) {
        add_fruit(crown, plant->fruit_count, radius, solid);
        add_flowers(crown, solid);
    } else if (level == SCENERY_MIDDLE) {
        bool is_thinned = plant->fruit_count > MOST_MIDDLE_FRUIT;
        add_fruit(crown, is_thinned ? MOST_MIDDLE_FRUIT : plant->fruit_count,
                  is_thinned ? 1.4f * radius : radius, solid);
    }
}

// A leaf's own axes, and its size as a share of the usual.
typedef struct {
    Vec along, face;
    float size;
} Pose;

static inline Pose pose_on_twig(const Crown *crown, const Setting *setting, Walk *walk, Vec out) {
    const LeafHabit *habit = &crown->plant->species->leaves;
    Vec axis =
        vec_scale(vec_sub(walk->twig->to, walk->twig->from), 1 / greater(walk->length, 1e-9f));
    Vec stray = random_vec(&walk->random);
    Vec along = vec_step(vec_step(axis, vec_step(stray, out, 0.5f), 1.3f * habit->splay), VEC_UP,
                         habit->lift);
    Vec tilt = random_vec(&walk->random);
    Vec face = vec_step(vec_step(out, VEC_UP, 0.5f - 0.3f * setting->cards), tilt, 0.7f);
    // A card lies more nearly in the crown's surface, where it hides the most.
    along = vec_step(along, out, -0.75f * setting->cards * vec_dot(along, out));
    return (Pose){vec_unit(along), face, 1 + 0.2f * tilt.x};
}

static inline Pose pose_on_frond(const Crown *crown, const Setting *setting, Walk *walk,
                                 int index) {
    const LeafHabit *habit = &crown->plant->species->leaves;
    Vec axis = vec_unit(vec_sub(walk->twig->to, walk->twig->from));
    Vec side = vec_scale(vec_beside(axis), index % 2 ? habit->splay : -habit->splay);
    float share = blend(walk->twig->shares[0], walk->twig->shares[1], walk_share(walk));
    Vec along =
        vec_step(vec_step(side, axis, 0.4f + 1.6f * share * share), VEC_UP, 2 * habit->lift);
    // The largest cards lie nearly along the frond.
    along = vec_step(along, axis, setting->cards == 1 ? 7 : 0);
    along = vec_unit(vec_step(along, random_vec(&walk->random), 0.15f));
    return (Pose){along, vec_cross(axis, along), lesser(0.45f + 2.8f * share * (1 - share), 1.2f)};
}

static inline Tint tint_of(const Crown *crown, const Setting *setting, Walk *walk, Vec at) {
    const Plant *plant = crown->plant;
    Vec chance = random_vec(&walk->random);
    float hue = 0.2f + 0.6f * walk->twig->hue + 0.3f * chance.x;
    Tint tint = vec_blend(plant->palette[0], plant->palette[1], hue);
    tint = vec_blend(tint, plant->species->flowers.tint, setting->flowering * (1 + chance.z));
    return vec_scale(tint, brightness_at(crown, at) * (1 + 0.06f * chance.y));
}

static void set_leaves(const Crown *crown, const Setting *setting, SceneryLeaf *leaves) {
    bool is_frond = species_has_fronds(crown->plant->species);
    float largest =
        lesser((float)crown->extent.radius, (float)crown->extent.top / 2) / setting->reach;
    Walk walk = walk_of(crown, setting->count, 5);
    for (int i = 0; i < setting->count; i++) {
        Vec at = walk_on(&walk);
        Vec out = outward_at(crown, walk.twig, at);
        Pose pose = is_frond ? pose_on_frond(crown, setting, &walk, i)
                             : pose_on_twig(crown, setting, &walk, out);
        Vec across = vec_cross(pose.along, pose.face);
        across = vec_dot(across, across) > 1e-6f ? vec_unit(across) : vec_beside(pose.along);
        Vec face = vec_cross(across, pose.along);
        face = vec_scale(face, vec_dot(face, out) < 0 ? -1 : 1);

        float size = lesser(setting->size * pose.size, largest);
        Vec middle = vec_step(at, pose.along, 0.5f * crown->plant->leaf_size * pose.size);
        if (setting->cards > 0 && !is_frond) {
            size *= lesser(
                0.7f + 0.8f * species_outline(crown->plant->species, at.y / crown->plant->height),
                1);
        }
        at = confined(crown->extent, setting->cards > 0 ? middle : at, size * setting->reach);
        SceneryLeaf *leaf = &leaves[i];
        *leaf = (SceneryLeaf){.at = {at.x, at.y, at.z}, .size = size};
        pack_direction(across, leaf->across);
        pack_direction(pose.along, leaf->along);
        pack_direction(vec_unit(vec_step(vec_step(out, face, 0.45f), VEC_UP, 0.45f)), leaf->normal);
        // What shows of a large card is its outer part.
        pack_tint(
            tint_of(crown, setting, &walk, vec_step(middle, out, 0.1f * setting->cards * size)),
            leaf->colour);
    }
}

// Over its length.
static float card_width(LeafKind kind) {
    switch (kind) {
    case LEAF_BARE:
        return 0.04f;
    case LEAF_LANCE:
    case LEAF_FROND:
        return 0.45f;
    default:
        return 0.75f;
    }
}

// Shares out the area of the true leaves among `most` cards. Returns their width, over their
// length.
static float set_cards(const Crown *crown, SceneryLevel level, int most, Setting *setting) {
    const Plant *plant = crown->plant;
    const Species *species = plant->species;
    setting->count = plant->leaf_count < most ? plant->leaf_count : most;
    setting->cards = level == SCENERY_COARSE ? 1 : 0.5f;
    float area = crown->element_area * (float)plant->leaf_count;
    float radius = species->flowers.radius * plant->height;
    float flowers = 4 * radius * radius * (float)plant->flower_count;
    setting->flowering = lesser(flowers / (flowers + area), 0.5f);

    // Needles in a tuft hide each other.
    bool is_tuft = plant->leaf.kind == LEAF_NEEDLES || plant->leaf.kind == LEAF_FROND;
    float each = (is_tuft ? 0.75f : 1) * area / (float)setting->count;
    if (species_has_fronds(species)) {
        setting->size = plant->leaf_size * (level == SCENERY_COARSE ? 2 : 1);
        return lesser(2 * each / (setting->size * setting->size), 1);
    }
    float width = card_width(plant->leaf.kind);
    // A card as long as a narrow crown is wide would lose its outline.
    setting->size = lesser(sqrtf(2 * each / width),
                           lesser(0.11f * plant->height + 0.18f * plant->reach, plant->reach));
    return lesser(2 * each / (setting->size * setting->size), lesser(2 * width, 1));
}

void foliage_add_leaves(const Crown *crown, SceneryLevel level, SceneryMesh *mesh) {
    const Plant *plant = crown->plant;
    if (plant->leaf_count == 0) {
        return;
    }
    Setting setting = {.count = plant->leaf_count, .size = plant->leaf_size};
    if (level == SCENERY_FULL) {
        mesh->element = leaf_element(plant->leaf);
    } else {
        int budget = level == SCENERY_MIDDLE ? SCENERY_MIDDLE_TRIANGLES : SCENERY_COARSE_TRIANGLES;
        int most = (budget - mesh->solid.triangle_count) / 2;
        int enough = plant->leaf_count / (level == SCENERY_MIDDLE ? 2 : 5) + 8;
        mesh->element = leaf_card(set_cards(crown, level, most < enough ? most : enough, &setting));
    }
    // Packed axes are a little longer than 1, and not quite square.
    setting.reach = 1.03f * leaf_reach(&mesh->element);
    mesh->leaf_count = setting.count;
    mesh->leaves = memory_resize(NULL, setting.count, sizeof *mesh->leaves);
    set_leaves(crown, &setting, mesh->leaves);
}
