#include "common/terrain/resampler.h"

#include "common/base/memory.h"
#include "common/base/rect.h"

#include <math.h>

// What is known so far of one new sample.
typedef struct {
    double smooth; // NAN once it has met a void
    double plain;  // of the ground alone
    double ground; // the share of the plain weights that fell on ground
} Sum;

typedef struct {
    Sum *sums;       // NULL before the row is begun, and after it is complete
    int64_t arrived; // old samples, of those that it is made of
} Row;

struct Resampler {
    Filter across, down;
    bool owns_filters;
    int first, end; // the new rows that are wanted
    RowTaker *take;
    void *context;
    Row *rows;      // from `first`
    Sum *old;       // the run in hand, by old column
    Sum *narrowed;  // the same, by new column
    double *metres; // a complete row
};

Resampler *resampler_for_rows(const Filter *across, const Filter *down, int first, int end,
                              RowTaker *take, void *context) {
    Resampler resampler = {
        .across = *across,
        .down = *down,
        .first = first,
        .end = end,
        .take = take,
        .context = context,
        .rows = memory_new(end - first, sizeof(Row)),
        .old = memory_new(across->axis.from, sizeof(Sum)),
        .narrowed = memory_new(across->axis.to, sizeof(Sum)),
        .metres = memory_new(across->axis.to, sizeof(double)),
    };
    return memory_copy(&resampler, sizeof resampler);
}

Resampler *resampler_new(Axis across, Axis down, RowTaker *take, void *context) {
    Filter filters[] = {filter_new(across), filter_new(down)};
    Resampler *resampler = resampler_for_rows(&filters[0], &filters[1], 0, down.to, take, context);
    resampler->owns_filters = true;
    return resampler;
}

static inline void add(Sum *sum, Sum part, Weight weight) {
    sum->smooth += weight.smooth * part.smooth;
    sum->plain += weight.plain * part.plain;
    sum->ground += weight.plain * part.ground;
}

// The columns that a run steps over add nothing.
static void spread(Resampler *resampler, Run run, const double *metres) {
    Sum *old = resampler->old + run.x;
    for (int i = 0; i < run.count; i++) {
        for (int skipped = 1; i > 0 && skipped < run.stride; skipped++) {
            *old++ = (Sum){0};
        }
        *old++ = isfinite(metres[i]) ? (Sum){metres[i], metres[i], 1} : (Sum){.smooth = NAN};
    }
}

static Sum narrow(const Sum *old, Taps taps, int old_first, int old_end) {
    Sum sum = {0};
    int end = int_min(taps.first + taps.count, old_end);
    for (int x = int_max(taps.first, old_first); x < end; x++) {
        add(&sum, old[x], taps.weights[x - taps.first]);
    }
    return sum;
}

static double height_of(Sum sum) {
    const double half = 0.5 - 1e-9; // whichever way it was rounded
    if (!isnan(sum.smooth)) {
        return sum.smooth;
    }
    return sum.ground >= half ? sum.plain / sum.ground : NAN;
}

static bool complete_row(Resampler *resampler, int y, Error *error) {
    Row *row = &resampler->rows[y - resampler->first];
    for (int x = 0; x < resampler->across.axis.to; x++) {
        resampler->metres[x] = height_of(row->sums[x]);
    }
    free(row->sums);
    row->sums = NULL;
    return resampler->take(resampler->context, y, resampler->metres, error);
}

bool resampler_put(Resampler *resampler, Run run, const double *metres, Error *error) {
    int old_end = run.x + (run.count - 1) * run.stride + 1;
    Rect reach;
    filter_reach(&resampler->across, run.x, old_end, &reach.x0, &reach.x1);
    filter_reach(&resampler->down, run.y, run.y + 1, &reach.y0, &reach.y1);
    spread(resampler, run, metres);
    for (int x = reach.x0; x < reach.x1; x++) {
        resampler->narrowed[x] = narrow(resampler->old, resampler->across.taps[x], run.x, old_end);
    }
    for (int y = int_max(reach.y0, resampler->first); y < int_min(reach.y1, resampler->end); y++) {
        Taps taps = resampler->down.taps[y];
        if (run.y < taps.first || run.y >= taps.first + taps.count) {
            continue;
        }
        Row *row = &resampler->rows[y - resampler->first];
        if (!row->sums) {
            row->sums = memory_new(resampler->across.axis.to, sizeof(Sum));
        }
        Weight weight = taps.weights[run.y - taps.first];
        for (int x = reach.x0; x < reach.x1; x++) {
            add(&row->sums[x], resampler->narrowed[x], weight);
        }
        row->arrived += run.count;
        if (row->arrived == (int64_t)taps.count * resampler->across.axis.from &&
            !complete_row(resampler, y, error)) {
            return false;
        }
    }
    return true;
}

void resampler_free(Resampler *resampler) {
    if (!resampler) {
        return;
    }
    for (int i = 0; i < resampler->end - resampler->first; i++) {
        free(resampler->rows[i].sums);
    }
    if (resampler->owns_filters) {
        filter_free(&resampler->across);
        filter_free(&resampler->down);
    }
    free(resampler->rows);
    free(resampler->old);
    free(resampler->narrowed);
    free(resampler->metres);
    free(resampler);
}
