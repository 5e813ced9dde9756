// The .prj of ArcInfo, which is older than WKT and still lies beside many ASCII grids:
//
//     Projection UTM
//     Zone       10
//     Datum      NAD83
//     Units      METERS
//
// Private to crs.c.
#pragma once

#include "common/base/error.h"

bool arcinfo_is_prj(const char *text);

// The same system in words that PROJ reads, which the caller frees. Sets `*z_unit`, unless it is
// NULL, if the text gives the unit of its heights. Line ends may have become blanks.
char *arcinfo_to_proj(const char *text, double *z_unit, Error *error);
