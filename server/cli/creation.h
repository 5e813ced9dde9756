// What the commands that make a world share.
#pragma once

#include "server/cli/command.h"

#define FORCE_PARAM                                                                                \
    { .name = "force", .type = PARAM_FLAG, .help = "Replace the world if it exists" }

// That alone.
extern const Param creation_params[];

// Says what has been made, and releases `world`, its description.
Status creation_succeeded(const Invocation *invocation, json_t *world);

// The same, having asked the invocation's target for that.
Status creation_describe(const Invocation *invocation, Error *error);

// Adds advice to an error that --force would have avoided.
Status creation_failed(Error *error);

// A world file that is made from another world.
typedef struct {
    const char *path;
    bool replaces;
    bool (*write)(void *context, const char *draft, Error *error); // a whole, synced file there
    void *context;
} NewFile;

// It gets its name only once it is whole.
bool creation_make_file(const Target *source, NewFile file, Error *error);

// Runs a job, and saves its result. Even a killed command leaves no part of that behind.
bool creation_download(Target *source, const char *label, const Call *start, const char *path,
                       Error *error);
