// Draws the floor where an alignment puts it: its ground, or the test pattern.
#pragma once

#include "client-vr/floor/alignment.h"
#include "client-vr/floor/config.h"
#include "client-vr/floor/display/ground_maps.h"

typedef struct {
    GLuint ground, pattern; // programs
    GLuint noise, no_vertices;
    GroundMaps maps;
    Floor floor; // of the lay last taken
    int32_t water;
    Grid grid;
} Projection;

// Free it even if it fails.
bool projection_init(Projection *projection, Error *error);
void projection_free(Projection *projection);

// Says whether the ground now looks different.
bool projection_take(Projection *projection, const Lay *lay);

void projection_draw_ground(const Projection *projection, const Alignment *alignment,
                            const ProjectionSettings *settings);
void projection_draw_pattern(const Projection *projection, const Alignment *alignment,
                             const Layout *layout);
