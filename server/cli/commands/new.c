#include "common/ops/landscape/recipe.h"
#include "server/cli/creation.h"

static Status run(const Invocation *invocation, Error *error) {
    json_t *world = creation_put(invocation->target, invocation->options, error);
    return world ? creation_succeeded(invocation, world) : creation_failed(error);
}

const Command command_new = {
    .name = "new",
    .operands = "WORLD",
    .summary = "Makes a world, flat or generated",
    .params = recipe_params,
    .own_params = creation_params,
    .access = ACCESS_WRITE,
    .run = run,
};
