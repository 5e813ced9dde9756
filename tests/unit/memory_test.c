#include "common/base/memory.h"

#include "tests/unit/support/expect.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    THREAD_COUNT = 2
};

// They spin, since a barrier would wake them too far apart.
static void *give_back_together(void *context) {
    atomic_int *arrived = context;
    ++*arrived;
    while (*arrived < THREAD_COUNT) {
    }
    memory_give_back();
    return NULL;
}

// As when a server closes its worlds. The danger is in a process's first calls, under ASan.
TEST(threads_may_give_memory_back_at_once) {
    atomic_int arrived = 0;
    pthread_t threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, give_back_together, &arrived), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_may_give_memory_back_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
