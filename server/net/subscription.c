#include "server/net/subscription.h"

enum {
    WHOLES_PER_TICK = 96,
    FRAME_BUDGET = 512 * 1024, // bytes, after which a frame takes no further tile
};

Subscription subscription_make(const TileSlots *slots) {
    return (Subscription){.held = bitset_make(tick_slot_limit(slots)),
                          .owed = bitset_make(tick_slot_limit(slots))};
}

void subscription_free(Subscription *subscription) {
    bitset_free(&subscription->held);
    bitset_free(&subscription->owed);
}

static void set_state(Subscription *subscription, int slot, Bitset *new_set) {
    subscription->owed_count -= bitset_has(&subscription->owed, slot);
    bitset_remove(&subscription->owed, slot);
    bitset_remove(&subscription->held, slot);
    if (new_set) {
        bitset_add(new_set, slot);
    }
    subscription->owed_count += bitset_has(&subscription->owed, slot);
}

bool subscription_change(Subscription *subscription, const TileSlots *slots, const json_t *message,
                         bool wanted, Error *error) {
    Bitset named = bitset_make(slots->slot_count);
    bool is_sound = tile_slots_read(slots, message, &named, error);
    BITSET_EACH(slot, &named) {
        if (is_sound && !(wanted && bitset_has(&subscription->held, slot))) {
            set_state(subscription, slot, wanted ? &subscription->owed : NULL);
        }
    }
    bitset_free(&named);
    return is_sound;
}

void subscription_follow_scenery(Subscription *subscription, const TileSlots *slots) {
    for (int slot = tick_shelf_slot(slots, 0); slot < tick_slot_limit(slots); slot++) {
        if (!bitset_has(&subscription->held, slot)) {
            set_state(subscription, slot, &subscription->owed);
        }
    }
}

void subscription_ask(const Subscription *subscription, const Tick *tick, Bitset *diffs,
                      Bitset *wholes) {
    if (tick->before != tick->after) {
        bitset_add_all(diffs, &subscription->held);
    }
    int slot = -1;
    for (int i = 0; i < int_min(subscription->owed_count, WHOLES_PER_TICK); i++) {
        slot = bitset_next(&subscription->owed, slot + 1);
        bitset_add(wholes, slot);
    }
}

static bool append(Buffer *frame, const Tick *tick, int slot, bool is_whole) {
    const Buffer *section =
        frame && frame->size < FRAME_BUDGET ? tick_section(tick, slot, is_whole) : NULL;
    if (section) {
        buffer_append(frame, section->bytes, section->size);
    }
    return section != NULL;
}

void subscription_serve(Subscription *subscription, const Tick *tick, Buffer *frame) {
    if (tick->before != tick->after) {
        BITSET_EACH(slot, &tick->changed) {
            if (bitset_has(&subscription->held, slot) && !append(frame, tick, slot, false)) {
                set_state(subscription, slot, &subscription->owed);
            }
        }
    }
    int slot = -1;
    for (int left = int_min(subscription->owed_count, WHOLES_PER_TICK); frame && left > 0; left--) {
        slot = bitset_next(&subscription->owed, slot + 1);
        if (append(frame, tick, slot, true)) {
            set_state(subscription, slot, &subscription->held);
        }
    }
}
