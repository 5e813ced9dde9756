#include "common/layout/parts.h"

#include <string.h>

const Layout *const layouts[] = {&layout_forest, &layout_field,     &layout_village,
                                 &layout_range,  &layout_landscape, NULL};

const Layout *layout_find(const char *name) {
    for (const Layout *const *layout = layouts; *layout; layout++) {
        if (strcmp((*layout)->name, name) == 0) {
            return *layout;
        }
    }
    return NULL;
}
