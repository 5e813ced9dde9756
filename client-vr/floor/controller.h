// Joins the forces, the feedback and the world. Forces reach the sound on a thread that does
// nothing else, so neither drawing nor the network can hold them up.
#pragma once

#include "client-vr/floor/config.h"
#include "client-vr/floor/options.h"
#include "client-vr/floor/source.h"
#include "client-vr/floor/world/site.h"

typedef struct Controller Controller;

// Both must outlast it.
Controller *controller_open(const Options *options, const Config *config, Error *error);

// Frees it, and says whether its files were written. Takes NULL too.
bool controller_close(Controller *controller, Error *error);

// Starts the thread. From then on, call controller_update() some tens of times a second.
bool controller_start(Controller *controller, Error *error);

// In place of the thread: takes readings until a footfall or a second of them. False after the
// last.
bool controller_read_on(Controller *controller);

// Gives the world what was sensed, and the feedback what the world now is.
bool controller_update(Controller *controller, Error *error);

// Whether its thread has played a recording to the end.
bool controller_has_ended(const Controller *controller);

// Stops reading, gives the feet that are still down their footfalls, and ends the visit.
void controller_stop(Controller *controller);

// The ground as it is to be seen, with the prints of the feet that are down. Lent until the next
// call.
Lay controller_picture(Controller *controller);

const Site *controller_site(const Controller *controller);
Source *controller_source(const Controller *controller);
