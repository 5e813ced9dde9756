// Layouts: models made of models. Each is one file and one row of layout.c.
//
// A layout resolves to ordinary operations and to groups of placements, and only those are logged.
// So, unlike a kernel, it may get better from one release to the next.
#pragma once

#include "common/layout/group.h"
#include "common/scenery/fields.h"

struct Layout {
    const char *name;
    const char *summary;
    const Param *params;
    size_t args_size;
    // Optional. What single fields cannot say.
    bool (*check)(const void *args, const Site *site, Error *error);
    // Any failure is the site's. Finding no room is none.
    void (*lay_out)(const void *args, Site *site);
};

// Ends with NULL.
extern const Layout *const layouts[];

// NULL if there is none.
const Layout *layout_find(const char *name);

#define LAYOUT_SEED_PARAM(Struct)                                                                  \
    {                                                                                              \
        PARAM(Struct, seed, PARAM_INTEGER), .max = MAX_SEED, .fallback = 1,                        \
                                            .help = "Which one of its kind"                        \
    }
