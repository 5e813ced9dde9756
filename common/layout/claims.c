#include "common/layout/claims.h"

#include "common/base/memory.h"
#include "common/layout/plane.h"

#include <string.h>

#define CELL 16.0 // metres

enum {
    SIDE = 512,     // cells; the map repeats beyond that
    MAX_CELLS = 400 // a claim that covers more is listed apart, and always looked at
};

// How much of its own size (row) counts when it meets another (column). With 0, they may overlap.
// clang-format off
static const double shares[STATURE_COUNT][STATURE_COUNT] = {
    //                    tree  low   crop  building  road  junction  mountain
    [STATURE_TREE]     = {0.55, 0.25, 0.5,  1,        0.3,  0.3,      0},
    [STATURE_LOW]      = {1,    0.55, 1,    1,        1,    1,        0},
    [STATURE_CROP]     = {1,    1,    0.6,  1,        1,    1,        0},
    [STATURE_BUILDING] = {1,    1,    1,    1,        1,    1,        1},
    [STATURE_ROAD]     = {1,    1,    1,    1,        1,    0,        1},
    [STATURE_JUNCTION] = {1,    1,    1,    1,        0,    0,        1},
    [STATURE_MOUNTAIN] = {0,    0,    0,    1,        1,    1,        0},
};
// clang-format on

typedef struct {
    int claim;
    int next; // counting from 1, so that 0 ends a list
} Link;

struct Claims {
    Claim *all;
    Link *links;
    int count, link_count;
    int large;
    int cells[SIDE][SIDE];
};

Stature stature_of(const SceneryModel *model) {
    static const char *const names[] = {
        [STATURE_TREE] = "tree", [STATURE_CROP] = "crop", [STATURE_BUILDING] = "building"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (names[i] && strcmp(names[i], model->name) == 0) {
            return (Stature)i;
        }
    }
    return STATURE_LOW;
}

Claim claim_of_disc(Stature stature, Point at, double radius) {
    return (Claim){.stature = stature, .x = at.x, .y = at.y, .east = 1, .radius = radius};
}

Claim claim_of_object(Stature stature, const SceneryExtent *extent, Point at, double turn,
                      double scale) {
    if (stature != STATURE_BUILDING && stature != STATURE_CROP) {
        return claim_of_disc(stature, at, extent->radius * scale);
    }
    Claim claim = claim_of_disc(stature, at, 0);
    claim.east = cosine_of_degrees(turn);
    claim.south = sine_of_degrees(turn);
    claim.half_width = extent->half_width * scale;
    claim.half_depth = extent->half_depth * scale;
    return claim;
}

Claim claim_of_road(Point from, Point to, double width) {
    Point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2, 0};
    Claim claim = claim_of_disc(STATURE_ROAD, middle, width / 2);
    double length = distance_between(from, to);
    if (length > 0) {
        claim.east = (to.x - from.x) / length;
        claim.south = (to.y - from.y) / length;
        claim.half_width = length / 2;
    }
    return claim;
}

// How far its rectangle reaches from its centre, along a unit vector.
static double reach_along(const Claim *claim, double east, double south) {
    return claim->half_width * fabs(east * claim->east + south * claim->south) +
           claim->half_depth * fabs(south * claim->east - east * claim->south);
}

Box claim_box(const Claim *claim) {
    double wide = reach_along(claim, 1, 0) + claim->radius;
    double high = reach_along(claim, 0, 1) + claim->radius;
    return (Box){claim->x - wide, claim->y - high, claim->x + wide, claim->y + high};
}

// The squared distance between two rectangles, as far as it shows along the sides of the first. It
// is never too much, and exact if the second has no size.
static double squared_gap(const Claim *a, double a_share, const Claim *b, double b_share) {
    double east = b->x - a->x;
    double south = b->y - a->y;
    double along = fabs(east * a->east + south * a->south) - a_share * a->half_width -
                   b_share * reach_along(b, a->east, a->south);
    double across = fabs(south * a->east - east * a->south) - a_share * a->half_depth -
                    b_share * reach_along(b, -a->south, a->east);
    return (along > 0 ? along * along : 0) + (across > 0 ? across * across : 0);
}

static bool clashes(const Claim *old, const Claim *claim, double berth) {
    double old_share = shares[old->stature][claim->stature];
    double share = shares[claim->stature][old->stature];
    double gap = old_share * old->radius + share * claim->radius +
                 (old->stature == STATURE_BUILDING ? berth : 0);
    return share > 0 && squared_gap(old, old_share, claim, share) <= gap * gap &&
           squared_gap(claim, share, old, old_share) <= gap * gap;
}

static Rect cells_of(const Claim *claim, double margin) {
    Box box = claim_box(claim);
    return (Rect){(int)floor((box.x0 - margin) / CELL), (int)floor((box.y0 - margin) / CELL),
                  (int)floor((box.x1 + margin) / CELL) + 1,
                  (int)floor((box.y1 + margin) / CELL) + 1};
}

Claims *claims_new(void) {
    return memory_new(1, sizeof(Claims));
}

void claims_free(Claims *claims) {
    if (claims) {
        free(claims->all);
        free(claims->links);
        free(claims);
    }
}

static void list_newest(Claims *claims, int *list) {
    claims->links = memory_grow(claims->links, claims->link_count, sizeof(Link));
    claims->links[claims->link_count++] = (Link){.claim = claims->count - 1, .next = *list};
    *list = claims->link_count;
}

void claims_add(Claims *claims, Claim claim) {
    claims->all = memory_grow(claims->all, claims->count, sizeof claim);
    claims->all[claims->count++] = claim;
    Rect cells = cells_of(&claim, 0);
    if (rect_area(cells) > MAX_CELLS) {
        list_newest(claims, &claims->large);
        return;
    }
    for (int y = cells.y0; y < cells.y1; y++) {
        for (int x = cells.x0; x < cells.x1; x++) {
            list_newest(claims, &claims->cells[(unsigned)y % SIDE][(unsigned)x % SIDE]);
        }
    }
}

static bool list_allows(const Claims *claims, int list, const Claim *claim, double berth) {
    for (; list != 0; list = claims->links[list - 1].next) {
        if (clashes(&claims->all[claims->links[list - 1].claim], claim, berth)) {
            return false;
        }
    }
    return true;
}

bool claims_allow(const Claims *claims, const Claim *claim, double berth) {
    Rect cells = cells_of(claim, berth);
    for (int y = cells.y0; y < int_min(cells.y1, cells.y0 + SIDE); y++) {
        for (int x = cells.x0; x < int_min(cells.x1, cells.x0 + SIDE); x++) {
            int list = claims->cells[(unsigned)y % SIDE][(unsigned)x % SIDE];
            if (!list_allows(claims, list, claim, berth)) {
                return false;
            }
        }
    }
    return list_allows(claims, claims->large, claim, berth);
}
