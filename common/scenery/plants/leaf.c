#include "common/scenery/plants/leaf.h"

#include "common/base/memory.h"
#include "common/scenery/builder.h"
#include "common/scenery/plants/polygon.h"

const char *const leaf_names[] = {"oval",  "lobed",   "heart", "lance",
                                  "maple", "needles", "frond", NULL};

// The mean of the elements' colours, so that a crown is as bright at every level.
#define CARD_GREY 218
#define FOLD 0.35f // how steeply a blade rises from its midrib

typedef struct {
    int count;
    Point corners[LEAF_MOST_POINTS];
} Blade;

// clang-format off
static const Blade blades[] = {
    [LEAF_OVAL] = {5, {{0, 0, 0}, {0.31, 0.40, 0}, {0.03, 1, 0}, {-0.27, 0.66, 0}, {-0.25, 0.26, 0}}},
    [LEAF_LOBED] = {9, {{0, 0, 0}, {0.30, 0.42, 0}, {0.12, 0.47, 0}, {0.32, 0.80, 0}, {0.01, 1.04, 0},
                        {-0.28, 0.86, 0}, {-0.11, 0.60, 0}, {-0.33, 0.55, 0}, {-0.12, 0.20, 0}}},
    [LEAF_HEART] = {5, {{0.12, 0.20, 0}, {0.35, 0.46, 0}, {0, 1, 0}, {-0.35, 0.46, 0},
                        {-0.12, 0.20, 0}}},
    [LEAF_LANCE] = {4, {{0, 0, 0}, {0.10, 0.38, 0}, {0, 1, 0}, {-0.10, 0.38, 0}}},
    [LEAF_MAPLE] = {8, {{0.30, 0.08, 0}, {0.56, 0.64, 0}, {0.21, 0.58, 0}, {0, 1, 0},
                        {-0.21, 0.58, 0}, {-0.56, 0.64, 0}, {-0.30, 0.08, 0}, {0, 0.14, 0}}},
};
// clang-format on

// Where a blade or a needle sits on its element.
typedef struct {
    float from;
    Vec to;
    float grey;
} Seat;

static const Seat whole_seat = {0, {0, 1, 0}, 236};

static const Seat sprig_seats[] = {
    {0.48f, {0.04f, 1, -0.08f}, 255},      {0.30f, {0.46f, 0.54f, 0.14f}, 240},
    {0.14f, {-0.48f, 0.30f, -0.12f}, 212}, {0.00f, {0.42f, -0.04f, -0.20f}, 204},
    {0.44f, {-0.38f, 0.74f, 0.22f}, 244},
};

static const Seat needle_seats[] = {
    {0.40f, {0.02f, 1, 0.05f}, 255},      {0.35f, {0.30f, 0.90f, 0.16f}, 250},
    {0.35f, {-0.28f, 0.88f, 0.20f}, 240}, {0.30f, {0.04f, 0.86f, -0.34f}, 230},
    {0.20f, {0.48f, 0.62f, -0.16f}, 236}, {0.20f, {-0.48f, 0.64f, -0.14f}, 226},
    {0.15f, {0.06f, 0.60f, 0.50f}, 250},  {0.05f, {0.46f, 0.32f, 0.28f}, 226},
    {0.05f, {-0.48f, 0.30f, 0.24f}, 220}, {0.00f, {-0.08f, 0.34f, -0.52f}, 206},
};

static const Seat frond_seats[] = {
    {0.00f, {0, 1, -0.04f}, 255},          {0.52f, {0.20f, 0.86f, -0.06f}, 255},
    {0.48f, {-0.22f, 0.82f, -0.08f}, 246}, {0.30f, {0.33f, 0.68f, -0.12f}, 240},
    {0.26f, {-0.34f, 0.64f, -0.10f}, 236}, {0.08f, {0.38f, 0.44f, -0.18f}, 226},
    {0.04f, {-0.38f, 0.40f, -0.20f}, 220},
};

static const Seat bare_seats[] = {
    {0.00f, {0.02f, 1, 0}, 240},           {0.12f, {0.36f, 0.62f, 0.14f}, 236},
    {0.26f, {-0.34f, 0.74f, -0.12f}, 236}, {0.44f, {0.18f, 0.86f, -0.22f}, 250},
    {0.56f, {-0.14f, 0.92f, 0.18f}, 250},
};

static Tint grey_of(float grey) {
    return (Tint){grey, grey, grey};
}

bool leaf_check_outline(Points outline, Error *error) {
    double tip = 0;
    for (int i = 0; i < outline.count; i++) {
        tip = outline.items[i].y > tip ? outline.items[i].y : tip;
    }
    if (!polygon_is_simple(outline.items, outline.count)) {
        return fail(error, ERROR_INVALID,
                    "'leaf_outline' must be a polygon of 3 or more points that neither crosses nor "
                    "touches itself; give its first point only once");
    }
    return tip >= 0.001 ||
           fail(error, ERROR_INVALID, "'leaf_outline' must have its tip at a y of 0.001 or more");
}

