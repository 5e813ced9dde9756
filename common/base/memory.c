#include "common/base/memory.h"

#include <malloc.h>
#include <pthread.h>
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

// For those that lie wholly within it. It is only advice, so a refusal does not matter.
static void advise_huge_pages(char *memory, size_t size) {
    size_t before_first = -(uintptr_t)memory % HUGE_PAGE;
    if (size >= before_first + HUGE_PAGE) {
        madvise(memory + before_first, (size - before_first) / HUGE_PAGE * HUGE_PAGE,
                MADV_HUGEPAGE);
    }
}

void *memory_dense(size_t count, size_t size) {
    char *memory = memory_resize(NULL, count, size);
    advise_huge_pages(memory, count * size);
    return memory;
}

void *memory_huge_page(void) {
    char *memory = required(aligned_alloc(HUGE_PAGE, HUGE_PAGE));
    advise_huge_pages(memory, HUGE_PAGE);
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

void memory_give_back(void) {
#ifdef __GLIBC__
    // Where another allocator stands in for glibc's (a sanitizer's, or a preloaded one), this call
    // is what sets glibc's up, and two threads doing that at once crash.
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&turn);
    malloc_trim(0);
    pthread_mutex_unlock(&turn);
#endif
}
