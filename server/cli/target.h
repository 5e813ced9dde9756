// The world that a command works on: a file, or a served world.
#pragma once

#include "proto/call.h"

typedef struct Target Target;

// `world` is a path or an address, whose token may be in KNOLL_TOKEN. The world need not exist.
Target *target_open(const char *world, bool read_only, Error *error);
void target_close(Target *target);

// The path, or the address without its token.
const char *target_name(const Target *target);

bool target_is_served(const Target *target);

bool target_exists(Target *target);

// Whether the world is the file at `path`, by whatever name.
bool target_is_file(const Target *target, const char *path);

// Opens a file to send to the world, and sets `filename` in the call's query.
FILE *target_open_upload(const Target *target, const char *path, json_t *query, Error *error);

// The answer's JSON, which the caller releases; NULL with the API's error.
json_t *target_call(Target *target, const Call *call, Error *error);

// The same, under a progress bar.
json_t *target_call_slowly(Target *target, const char *label, const Call *call, Error *error);

// The world's description.
json_t *target_describe(Target *target, Error *error);
