// Operations for tests: written out, or made at random.
#pragma once

#include "common/ops/op.h"

// From JSON written with ' in place of ". It must be valid. A stamp has the image of stamps.h.
Op op_literal(const Grid *grid, const char *format, ...) PRINTF_LIKE(2, 3);

// Applies it, requires success, and frees it.
void apply_and_free(Terrain **terrain, Op op);

// Both of those at once.
void apply_literal(Terrain **terrain, const char *op);

double number_between(uint64_t *seed, double low, double high);

// Of any kind, mostly small and local, with heights within about `relief` of 0. A rare one sets the
// bounds there, and is refused if the ground lies beyond them.
Op random_op(const Grid *grid, double relief, uint64_t *seed);

// One of the operations on scenery. It aims at what entries near `entries` and before may have
// made.
Op random_scenery_op(const Grid *grid, int entries, uint64_t *seed);

// The falloff of a brush, as the manual gives it.
double brush_weight(double distance, double inner, double outer);

// A `pull`, `push` or `carry`, which may begin or end off the world.
Op random_gesture(const Grid *grid, const char *name, double relief, uint64_t *seed);

// Requires that it is refused as invalid, with these words.
void assert_op_refused(const Grid *grid, const char *text, const char *words);

// In height steps.
int64_t sum_of_heights(const Terrain *terrain);

// NAN for a void.
double height_at(const Terrain *terrain, int x, int y);
