// What the fuzzers share. Each is NAME_fuzz.c, with examples in NAME/ and perhaps words in
// NAME.dict.
#pragma once

#include "common/terrain/terrain.h"

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

// Few bytes can ask for much work, so a fuzzer gives a Progress this long.
#define FUZZ_WORK_SECONDS 0.5

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The bytes with a terminator. The caller frees it.
char *fuzz_text(const uint8_t *data, size_t size);

// A new terrain, 276 m by 176 m, with hills, a lake and a void.
Terrain *fuzz_landscape(void);

bool fuzz_is_within_bounds(const Terrain *terrain);
