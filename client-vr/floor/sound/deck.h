// Runs a tape on a thread of its own, so that nothing the walker senses waits for the disk.
#pragma once

#include "client-vr/floor/sound/sound.h"
#include "client-vr/floor/sound/tape.h"

typedef struct Deck Deck;

Deck *deck_open(const SoundSetup *setup, Error *error);

// From any thread. When far behind, it makes the caller wait if no device is played; otherwise the
// recording fails. A failure is told of at once, and again by deck_keep().
void deck_cue(Deck *deck, const Cue *cue);

// One of these frees it. The second takes NULL too.
bool deck_keep(Deck *deck, double time, Error *error);
void deck_discard(Deck *deck);
