// Lets a hot loop use wider vector instructions where the processor has them.
#pragma once

// Before a function: compiles it a second time for AVX2, and chooses when the program starts. Both
// copies give the same bits. Define KNOLL_PORTABLE to build only the plain one. ThreadSanitizer
// cannot run the code that chooses. No two may share a name, even if static: clang exports the
// chooser.
#if defined(__x86_64__) && !defined(KNOLL_PORTABLE) && !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

// Before a function that a VECTORISED one calls, so that it becomes part of each copy.
#define INLINED inline __attribute__((always_inline))

// Before a loop in which no turn touches what another writes, if it has too many arrays for gcc to
// check that as it runs.
#if defined(__clang__)
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif
