#include "client-vr/floor/display/captions.h"

#include <cglm/struct.h>

bool captions_init(Captions *captions, Error *error) {
    *captions = (Captions){.painter = panel_painter_new(error)};
    return captions->painter && programs_link_one(&captions->programs, PROGRAM_PANEL, error);
}

void captions_free(Captions *captions) {
    panel_painter_free(captions->painter);
    programs_free(&captions->programs);
}

// They are one panel, as large as the picture, that just fills the view from a step away.
void captions_draw(const Captions *captions, const PanelBox *boxes, int count, int width,
                   int height) {
    ScenePanel panel = {.pose = {{{0, 0, -1}}, glms_quat_identity()},
                        .width = (float)width,
                        .height = (float)height,
                        .boxes = boxes,
                        .box_count = count};
    View view = {.pose.orientation = glms_quat_identity(),
                 .left = -panel.width / 2,
                 .right = panel.width / 2,
                 .down = -panel.height / 2,
                 .up = panel.height / 2,
                 .width = width,
                 .height = height};
    panel_painter_take(captions->painter, &(Scene){.panels = &panel, .panel_count = 1},
                       view.pose.position);
    glDepthMask(GL_TRUE);
    glClearDepth(0);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    panels_draw(captions->painter, &captions->programs, &view);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
}
