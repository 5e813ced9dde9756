#include "client-vr/world/detail.h"

#include "common/base/heap.h"

#include <math.h>
#include <stdlib.h>

// Radians between samples above which a tile is split: two or three pixels of a headset.
#define WIDEST_SAMPLE 0.0025

enum {
    // A coarse neighbour must have a vertex at each corner of a patch: 2 << 5 divides 64.
    MOST_LEVEL_JUMP = 5,
    SIDE_COUNT = 4,
};

typedef struct {
    TileAddress tile;
    double distance;
    double angle; // between its samples, where it is nearest
} Leaf;

// Tiles that cover the world without overlapping.
typedef struct {
    const Mirror *mirror;
    Point eye;
    Bitset leaves, fine; // slots; the fine ones have a stride of 1
    int count;
    Heap to_split; // the coarsest-looking first
} Cover;

static TileAddress parent_of(TileAddress tile) {
    return (TileAddress){tile.layer, tile.level + 1, tile.x / 2, tile.y / 2};
}

// False also for a tile whose only column or row is the world's last.
static bool has_cells(const Grid *grid, TileAddress tile) {
    int span = TILE_SIDE << tile.level;
    return tile.x >= 0 && tile.y >= 0 && tile.x * span < grid->width - 1 &&
           tile.y * span < grid->height - 1;
}

static double distance_outside(double value, double low, double high) {
    return value - clamp(value, low, high);
}

// By the tile's own heights, or else its nearest ancestor's.
static double height_outside(const Mirror *mirror, TileAddress address, double height) {
    while (!mirror_tile(mirror, address) && address.level < mirror_root(mirror).level) {
        address = parent_of(address);
    }
    const Tile *tile = mirror_tile(mirror, address);
    if (!tile || tile->summary.min > tile->summary.max) {
        return INFINITY;
    }
    const Grid *grid = &mirror->slots.grid;
    return distance_outside(height, grid_metres(grid, tile->summary.min),
                            grid_metres(grid, tile->summary.max));
}

static Leaf leaf_of(const Cover *cover, TileAddress tile) {
    const Grid *grid = &cover->mirror->slots.grid;
    int span = TILE_SIDE << tile.level;
    double east = distance_outside(cover->eye.x, tile.x * span * grid->cell_x,
                                   int_min((tile.x + 1) * span, grid->width - 1) * grid->cell_x);
    double south = distance_outside(cover->eye.y, tile.y * span * grid->cell_y,
                                    int_min((tile.y + 1) * span, grid->height - 1) * grid->cell_y);
    double up = height_outside(cover->mirror, tile, cover->eye.z);
    double cell = sqrt(grid->cell_x * grid->cell_y);
    // A tile of voids may have ground at a finer level, so it counts as far and not as absent.
    up = isinf(up) ? grid_longer_side(grid) : up;
    double distance = fmax(sqrt(east * east + south * south + up * up), cell);
    return (Leaf){.tile = tile, .distance = distance, .angle = cell * (1 << tile.level) / distance};
}

static void add_leaf(Cover *cover, TileAddress tile) {
    int slot = slot_of(&cover->mirror->slots, tile);
    bitset_add(&cover->leaves, slot);
    cover->count++;
    double angle = leaf_of(cover, tile).angle;
    if (tile.level > 0 && angle > WIDEST_SAMPLE) {
        heap_push(&cover->to_split, (HeapEntry){.key = -angle, .item = (uint32_t)slot});
    }
}

// The leaf on the north, east, south or west, if that is of the same level or coarser.
static bool find_neighbour(const Cover *cover, TileAddress tile, int side, TileAddress *other) {
    static const int ways[SIDE_COUNT][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const TileSlots *all = &cover->mirror->slots;
    *other = (TileAddress){tile.layer, tile.level, tile.x + ways[side][0], tile.y + ways[side][1]};
    if (!has_cells(&all->grid, *other)) {
        return false;
    }
    while (other->level < all->level_count && !bitset_has(&cover->leaves, slot_of(all, *other))) {
        *other = parent_of(*other);
    }
    return other->level < all->level_count;
}

static bool may_split(const Cover *cover, TileAddress tile) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        TileAddress other;
        if (find_neighbour(cover, tile, side, &other) &&
            other.level - tile.level >= MOST_LEVEL_JUMP) {
            return false;
        }
    }
    return true;
}

