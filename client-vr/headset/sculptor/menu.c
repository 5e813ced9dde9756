#include "client-vr/headset/sculptor/menu.h"

#include "client-vr/headset/sculptor/pointing.h"

#include <stdio.h>

// Metres.
#define WORN_TEXT_SIZE 0.012f
#define STANDING_TEXT_SIZE 0.018f
#define ABOVE_WRIST 0.05f
#define STANDING_DISTANCE 0.7f

#define WIDTH_IN_EMS 20
#define RESIZE_FACTOR 1.25
#define IN_VIEW_ANGLE 0.7f // radians from the gaze

// A Tool's own number is its button's.
enum {
    CHOOSE_SAND = 100,
    CHOOSE_MESH,
    SMALLER,
    LARGER,
    UNDO,
    REDO,
    RESET_TABLE,
    STEP_BACK,
    TOGGLE_SCENERY,
};

static void add_pair(Panel *panel, PanelButton left, PanelButton right) {
    panel_add_buttons(panel, (PanelButton[]){left, right}, 2);
}

static PanelButton tool_button(const Studio *studio, Tool tool, const char *label) {
    return (PanelButton){.id = (int)tool, .label = label, .is_chosen = studio->tool == tool};
}

static void add_tools(Panel *panel, const Studio *studio) {
    bool is_gesture = studio->tool == TOOL_GESTURE;
    bool is_sand = studio->rules.scheme == SCHEME_SAND;
    add_pair(panel, (PanelButton){CHOOSE_SAND, "Sand", is_gesture && is_sand},
             (PanelButton){CHOOSE_MESH, "Mesh", is_gesture && !is_sand});
    PanelButton brushes[] = {tool_button(studio, TOOL_RAISE, "Raise"),
                             tool_button(studio, TOOL_LOWER, "Lower"),
                             tool_button(studio, TOOL_SMOOTH, "Smooth")};
    panel_add_buttons(panel, brushes, 3);
    char paint[32];
    snprintf(paint, sizeof paint, "Paint %s", material_names[studio->material]);
    add_pair(panel, tool_button(studio, TOOL_FLATTEN, "Flatten"),
             tool_button(studio, TOOL_PAINT, paint));
    add_pair(panel, tool_button(studio, TOOL_UNDO_EDIT, "Point to undo"),
             tool_button(studio, TOOL_STEP_IN, "Step inside"));
}

static void add_last_row(Panel *panel, const Studio *studio, PanelButton first) {
    const char *label = studio->hides_scenery ? "Show scenery" : "Hide scenery";
    PanelButton buttons[] = {first, {.id = TOGGLE_SCENERY, .label = label}};
    bool has_choice = !studio->is_ruled && live_scenery_exists(studio->scenery);
    panel_add_buttons(panel, buttons, has_choice ? 2 : 1);
}

static void lay_out(Menu *menu, const Studio *studio) {
    Panel *panel = &menu->panel;
    float size = menu->wrist == NO_HAND ? STANDING_TEXT_SIZE : WORN_TEXT_SIZE;
    panel_begin(panel, WIDTH_IN_EMS * size, size);
    if (studio->table.is_life_size) {
        panel_add_text(panel, "Point and pull the trigger to go there.", 2);
        add_last_row(panel, studio, (PanelButton){.id = STEP_BACK, .label = "Back to the table"});
        return;
    }
    if (!studio->is_ruled) {
        add_tools(panel, studio);
    }
    add_pair(panel, (PanelButton){.id = SMALLER, .label = "Smaller"},
             (PanelButton){.id = LARGER, .label = "Larger"});
    if (studio->rules.may_edit && studio->rules.may_undo) {
        add_pair(panel, (PanelButton){.id = UNDO, .label = "Undo"},
                 (PanelButton){.id = REDO, .label = "Redo"});
    }
    add_last_row(panel, studio, (PanelButton){.id = RESET_TABLE, .label = "Reset the table"});
}

static void choose_tool(Menu *menu, Studio *studio, Tool tool) {
    if (tool == TOOL_PAINT && studio->tool == TOOL_PAINT) {
        studio->material = (studio->material + 1) % (MATERIAL_NATURAL + 1);
    }
    studio->tool = tool;
    // A standing menu is in the way of the work, but paint may need several presses.
    menu->is_open = tool != TOOL_STEP_IN && (menu->wrist != NO_HAND || tool == TOOL_PAINT);
}

static void obey(Menu *menu, Studio *studio, int button) {
    switch (button) {
    case NO_BUTTON:
        break;
    case CHOOSE_SAND:
    case CHOOSE_MESH:
        studio->rules.scheme = button == CHOOSE_SAND ? SCHEME_SAND : SCHEME_MESH;
        choose_tool(menu, studio, TOOL_GESTURE);
        break;
    case SMALLER:
    case LARGER:
        studio_resize_sphere(studio, button == LARGER ? RESIZE_FACTOR : 1 / RESIZE_FACTOR);
        break;
    case UNDO:
    case REDO:
        studio_flip(studio, button == UNDO ? "undo" : "redo");
        break;
    case RESET_TABLE:
        table_reset(&studio->table, &studio->world);
        break;
    case TOGGLE_SCENERY:
        studio->hides_scenery = !studio->hides_scenery;
        break;
    case STEP_BACK:
        table_step_back(&studio->table);
        menu->is_open = false;
        break;
    default:
        choose_tool(menu, studio, (Tool)button);
    }
}

static void toggle(Menu *menu, const Studio *studio, int hand) {
    menu->is_open = !menu->is_open;
    menu->wrist = studio->hands[1 - hand].tracked ? hand : NO_HAND;
    Pose head = studio->head;
    menu->panel.pose = pose_facing(place_along(head, STANDING_DISTANCE), head.position);
}

void menu_update(Menu *menu, Studio *studio, unsigned free_hands) {
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        if (studio->hands[hand].menu.pressed) {
            toggle(menu, studio, hand);
        }
    }
    if (!menu->is_open) {
        return;
    }
    lay_out(menu, studio);
    if (menu->wrist != NO_HAND) {
        const Hand *wearer = &studio->hands[menu->wrist];
        if (wearer->tracked) {
            vec3s middle = place_above(wearer->grip.position, ABOVE_WRIST + menu->panel.height / 2);
            menu->panel.pose = pose_facing(middle, studio->head.position);
        }
        free_hands &= ~(1u << menu->wrist);
    }
    Pointing pointing = {.hands = free_hands, .is_catching = true};
    obey(menu, studio, point_at_panel(studio, &menu->panel, pointing));
}

const Panel *menu_in_view(const Menu *menu, Pose head) {
    if (!menu->is_open) {
        return NULL;
    }
    vec3s toward = glms_vec3_sub(menu->panel.pose.position, head.position);
    return glms_vec3_angle(toward, pose_forward(head)) < IN_VIEW_ANGLE ? &menu->panel : NULL;
}
