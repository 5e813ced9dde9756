#include "server/cli/command.h"
#include "server/cli/output.h"

#include <inttypes.h>

static void print_shape(const json_t *world) {
    int64_t width = json_integer_at(world, "width");
    int64_t height = json_integer_at(world, "height");
    double cell_x = json_number_at(world, "cell_x");
    double cell_y = json_number_at(world, "cell_y");
    print_line("Samples   %" PRId64 " x %" PRId64 ", %g x %g m apart", width, height, cell_x,
               cell_y);
    print_line("Extent    %.7g x %.7g m", (double)(width - 1) * cell_x,
               (double)(height - 1) * cell_y);
    if (json_integer_at(world, "epsg")) {
        print_line("Place     EPSG:%" PRId64, json_integer_at(world, "epsg"));
    }
}

static void print_heights(const json_t *world) {
    if (json_is_number(json_object_get(world, "min"))) {
        print_line("Heights   %.7g to %.7g m, mean %.6g m, in steps of 1/%.0f m",
                   json_number_at(world, "min"), json_number_at(world, "max"),
                   json_number_at(world, "mean"), 1 / json_number_at(world, "step"));
    }
    int64_t voids = json_integer_at(world, "nodata_cells");
    if (voids) {
        print_line("Voids     %" PRId64 " sample%s", voids, plural(voids));
    }
    if (json_is_number(json_object_get(world, "water"))) {
        print_line("Water     %.7g m", json_number_at(world, "water"));
    }
    const json_t *bounds = json_object_get(world, "bounds");
    print_line("Bounds    %.7g to %.7g m", json_number_value(json_array_get(bounds, 0)),
               json_number_value(json_array_get(bounds, 1)));
}

static void print_scenery(const json_t *world) {
    int64_t objects = json_integer_at(world, "objects");
    if (objects) {
        print_line("Scenery   %" PRId64 " object%s", objects, plural(objects));
    }
}

static Status run(const Invocation *invocation, Error *error) {
    json_t *world = target_describe(invocation->target, error);
    if (!world) {
        return STATUS_FAILED;
    }
    if (invocation->wants_json) {
        print_json(world);
    } else {
        print_line("Name      %s", json_text_at(world, "name"));
        print_shape(world);
        print_heights(world);
        print_scenery(world);
        print_line("Revision  %" PRId64, json_integer_at(world, "revision"));
        print_line("Hash      %s", json_text_at(world, "hash"));
    }
    json_decref(world);
    return STATUS_DONE;
}

const Command command_info = {
    .name = "info",
    .operands = "WORLD",
    .summary = "Describes a world",
    .access = ACCESS_READ,
    .run = run,
};
