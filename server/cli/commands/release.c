#include "server/store/file/release.h"
#include "server/cli/command.h"
#include "server/cli/output.h"

static Status run(const Invocation *invocation, Error *error) {
    json_t *world =
        target_call(invocation->target, &(Call){.method = "POST", .path = "/release"}, error);
    if (!world) {
        return STATUS_FAILED;
    }
    if (invocation->wants_json) {
        print_json(world);
    } else {
        print_line("Released: its file is now in " RELEASED_FOLDER ", beside the other worlds");
    }
    json_decref(world);
    return STATUS_DONE;
}

const Command command_release = {
    .name = "release",
    .operands = "WORLD",
    .summary = "Gives a world up, so that it can move to another server",
    .details =
        "It closes the world, and moves its file into the folder " RELEASED_FOLDER ". While the\n"
        "file lies there, the server answers 503 for that name, and editors keep trying.\n"
        "Moving the file back undoes it. It needs the server's token.\n",
    .access = ACCESS_WRITE,
    .run = run,
};
