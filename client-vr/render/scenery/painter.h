// Draws a scene's scenery: a call for each mesh, and one for all the cards. The graphics card
// stands each object on the ground's own pages, so a change of the ground costs nothing here.
#pragma once

#include "client-vr/render/terrain.h"

typedef struct SceneryPainter SceneryPainter;

SceneryPainter *scenery_painter_new(Error *error);

// Takes NULL too.
void scenery_painter_free(SceneryPainter *painter);

// Takes every scene, and comes before a canvas is begun.
void scenery_painter_take(SceneryPainter *painter, const Scene *scene);

void scenery_draw(const SceneryPainter *painter, const TerrainPainter *terrain, const Scene *scene,
                  const View *view);
