#include "client-vr/floor/display/simulator.h"

#include "client-vr/floor/feet.h"
#include "client-vr/render/desktop.h"

#include <stdio.h>
#include <string.h>

#define STRIP_SHARE 0.06f // of the picture's height

static const char help[] =
    "Click: step     Drag: walk     Right-click: stomp     Shift-click: tap     Q: quit";

void simulator_point(Simulator *simulator, const Alignment *alignment, const double at[2]) {
    const Layout *layout = simulator->layout;
    Homography forward = alignment_homography(alignment);
    Homography back = homography_inverse(&forward);
    Point share = homography_apply(&back, at[0], at[1]);
    simulator->at = (FloorSpot){share.x * (double)layout->columns * layout->tile,
                                share.y * (double)layout->rows * layout->tile};
    source_point(simulator->source, simulator->at, simulator->press);
}

void simulator_press(Simulator *simulator, int button, int action, int modifiers) {
    if (action == GLFW_RELEASE) {
        simulator->press = STROLL_LIFTED;
    } else if (button == GLFW_MOUSE_BUTTON_RIGHT) {
        simulator->press = STROLL_STOMP;
    } else {
        simulator->press = modifiers & GLFW_MOD_SHIFT ? STROLL_TAP : STROLL_STEP;
    }
    source_point(simulator->source, simulator->at, simulator->press);
}

static const char *standing_of(const Site *site) {
    const Liaison *liaison = site_liaison(site);
    if (!liaison->is_ready) {
        return "offline";
    }
    return site_shares_prints(site) ? "everyone sees these prints" : "prints stay on this floor";
}

bool simulator_follow(Simulator *simulator, const Site *site) {
    Lay lay = site_lay(site);
    FloorSpot at = spot_from_centre(simulator->layout, simulator->at);
    bool is_on_floor = layout_tile_at(simulator->layout, simulator->at) >= 0;
    char status[sizeof simulator->status];
    snprintf(status, sizeof status, "%s: %s%s%s", site_liaison(site)->options.address.world,
             standing_of(site), is_on_floor ? "     Underfoot: " : "",
             is_on_floor ? material_names[lay_footing(&lay, at.x, at.y).material] : "");
    bool has_changed = strcmp(status, simulator->status) != 0;
    memcpy(simulator->status, status, sizeof status);
    return has_changed;
}

int simulator_boxes(const Simulator *simulator, int width, int height, PanelBox *boxes) {
    float strip = STRIP_SHARE * (float)height;
    boxes[0] = boxes[1] = (PanelBox){.width = (float)width,
                                     .height = strip,
                                     .ink = {215, 222, 232, 255},
                                     .text = simulator->status,
                                     .text_size = 0.42f * strip,
                                     .centred = true};
    boxes[1].top = (float)height - strip;
    boxes[1].text = help;
    return 2;
}
