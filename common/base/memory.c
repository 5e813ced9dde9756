#include "common/base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

static void *required(void *memory) {
    if (!memory) {
        fputs("knoll: out of memory\n", stderr);
        _Exit(EXIT_OUT_OF_MEMORY);
    }
    return memory;
}

static size_t at_least_one(size_t count) {
    return count ? count : 1;
}

void *memory_new(size_t count, size_t size) {
    return required(calloc(at_least_one(count), at_least_one(size)));
}

void *memory_resize(void *memory, size_t count, size_t size) {
    return required(reallocarray(memory, at_least_one(count), at_least_one(size)));
}

void *memory_dense(size_t count, size_t size) {
    const size_t huge_page = 2 << 20;
    char *memory = memory_resize(NULL, count, size);
    size_t before_first = -(uintptr_t)memory % huge_page;
    if (count * size >= before_first + huge_page) {
        // Only advice, so a refusal does not matter.
        madvise(memory + before_first, (count * size - before_first) / huge_page * huge_page,
                MADV_HUGEPAGE);
    }
    return memory;
}

void *memory_copy(const void *source, size_t size) {
    void *copy = memory_resize(NULL, size, 1);
    return size ? memcpy(copy, source, size) : copy;
}

void *memory_grow(void *array, size_t count, size_t size) {
    // The capacity is implied: it doubles whenever the count reaches a power of two.
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? memory_resize(array, 2 * count, size) : array;
}
