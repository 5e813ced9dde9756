// One frame of a running session: the wait for it, its poses, and its two pictures.
#pragma once

#include "client-vr/headset/xr/session.h"

typedef struct {
    XrTime time;    // when it will be seen
    bool is_wanted; // someone is looking, and it is known from where
    XrView eyes[EYE_COUNT];
} Frame;

// Waits for the next frame, begins it, and reads the head and hands as they will then be.
bool frame_begin(Session *session, Frame *frame, SculptorInput *input, Error *error);

View frame_view(const Session *session, const Frame *frame, int eye);

// If it is wanted, both swapchains must have been given a picture.
bool frame_end(const Session *session, const Frame *frame, Error *error);
