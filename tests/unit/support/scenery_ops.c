#include "common/base/text.h"
#include "common/scenery/object.h"
#include "tests/unit/support/ops.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tests/unit/support/wire.h"

static char *random_place(const Grid *grid, uint64_t *seed) {
    double x = random_fraction(seed) * (grid->width - 1) * grid->cell_x;
    double y = random_fraction(seed) * (grid->height - 1) * grid->cell_y;
    return text_format("%f, %f", x, y);
}

// Now and then they are enough to reach a second shelf.
static char *random_objects(const Grid *grid, uint64_t *seed) {
    int count = random_below(seed, 8) ? 1 + random_below(seed, 5) : 300;
    Buffer list = {0};
    for (int i = 0; i < count; i++) {
        char *place = random_place(grid, seed);
        char *item = text_format("%s[%s, %d, 1.5, %d]", i ? ", " : "", place, 7 * i, i % 2);
        buffer_append(&list, item, strlen(item));
        free(item);
        free(place);
    }
    char *fields = text_format("'recipes': [{'model': 'tree', 'seed': %d}, {'model': 'tree', "
                               "'species': 'pine', 'height': [5.1, 9]}], 'objects': [%.*s]",
                               random_below(seed, 3), (int)list.size, (const char *)list.bytes);
    buffer_free(&list);
    return fields;
}

static Op random_making(const Grid *grid, int64_t group, uint64_t *seed) {
    char *objects = random_objects(grid, seed);
    int kind = random_below(seed, 7);
    Op op = kind < 3
                ? op_literal(grid, "{'op': 'plant', 'recipe': {'model': 'forest'}, %s}", objects)
                : op_literal(grid, "{'op': '%s', 'group': %" PRId64 ", %s}",
                             kind == 3 ? "replant" : "place", kind < 5 ? group : 0, objects);
    free(objects);
    return op;
}

static Op random_change(const Grid *grid, const char *choice, uint64_t *seed) {
    switch (random_below(seed, 4)) {
    case 0:
        return op_literal(grid, "{'op': 'erase', %s}", choice);
    case 1:
        return op_literal(grid, "{'op': 'move', %s, 'by': [3.3, -7], 'turn': 100, 'scale': 0.9}",
                          choice);
    case 2:
        return op_literal(grid, "{'op': 'regrow', %s, 'set': {'season': 'autumn'}}", choice);
    default:
        return op_literal(grid, "{'op': 'regrow', %s, 'species': 'pine', 'taller': 1.2}", choice);
    }
}

Op random_scenery_op(const Grid *grid, int entries, uint64_t *seed) {
    int64_t id = (int64_t)(1 + random_below(seed, entries + 1)) * SCENERY_IDS_PER_ENTRY;
    int kind = random_below(seed, 10);
    if (kind < 4) {
        return random_making(grid, id, seed);
    }
    char *fields = kind == 4  ? random_place(grid, seed)
                   : kind < 8 ? text_format("'ids': [%" PRId64 ", %" PRId64 "]", id + 1, id + 280)
                              : text_format("'groups': [%" PRId64 "]", id);
    Op op = kind == 4 ? op_literal(grid, "{'op': 'erase', 'at': [[%s]], 'outer': %f}", fields,
                                   grid_longer_side(grid) / 6)
                      : random_change(grid, fields, seed);
    free(fields);
    return op;
}
