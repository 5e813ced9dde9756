// What every benchmark program needs: rows, clocks, and a way to give up.
#pragma once

#include "common/base/error.h"
#include "tests/bench/support/row.h"
#include "tests/bench/support/timing.h"

static Error error;

static inline void require(bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "benchmark: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}
