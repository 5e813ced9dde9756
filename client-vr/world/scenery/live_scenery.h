// A served world's scenery, ready to draw. All work on objects and shapes is done on another
// thread, and only when the scenery has changed or the eye has moved.
#pragma once

#include "client-vr/world/live_world.h"

typedef struct LiveScenery LiveScenery;

// Asks the server for the scenery.
LiveScenery *live_scenery_new(const LiveWorld *world, Error *error);

// Takes NULL too.
void live_scenery_free(LiveScenery *scenery);

// Once in each frame that is to show it. The world must have ground.
SceneScenery live_scenery_draw(LiveScenery *scenery, const LiveWorld *world, Point eye);

// Whether there was any to draw, when it was last shown.
bool live_scenery_exists(const LiveScenery *scenery);

// True once: when it first leaves out objects whose models this client does not know.
bool live_scenery_meets_unknown(LiveScenery *scenery);
