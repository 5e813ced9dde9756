// What the commands that make a world share.
#pragma once

#include "server/cli/command.h"

#define FORCE_PARAM                                                                                \
    { .name = "force", .type = PARAM_FLAG, .help = "Move a world of that name to the trash" }

// That alone.
extern const Param creation_params[];

// Makes a world from the options of `new`, and gives its description.
json_t *creation_put(Target *target, const json_t *options, Error *error);

// Says what has been made, and releases `world`, its description.
Status creation_succeeded(const Invocation *invocation, json_t *world);

// The same, having asked the invocation's target for that.
Status creation_describe(const Invocation *invocation, Error *error);

// Adds advice to an error that --force would have avoided.
Status creation_failed(Error *error);

// A world file that a command makes itself.
typedef struct {
    const char *path;
    const Target *source; // the world that it is made from; or NULL
    bool replaces;
    bool is_backup; // so one that it replaces does not go to the trash
    bool (*write)(void *context, const char *draft, Error *error); // a whole, synced file there
    void *context;
} NewFile;

// It gets its name only once it is whole.
bool creation_make_file(NewFile file, Error *error);
