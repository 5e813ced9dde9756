#include "server/net/tick.h"

#include "common/base/memory.h"
#include "common/base/parallel.h"
#include "common/terrain/samples.h"
#include "proto/scenery_frame.h"

enum {
    MAX_DIFFS = 2048,
    MAX_WHOLES = 1024,
    FEW_PIECES = 32, // not worth starting threads for
};

static void mark_changed_slots(Tick *tick, Key key) {
    const TileSlots *slots = tick->slots;
    Layer layer = key_place(&slots->grid, key).layer;
    for (int level = 0; level < slots->level_count; level++) {
        Rect samples = samples_at_level(key_area(&slots->grid, key), level);
        if (!rect_is_empty(samples)) {
            TileAddress tile = {(int)layer, level, samples.x0 / TILE_SIDE, samples.y0 / TILE_SIDE};
            bitset_add(&tick->changed, slot_of(slots, tile));
        }
    }
}

Tick *tick_new(const TileSlots *slots, Snapshot *before, Snapshot *after) {
    Tick *tick = memory_new(1, sizeof *tick);
    *tick = (Tick){
        .slots = slots,
        .before = snapshot_retain(before),
        .after = snapshot_retain(after),
        .changed_keys = bitset_make(key_limit(&slots->grid)),
        .changed = bitset_make(tick_slot_limit(slots)),
    };
    terrain_differences(before->terrain, after->terrain, &tick->changed_keys);
    BITSET_EACH(key, &tick->changed_keys) {
        if (key >= FIRST_TILE_KEY) {
            mark_changed_slots(tick, key);
        } else if (key_is_shelf(key)) {
            bitset_add(&tick->changed, tick_shelf_slot(slots, key - FIRST_SHELF_KEY));
        }
    }
    return tick;
}

static void add_piece(Tick *tick, int slot, bool is_whole) {
    tick->pieces = memory_grow(tick->pieces, tick->piece_count, sizeof(Piece));
    tick->pieces[tick->piece_count++] = (Piece){.slot = slot, .is_whole = is_whole};
}

void tick_plan(Tick *tick, const Bitset *diffs, const Bitset *wholes) {
    BITSET_EACH(slot, &tick->changed) {
        if (bitset_has(diffs, slot) && tick->piece_count < MAX_DIFFS) {
            add_piece(tick, slot, false);
        }
    }
    int most = tick->piece_count + MAX_WHOLES;
    BITSET_EACH(slot, wholes) {
        if (tick->piece_count < most) {
            add_piece(tick, slot, true);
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

static bool encode_piece(void *context, int index, Error *error) {
    Tick *tick = context;
    Piece *piece = &tick->pieces[index];
    int shelf = piece->slot - tick_shelf_slot(tick->slots, 0);
    if (shelf >= 0) {
        const Terrain *before = piece->is_whole ? NULL : tick->before->terrain;
        return frame_put_shelf(&piece->section, shelf, before, tick->after->terrain, error);
    }
    TileAddress tile = slot_address(tick->slots, piece->slot);
    return piece->is_whole
               ? frame_put_tile_of(&piece->section, tick->after->terrain, 0, tile, error)
               : encode_diff(tick, tile, &piece->section, error);
}

void tick_encode(Tick *tick) {
    if (tick->piece_count > FEW_PIECES) {
        parallel_for(tick->piece_count, encode_piece, tick, NULL, &tick->error);
        return;
    }
    for (int i = 0; i < tick->piece_count && encode_piece(tick, i, &tick->error); i++) {
    }
}

static int compare_pieces(const void *first, const void *second) {
    const Piece *a = first;
    const Piece *b = second;
    return a->is_whole != b->is_whole ? a->is_whole - b->is_whole : a->slot - b->slot;
}

const Buffer *tick_section(const Tick *tick, int slot, bool is_whole) {
    if (tick->piece_count == 0) {
        return NULL;
    }
    Piece wanted = {.slot = slot, .is_whole = is_whole};
    const Piece *piece =
        bsearch(&wanted, tick->pieces, tick->piece_count, sizeof wanted, compare_pieces);
    return piece ? &piece->section : NULL;
}

void tick_free(Tick *tick) {
    for (int i = 0; i < tick->piece_count; i++) {
        buffer_free(&tick->pieces[i].section);
    }
    free(tick->pieces);
    bitset_free(&tick->changed_keys);
    bitset_free(&tick->changed);
    snapshot_release(tick->before);
    snapshot_release(tick->after);
    free(tick);
}
