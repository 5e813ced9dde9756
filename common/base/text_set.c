#include "common/base/text_set.h"

#include "common/base/memory.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

// The slot that holds the text, or the free one where it belongs.
static int *slot_for(const TextSet *set, const char *text, uint64_t hash) {
    for (uint64_t probe = hash;; probe++) {
        int *slot = &set->slots[probe & (uint64_t)(set->slot_count - 1)];
        if (*slot == 0 ||
            (set->items[*slot - 1].hash == hash && strcmp(set->items[*slot - 1].text, text) == 0)) {
            return slot;
        }
    }
}

static void widen(TextSet *set) {
    free(set->slots);
    set->slot_count = set->slot_count ? 2 * set->slot_count : 16;
    set->slots = memory_new(set->slot_count, sizeof *set->slots);
    for (int i = 0; i < set->count; i++) {
        *slot_for(set, set->items[i].text, set->items[i].hash) = i + 1;
    }
}

int text_set_add(TextSet *set, const char *text) {
    if (2 * set->count >= set->slot_count) {
        widen(set);
    }
    size_t length = strlen(text);
    uint64_t hash = XXH3_64bits(text, length);
    int *slot = slot_for(set, text, hash);
    if (*slot == 0) {
        set->items = memory_grow(set->items, set->count, sizeof *set->items);
        set->items[set->count++] = (TextSetItem){memory_copy(text, length + 1), hash};
        *slot = set->count;
    }
    return *slot - 1;
}

void text_set_free(TextSet *set) {
    for (int i = 0; i < set->count; i++) {
        free(set->items[i].text);
    }
    free(set->items);
    free(set->slots);
    *set = (TextSet){0};
}
