// Draws a scene's ground: all patches of a kind in one call, lifted from their pages on the GPU.
#pragma once

#include "client-vr/render/programs.h"

typedef struct TerrainPainter TerrainPainter;

TerrainPainter *terrain_painter_new(void);
void terrain_painter_free(TerrainPainter *painter);

// Uploads the pages that have changed, and sorts the patches for drawing.
void terrain_painter_take(TerrainPainter *painter, const Ground *ground);

// Tells the current program of the ground, and binds its textures. The ground must have a patch.
void terrain_describe(const TerrainPainter *painter, GLuint program, const Scene *scene);

// The surface, and the walls round it, of the scene that was last taken.
void terrain_draw(const TerrainPainter *painter, const Programs *programs, const Scene *scene,
                  const View *view);

// It is translucent.
void terrain_draw_ghost(const TerrainPainter *painter, const Programs *programs, const Scene *scene,
                        const View *view);

// Where a sample would be in the room at the height of the datum. The ground must have a patch.
vec3s ground_sample_place(const Ground *ground, int column, int row);
