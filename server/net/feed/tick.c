#include "server/net/feed/tick.h"

#include "common/base/memory.h"
#include "common/base/parallel.h"
#include "common/terrain/samples.h"
#include "proto/scenery_frame.h"

enum {
    MAX_DIFFS = 2048,
    MAX_WHOLES = 1024,
    FEW_PIECES = 32, // not worth starting threads for
};

static void mark_slots_of_tile(const TileSlots *slots, Key key, Bitset *changed) {
    Layer layer = key_place(&slots->grid, key).layer;
    for (int level = 0; level < slots->level_count; level++) {
        Rect samples = samples_at_level(key_area(&slots->grid, key), level);
        if (!rect_is_empty(samples)) {
            TileAddress tile = {(int)layer, level, samples.x0 / TILE_SIDE, samples.y0 / TILE_SIDE};
            bitset_add(changed, slot_of(slots, tile));
        }
    }
}

static void add_piece(Tick *tick, Piece piece) {
    tick->pieces = memory_grow(tick->pieces, tick->piece_count, sizeof piece);
    tick->pieces[tick->piece_count++] = piece;
}

static void add_diffs(Tick *tick) {
    Bitset changed = bitset_make(tick_slot_limit(tick->slots));
    BITSET_EACH(key, &tick->changed_keys) {
        if (key >= FIRST_TILE_KEY) {
            mark_slots_of_tile(tick->slots, key, &changed);
        } else if (key_is_shelf(key)) {
            bitset_add(&changed, tick_shelf_slot(tick->slots, key - FIRST_SHELF_KEY));
        }
    }
    BITSET_EACH(slot, &changed) {
        add_piece(tick, (Piece){.slot = slot});
    }
    tick->diff_count = tick->piece_count;
    bitset_free(&changed);
}

Tick *tick_new(const TileSlots *slots, Snapshot *before, Snapshot *after) {
    Tick *tick = memory_new(1, sizeof *tick);
    *tick = (Tick){
        .slots = slots,
        .before = snapshot_retain(before),
        .after = snapshot_retain(after),
        .changed_keys = bitset_make(key_limit(&slots->grid)),
    };
    terrain_differences(before->terrain, after->terrain, &tick->changed_keys);
    add_diffs(tick);
    return tick;
}

void tick_plan(Tick *tick, const Bitset *wholes) {
    for (int i = 0; i < tick->diff_count; i++) {
        tick->pieces[i].is_wanted &= tick->wanted_count < MAX_DIFFS;
        tick->wanted_count += tick->pieces[i].is_wanted;
    }
    BITSET_EACH(slot, wholes) {
        if (tick->piece_count < tick->diff_count + MAX_WHOLES) {
            add_piece(tick, (Piece){.slot = slot, .is_wanted = true});
            tick->wanted_count++;
        }
    }
}

// The part of a tile that comes from changed keys. A coarse tile draws on thousands of others,
// which a small edit must not have to read.
static Rect changed_part(const Tick *tick, TileAddress tile) {
    const Grid *grid = &tick->slots->grid;
    int side = 1 << tile.level;
    Rect under = {tile.x * side, tile.y * side, (tile.x + 1) * side, (tile.y + 1) * side};
    under = rect_intersection(under, tick->slots->levels[0].tiles);
    Rect part = {0};
    for (int y = under.y0; y < under.y1; y++) {
        Key row = key_of_tile(grid, (Layer)tile.layer, 0, y);
        for (int x = under.x0; x < under.x1; x++) {
            if (bitset_has(&tick->changed_keys, row + x)) {
                part = rect_union(part, samples_at_level(grid_tile_area(grid, x, y), tile.level));
            }
        }
    }
    return part;
}

static bool encode_diff(const Tick *tick, TileAddress tile, Buffer *section, Error *error) {
    Rect part = changed_part(tick, tile);
    Layer layer = (Layer)tile.layer;
    int32_t before[TILE_AREA];
    int32_t after[TILE_AREA];
    if (!terrain_read_level(tick->before->terrain, layer, tile.level, part, before, error) ||
        !terrain_read_level(tick->after->terrain, layer, tile.level, part, after, error)) {
        return false;
    }
    frame_put_diff(section, tile, rect_moved(part, -tile.x * TILE_SIDE, -tile.y * TILE_SIDE),
                   before, after);
    return true;
}

static bool encode_slot(const Tick *tick, int slot, bool is_whole, Buffer *section, Error *error) {
    int shelf = slot - tick_shelf_slot(tick->slots, 0);
    if (shelf >= 0) {
        const Terrain *before = is_whole ? NULL : tick->before->terrain;
        return frame_put_shelf(section, shelf, before, tick->after->terrain, error);
    }
    TileAddress tile = slot_address(tick->slots, slot);
    return is_whole ? frame_put_tile_of(section, tick->after->terrain, 0, tile, error)
                    : encode_diff(tick, tile, section, error);
}

static bool encode_piece(void *context, int index, Error *error) {
    Tick *tick = context;
    Piece *piece = &tick->pieces[index];
    if (!piece->is_wanted) {
        return true;
    }
    Buffer section = {0};
    bool is_encoded = encode_slot(tick, piece->slot, index >= tick->diff_count, &section, error);
    piece->section = parcel_of(&section);
    return is_encoded;
}

void tick_encode(Tick *tick) {
    parallel_if(tick->wanted_count > FEW_PIECES, tick->piece_count, encode_piece, tick,
                &tick->error);
}

static int compare_pieces(const void *first, const void *second) {
    return ((const Piece *)first)->slot - ((const Piece *)second)->slot;
}

Parcel *tick_whole(const Tick *tick, int slot) {
    int count = tick->piece_count - tick->diff_count;
    if (count == 0) {
        return NULL;
    }
    const Piece *piece = bsearch(&(Piece){.slot = slot}, tick->pieces + tick->diff_count, count,
                                 sizeof *piece, compare_pieces);
    return piece ? piece->section : NULL;
}

void tick_free(Tick *tick) {
    for (int i = 0; i < tick->piece_count; i++) {
        parcel_release(&tick->pieces[i].section);
    }
    free(tick->pieces);
    bitset_free(&tick->changed_keys);
    snapshot_release(tick->before);
    snapshot_release(tick->after);
    free(tick);
}
