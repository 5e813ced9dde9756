// What answers a force at once, on the thread that senses it: sound, OSC and the record of forces.
#pragma once

#include "client-vr/floor/config.h"
#include "client-vr/floor/sound/sound.h"
#include "client-vr/floor/world/lay.h"

typedef struct Feedback Feedback;

// For playing through the config's devices; change what should differ.
SoundSetup sound_setup_of(const Config *config);

// `record` is a path, or NULL.
Feedback *feedback_open(const Config *config, const SoundSetup *sound, const char *record,
                        Error *error);

// Frees it, and says whether its files were written. Takes NULL too.
bool feedback_close(Feedback *feedback, Error *error);

// From another thread: how the ground lies now. It takes a copy, and must have one before its first
// reading. The palette's grain must outlast the feedback.
void feedback_set_lay(Feedback *feedback, const Lay *lay);

void feedback_take(Feedback *feedback, const Sensed *sensed);
