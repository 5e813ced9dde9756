// A coordinate system as PROJ holds it. Private to crs.c and lonlat.c.
#pragma once

#include "server/formats/geo/crs.h"
#include "server/formats/geo/geo_library.h"

typedef struct {
    PJ_CONTEXT *context;
    PJ *crs;
} System;

// Of a place whose system is known. Close it if this succeeds.
bool system_open(System *system, const Georeference *place, Error *error);
void system_close(System *system);