static void refine(Cover *cover, int most_patches) {
    const TileSlots *all = &cover->mirror->slots;
    while (cover->to_split.count > 0 && cover->count + 3 <= most_patches) {
        int slot = (int)heap_pop(&cover->to_split).item;
        TileAddress tile = slot_address(all, slot);
        if (!may_split(cover, tile)) {
            continue;
        }
        bitset_remove(&cover->leaves, slot);
        cover->count--;
        for (int i = 0; i < 4; i++) {
            TileAddress child = {tile.layer, tile.level - 1, 2 * tile.x + i % 2,
                                 2 * tile.y + i / 2};
            if (has_cells(&all->grid, child)) {
                add_leaf(cover, child);
            }
        }
    }
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int coarsest_looking_first(const void *a, const void *b) {
    return compare_numbers(((const Leaf *)b)->angle, ((const Leaf *)a)->angle);
}

static int nearest_first(const void *a, const void *b) {
    return compare_numbers(((const Leaf *)a)->distance, ((const Leaf *)b)->distance);
}

// What is left of the budget makes the coarsest-looking meshes finer.
static void spend_spare(Cover *cover, Leaf *leaves, int triangles) {
    int affordable = (triangles / COARSE_PATCH_TRIANGLES - cover->count) / 3;
    qsort(leaves, cover->count, sizeof *leaves, coarsest_looking_first);
    for (int i = 0; i < int_min(affordable, cover->count); i++) {
        if (2 * leaves[i].angle > WIDEST_SAMPLE) {
            bitset_add(&cover->fine, slot_of(&cover->mirror->slots, leaves[i].tile));
        }
    }
}

static int stride_of(const Cover *cover, TileAddress tile) {
    return bitset_has(&cover->fine, slot_of(&cover->mirror->slots, tile)) ? 1 : 2;
}

static Patch patch_of(const Cover *cover, TileAddress tile) {
    Patch patch = {.level = tile.level, .x = tile.x, .y = tile.y, .stride = stride_of(cover, tile)};
    for (int side = 0; side < SIDE_COUNT; side++) {
        TileAddress other;
        int theirs = find_neighbour(cover, tile, side, &other)
                         ? stride_of(cover, other) << (other.level - tile.level)
                         : 0;
        patch.edge_strides[side] = int_max(patch.stride, theirs);
    }
    return patch;
}

int detail_choose(const Mirror *mirror, Point eye, int triangles, Patch patches[MOST_PATCHES]) {
    Cover cover = {.mirror = mirror,
                   .eye = eye,
                   .leaves = bitset_make(mirror->slots.slot_count),
                   .fine = bitset_make(mirror->slots.slot_count)};
    add_leaf(&cover, mirror_root(mirror));
    refine(&cover, int_min(triangles / COARSE_PATCH_TRIANGLES, MOST_PATCHES));
    Leaf leaves[MOST_PATCHES];
    int count = 0;
    BITSET_EACH(slot, &cover.leaves) {
        leaves[count++] = leaf_of(&cover, slot_address(&mirror->slots, slot));
    }
    spend_spare(&cover, leaves, triangles);
    qsort(leaves, count, sizeof *leaves, nearest_first);
    for (int i = 0; i < count; i++) {
        patches[i] = patch_of(&cover, leaves[i].tile);
    }
    bitset_free(&cover.leaves);
    bitset_free(&cover.fine);
    heap_free(&cover.to_split);
    return count;
}

static void add_lineage(const TileSlots *all, TileAddress tile, Bitset *slots) {
    for (; tile.level < all->level_count; tile = parent_of(tile)) {
        for (tile.layer = 0; tile.layer < DRAWN_LAYERS; tile.layer++) {
            bitset_add(slots, slot_of(all, tile));
        }
    }
}

void detail_add_slots(const TileSlots *all, const Patch *patches, int count, Bitset *slots) {
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        Rect tiles = all->levels[patch->level].tiles;
        for (int i = 0; i < 4; i++) {
            TileAddress tile = {LAYER_HEIGHT, patch->level, patch->x + i % 2, patch->y + i / 2};
            if (tile.x < tiles.x1 && tile.y < tiles.y1 &&
                (i == 0 || !has_cells(&all->grid, tile))) {
                add_lineage(all, tile, slots);
            }
        }
    }
}
