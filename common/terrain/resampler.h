// Resamples heights as they stream past, in any order, holding only the new rows that are begun and
// not yet complete. See filter.h for the weights. A new sample is a void if more than half of the
// ground that it stands for is.
#pragma once

#include "common/base/error.h"
#include "common/terrain/filter.h"
#include "common/terrain/run.h"

typedef struct Resampler Resampler;

// Is given each new row once, in no set order. NAN is a void.
typedef bool RowTaker(void *context, int y, const double *metres, Error *error);

Resampler *resampler_new(Axis across, Axis down, RowTaker *take, void *context);

// For the new rows from `first` up to `end` alone, which need only the old rows that they are made
// of. The filters are lent.
Resampler *resampler_for_rows(const Filter *across, const Filter *down, int first, int end,
                              RowTaker *take, void *context);

// Takes each old sample once. A height that is not finite is a void. Fails only if `take` does.
bool resampler_put(Resampler *resampler, Run run, const double *metres, Error *error);

// Takes NULL too.
void resampler_free(Resampler *resampler);
