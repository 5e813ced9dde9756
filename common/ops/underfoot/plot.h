// The ground round one footstep, copied out of a terrain, with what its paint makes of it. Arrays
// are row by row, and heights are in steps.
#pragma once

#include "common/terrain/terrain.h"

#define PLOT_LAYERS (1u << LAYER_HEIGHT | 1u << LAYER_PAINT_B | 1u << LAYER_TRODDEN)

// Newtons: the force for which `sinkage` is given.
#define USUAL_FORCE 700.0f

typedef struct {
    Rect area;
    int count;
    int32_t *heights, *paint_a, *paint_b, *trodden;
    int32_t *change; // what is to be added to the heights; 0 at first

    float *sinkage;     // metres, while it is fresh; 0 in a void
    float *compression; // the share of what is pressed that vanishes
    float *packability; // 1 for snow, and 0 for rock
    float *repose;      // the steepest slope that stays, as rise over run

    // Space to work in, for six more arrays. plot_settle() overwrites it.
    void *room;
} Plot;

// `area` is not empty. The plot must be freed even if this fails.
bool plot_read(Plot *plot, const Terrain *terrain, Rect area, Error *error);

// Lets what has been made steeper than its repose slide, for at most so many rounds, keeping the
// sum of the changes. A slope that was steeper already may stay as steep as it was.
void plot_settle(const Plot *plot, const Grid *grid, int rounds);

// Adds the changes to the heights and to what has been trodden, and writes the packing.
bool plot_write(const Plot *plot, Terrain *terrain, Error *error);

void plot_free(Plot *plot);
