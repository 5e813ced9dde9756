// An OpenXR runtime that answers as a test tells it to, and draws nothing. It is linked in place of
// the loader and of headset/xr/graphics.c.
#pragma once

#include <openxr/openxr.h>
#include <stdbool.h>

typedef struct {
    // What it answers.
    const char *name;
    bool should_render;
    XrViewStateFlags view_flags;
    float squeeze_value, squeeze_force;
    XrResult suggest_result, wait_result, locate_result, sync_result, end_result;

    // What it has seen.
    int instances, action_sets; // made and not destroyed
    int layers_shown;           // in the last frame
} Script;

extern Script script;

// To a runtime with which all goes well.
void script_reset(void);

// Each of these queues an event, for the session that is open or is about to be.
void script_enter(XrSessionState state);
void script_recentre(XrReferenceSpaceType space);
void script_stop_runtime(void);
