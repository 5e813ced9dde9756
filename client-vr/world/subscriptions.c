#include "client-vr/world/subscriptions.h"

enum {
    MOST_SPARE_TILES = 128 * DRAWN_LAYERS
};

Subscriptions subscriptions_new(const Grid *grid) {
    Mirror *arrived = mirror_new(grid);
    return (Subscriptions){.arrived = arrived,
                           .slots = bitset_make(arrived->slots.slot_count),
                           .changed = bitset_make(arrived->slots.slot_count)};
}

void subscriptions_free(Subscriptions *subscriptions) {
    mirror_free(subscriptions->arrived);
    bitset_free(&subscriptions->slots);
    bitset_free(&subscriptions->changed);
}

// Whether a tile is coming or going, the replica's copy would be stale.
static void announce(const TileSlots *all, LiveClient *client, const char *type,
                     const Bitset *slots) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        json_t *tiles = json_array();
        BITSET_EACH(slot, slots) {
            TileAddress tile = slot_address(all, slot);
            if (tile.layer == layer) {
                live_client_forget(client, tile);
                json_array_append_new(tiles, json_pack("[i, i, i]", tile.level, tile.x, tile.y));
            }
        }
        json_t *message =
            json_pack("{s:s, s:i, s:o}", "type", type, "layer", layer, "tiles", tiles);
        if (json_array_size(tiles) > 0) {
            live_client_send(client, message);
        }
        json_decref(message);
    }
}

// Returns how many are in `slots` and not in `except`.
static int subtract(const Bitset *slots, const Bitset *except, Bitset *rest) {
    int count = 0;
    bitset_clear(rest);
    BITSET_EACH(slot, slots) {
        if (!bitset_has(except, slot)) {
            bitset_add(rest, slot);
            count++;
        }
    }
    return count;
}

static void put(Subscriptions *subscriptions, int slot, Tile *tile) {
    mirror_set(subscriptions->arrived, slot, tile);
    bitset_add(&subscriptions->changed, slot);
}

void subscriptions_want(Subscriptions *subscriptions, LiveClient *client, const Bitset *wanted) {
    const TileSlots *all = &subscriptions->arrived->slots;
    Bitset difference = bitset_make(all->slot_count);
    subtract(wanted, &subscriptions->slots, &difference);
    announce(all, client, "subscribe", &difference);
    bitset_add_all(&subscriptions->slots, &difference);
    if (subtract(&subscriptions->slots, wanted, &difference) > MOST_SPARE_TILES) {
        announce(all, client, "unsubscribe", &difference);
        BITSET_EACH(slot, &difference) {
            bitset_remove(&subscriptions->slots, slot);
            put(subscriptions, slot, NULL);
        }
    }
    bitset_free(&difference);
}

void subscriptions_renew(const Subscriptions *subscriptions, LiveClient *client) {
    announce(&subscriptions->arrived->slots, client, "subscribe", &subscriptions->slots);
}

bool subscriptions_collect(Subscriptions *subscriptions, const Replica *replica) {
    bool has_all = true;
    BITSET_EACH(slot, &subscriptions->slots) {
        Tile *tile = replica_tile(replica, slot_address(&subscriptions->arrived->slots, slot));
        const Tile *known = subscriptions->arrived->tiles[slot];
        if (tile && !(known && tile_equal(tile, known))) {
            put(subscriptions, slot, tile);
        }
        has_all &= tile != NULL;
    }
    return has_all;
}

void subscriptions_hand_over(Subscriptions *subscriptions, Mirror *mirror) {
    BITSET_EACH(slot, &subscriptions->changed) {
        mirror_set(mirror, slot, subscriptions->arrived->tiles[slot]);
        bitset_remove(&subscriptions->changed, slot);
    }
}
