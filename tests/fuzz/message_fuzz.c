// The socket messages that have readers of their own. Operations have their own fuzzer.
#include "server/net/feed/subscription.h"
#include "server/net/session/presence.h"
#include "tests/fuzz/support/fuzz.h"

#include <stdlib.h>

static void subscribe_and_unsubscribe(const json_t *message) {
    Error error;
    Grid grid;
    grid_init(&grid, 1201, 300, 1, 1, &error);
    TileSlots slots;
    tile_slots_init(&slots, &grid);
    Subscription subscription = subscription_make(&slots);
    bool is_accepted = subscription_change(&subscription, &slots, message, true, &error);
    if (!is_accepted && subscription.owed_count != 0) {
        abort();
    }
    BITSET_EACH(slot, &subscription.owed) {
        TileAddress tile = slot_address(&slots, slot);
        if (slot_of(&slots, tile) != slot || rect_is_empty(slot_area(&slots, tile))) {
            abort();
        }
    }
    subscription_change(&subscription, &slots, message, false, &error);
    if (subscription.owed_count != 0) {
        abort();
    }
    subscription_free(&subscription);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    json_t *message = json_parse(data, size, &error);
    if (message) {
        subscribe_and_unsubscribe(message);
        json_t *presence = presence_new(1, "North", ROLE_EDITOR);
        size_t field_count = json_object_size(presence);
        presence_update(presence, message, &error);
        if (json_object_size(presence) != field_count) {
            abort();
        }
        json_decref(presence);
        json_decref(message);
    }
    return 0;
}
