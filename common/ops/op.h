// Operations: the only things that change a terrain. Each kind is one file and one row of table.c.
//
// A kernel gives the same bits on every machine, with any compiler and thread count: it uses no
// clock, no rand() and no libm function but the exact ones (sqrt, floor, fabs). Once released, a
// kernel never changes its result; a new result is a new version, beside the old one in the table.
#pragma once

#include "common/base/buffer.h"
#include "common/base/param.h"
#include "common/base/progress.h"
#include "common/terrain/footprint.h"
#include "common/terrain/terrain.h"

// What a world keeps for operations to refer to, because it is too large to log with each step.
typedef struct Library Library;
struct Library {
    // Appends the bytes that were stored under a hash.
    bool (*attachment)(Library *library, const char *hash, Buffer *bytes, Error *error);
    // Fills in the heights, row by row, that were stored under a hash and are of that size.
    bool (*patch)(Library *library, const char *hash, const int size[2], int32_t *samples,
                  Error *error);
    // A new terrain, whose tiles can be loaded only during the step that asked for it.
    Terrain *(*checkpoint)(Library *library, int64_t id, Error *error);
};

typedef struct {
    const char *name;
    int version;
    const char *summary;
    const Param *params;
    size_t args_size;
    // Optional. What single fields cannot say: how they must relate to each other, and to the
    // world.
    bool (*check)(const void *args, const Grid *grid, Error *error);
    // Optional, for an op that makes scenery: takes ids from `first` on, and returns how many.
    int (*number)(void *args, int64_t first);
    Footprint (*footprint)(const void *args, const Grid *grid);
    // Optional, for an op with no dabs that leaves much of its footprint alone: whether it acts
    // here.
    bool (*reaches)(const void *args, double x, double y);
    // Reads and writes only its footprint. It may leave the terrain half done when it fails.
    bool (*kernel)(const void *args, Terrain *terrain, Progress *progress, Error *error);
    // Optional, as a pair: brings into `args` what the kernel needs from the library, and frees
    // that.
    bool (*fetch)(void *args, Library *library, Error *error);
    void (*release)(void *args);
} OpType;

typedef struct {
    const OpType *type;
    void *args; // owned
} Op;

// Every version of every operation, the newest of a name first. Ends with NULL.
extern const OpType *const op_types[];

enum {
    OP_NEWEST = 0
};

// NULL if there is no such name or version.
const OpType *op_type_find(const char *name, int version);

// With every field at its default.
Op op_new(const OpType *type);

// Takes a zeroed Op too.
void op_free(Op *op);

bool op_check(const Op *op, const Grid *grid, Error *error);

// For a `check`: whether this world's samples can hold the height in a field. NAN passes.
bool op_check_height(const char *field, double metres, const Grid *grid, Error *error);

// The op has passed op_check().
Footprint op_footprint(const Op *op, const Grid *grid);

// Once, before op_apply().
bool op_fetch(Op *op, Library *library, Error *error);

// All or nothing: on failure the terrain is as it was. An op whose result would cross the height
// bounds fails with ERROR_OUT_OF_BOUNDS.
bool op_apply(const Op *op, Terrain **terrain, Progress *progress, Error *error);
