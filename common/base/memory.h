// Allocation that does not fail: without memory the process ends, having committed all that anyone
// has seen. Sizes that come from outside are checked against their limits first. Use free().
#pragma once

#include <stdlib.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum {
    EXIT_OUT_OF_MEMORY = 71, // the status of a process that ran out
    HUGE_PAGE = 2 << 20,     // bytes
};

// Zeroed.
void *memory_new(size_t count, size_t size) __attribute__((malloc, returns_nonnull));

// Keeps the contents, and leaves the rest unset. `memory` may be NULL.
void *memory_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

// For a large array that is about to be filled, and then passed over many times: it asks for huge
// pages, which are quicker at both. Unset.
void *memory_dense(size_t count, size_t size) __attribute__((malloc, returns_nonnull));

// HUGE_PAGE bytes, in one huge page where the system has them. Unset.
void *memory_huge_page(void) __attribute__((malloc, returns_nonnull));

void *memory_copy(const void *source, size_t size) __attribute__((malloc, returns_nonnull));

// Makes room for one more item in an array of `count`, which only this function has allocated.
void *memory_grow(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

// Returns to the system what free() has left with the process. It may take milliseconds.
void memory_give_back(void);
