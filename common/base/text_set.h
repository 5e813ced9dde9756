// Distinct strings, numbered in the order in which they were first met. A zeroed TextSet is empty.
#pragma once

#include <stdint.h>

typedef struct {
    char *text; // the set's own copy
    uint64_t hash;
} TextSetItem;

typedef struct {
    TextSetItem *items;
    int count;
    int *slots; // each an index plus one, or 0 where it is free
    int slot_count;
} TextSet;

// The text's index. That of a new text is the count before it was added.
int text_set_add(TextSet *set, const char *text);

void text_set_free(TextSet *set);
