// Tells Max, Pure Data and the like what happens on the floor. Sending never waits. Each function
// does nothing with a NULL OscOut, and any thread may call it.
#pragma once

#include "client-vr/floor/osc/settings.h"
#include "client-vr/floor/sensing/steps.h"
#include "common/base/error.h"

typedef struct OscOut OscOut;

// Sets *out to NULL, and succeeds, if the settings name nowhere to send.
bool osc_out_open(const OscSettings *settings, const Layout *layout, OscOut **out, Error *error);
void osc_out_close(OscOut *out);

// `packing` runs from 0, fresh, to 1.
void osc_out_down(const OscOut *out, const Foot *foot, const char *material, double packing);
void osc_out_step(const OscOut *out, const Foot *foot, const char *material, double packing);
void osc_out_tile(const OscOut *out, int tile, double force, const char *material, double packing);