// Scaled so that its furthest corner is 1 from the stalk.
static Blade blade_of_outline(Points outline) {
    double square = 0;
    for (int i = 0; i < outline.count; i++) {
        Point corner = outline.items[i];
        square = clamp(corner.x * corner.x + corner.y * corner.y, square, INFINITY);
    }
    Blade blade = {.count = outline.count};
    for (int i = 0; i < outline.count; i++) {
        blade.corners[i].x = outline.items[i].x / sqrt(square);
        blade.corners[i].y = outline.items[i].y / sqrt(square);
    }
    return blade;
}

static void add_blade(Builder *builder, const Blade *blade, Seat seat) {
    Vec foot = {0, seat.from, 0};
    Vec along = vec_sub(seat.to, foot);
    Vec across = vec_scale(vec_unit(vec_cross(along, (Vec){0, 0, 1})), vec_length(along));
    Vec face = vec_cross(across, vec_unit(along));
    int first = builder->shape.vertex_count;
    for (int i = 0; i < blade->count; i++) {
        float x = (float)blade->corners[i].x;
        float y = (float)blade->corners[i].y;
        Vec at = vec_step(vec_step(vec_step(foot, across, x), along, y), face, FOLD * fabsf(x));
        builder_vertex(builder, at, vec_unit(face), grey_of(seat.grey * blend(0.88f, 1, y)));
    }
    int triangles[LEAF_MOST_POINTS][3];
    polygon_triangulate(blade->corners, blade->count, triangles);
    for (int i = 0; i < blade->count - 2; i++) {
        const int *corner = triangles[i];
        builder_triangle(builder, first + corner[0], first + corner[1], first + corner[2]);
    }
}

// The more corners a blade has, the fewer blades.
static SceneryShape sprig(const Blade *blade, bool is_single) {
    int count = is_single || blade->count > 12 ? 1 : blade->count > 5 ? 4 : COUNT_OF(sprig_seats);
    Builder builder = {0};
    for (int i = 0; i < count; i++) {
        add_blade(&builder, blade, count == 1 ? whole_seat : sprig_seats[i]);
    }
    return builder.shape;
}

// A slender triangle on each seat.
static SceneryShape spray(const Seat *seats, int count, float half_width) {
    Builder builder = {0};
    Vec face = {0, 0, 1};
    for (int i = 0; i < count; i++) {
        Vec foot = {0, seats[i].from, 0};
        Vec across = vec_unit(vec_cross(vec_sub(seats[i].to, foot), face));
        Tint dark = grey_of(0.92f * seats[i].grey);
        builder_vertex(&builder, vec_step(foot, across, -half_width), face, dark);
        builder_vertex(&builder, vec_step(foot, across, half_width), face, dark);
        builder_vertex(&builder, seats[i].to, face, grey_of(seats[i].grey));
        builder_triangle(&builder, 3 * i, 3 * i + 1, 3 * i + 2);
    }
    return builder.shape;
}

SceneryShape leaf_element(LeafForm form) {
    if (form.outline.count > 0) {
        Blade blade = blade_of_outline(form.outline);
        return sprig(&blade, form.is_single);
    }
    switch (form.kind) {
    case LEAF_NEEDLES:
        return spray(needle_seats, COUNT_OF(needle_seats), 0.05f);
    case LEAF_FROND:
        return spray(frond_seats, COUNT_OF(frond_seats), 0.075f);
    case LEAF_BARE:
        return spray(bare_seats, COUNT_OF(bare_seats), 0.011f);
    default:
        return sprig(&blades[form.kind], form.is_single);
    }
}

SceneryShape leaf_card(float width) {
    Vec corners[4] = {{0, -0.5f, 0},
                      {0.5f * width, -0.08f, -0.1f * width},
                      {0, 0.5f, 0},
                      {-0.5f * width, 0.04f, -0.1f * width}};
    Builder builder = {0};
    builder_face(&builder, corners, 4, grey_of(CARD_GREY));
    return builder.shape;
}

float leaf_area(const SceneryShape *element) {
    float area = 0;
    for (int i = 0; i < element->triangle_count; i++) {
        const uint32_t *corner = &element->indices[3 * i];
        Vec a = vec_of(element->vertices[corner[0]].position);
        Vec b = vec_of(element->vertices[corner[1]].position);
        Vec c = vec_of(element->vertices[corner[2]].position);
        area += vec_length(vec_cross(vec_sub(b, a), vec_sub(c, a))) / 2;
    }
    return area;
}

float leaf_reach(const SceneryShape *element) {
    float reach = 0;
    for (int i = 0; i < element->vertex_count; i++) {
        reach = greater(reach, vec_length(vec_of(element->vertices[i].position)));
    }
    return reach;
}
