#include "server/net/feed/subscription.h"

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

void subscription_ask(const Subscription *subscription, Tick *tick, Bitset *wholes) {
    for (int i = 0; i < tick->diff_count; i++) {
        Piece *diff = &tick->pieces[i];
        diff->is_wanted = diff->is_wanted || bitset_has(&subscription->held, diff->slot);
    }
    int slot = -1;
    for (int i = 0; i < int_min(subscription->owed_count, WHOLES_PER_TICK); i++) {
        slot = bitset_next(&subscription->owed, slot + 1);
        bitset_add(wholes, slot);
    }
}

static bool append(Bundle *frame, Parcel *section) {
    bool is_taken = section && frame->size < FRAME_BUDGET;
    if (is_taken) {
        bundle_add(frame, section);
    }
    return is_taken;
}

void subscription_serve(Subscription *subscription, const Tick *tick, size_t whole_bytes,
                        Bundle *frame) {
    for (int i = 0; i < tick->diff_count; i++) {
        const Piece *diff = &tick->pieces[i];
        if (bitset_has(&subscription->held, diff->slot) && !append(frame, diff->section)) {
            set_state(subscription, diff->slot, &subscription->owed);
        }
    }
    size_t full = frame->size + whole_bytes;
    int slot = -1;
    for (int left = int_min(subscription->owed_count, WHOLES_PER_TICK);
         left > 0 && frame->size < full; left--) {
        slot = bitset_next(&subscription->owed, slot + 1);
        if (append(frame, tick_whole(tick, slot))) {
            set_state(subscription, slot, &subscription->held);
        }
    }
}

void subscription_skip(Subscription *subscription, const Tick *tick) {
    for (int i = 0; i < tick->diff_count; i++) {
        if (bitset_has(&subscription->held, tick->pieces[i].slot)) {
            set_state(subscription, tick->pieces[i].slot, &subscription->owed);
        }
    }
}
