#include "client-vr/floor/display/aligner.h"

#include "client-vr/render/desktop.h"

#include <math.h>
#include <stdio.h>

#define LONG_NUDGE 10 // pixels

static const Tint white = {255, 255, 255, 255};
static const Tint black = {0, 0, 0, 255};
static const Tint amber = {255, 190, 40, 255};
static const Tint slate = {20, 26, 36, 240};

static const char help[] = "Drag each corner onto the floor's, or choose one with Tab\n"
                           "and nudge it with the arrows (Shift: by 10).\n"
                           "T turns, M mirrors, R resets. Enter saves, Esc cancels.";

static void move_corner(Aligner *aligner, double x, double y) {
    Alignment moved = aligner->alignment;
    moved.corners[aligner->corner][0] = clamp(x, -ALIGNMENT_OVERHANG, 1 + ALIGNMENT_OVERHANG);
    moved.corners[aligner->corner][1] = clamp(y, -ALIGNMENT_OVERHANG, 1 + ALIGNMENT_OVERHANG);
    if (alignment_is_sound(&moved)) {
        aligner->alignment = moved;
    }
}

static double pixels_to(const Aligner *aligner, int corner, const double at[2]) {
    const double *place = aligner->alignment.corners[corner];
    return hypot((place[0] - at[0]) * aligner->width, (place[1] - at[1]) * aligner->height);
}

void aligner_point(Aligner *aligner, const double at[2], bool is_pressed) {
    if (is_pressed && !aligner->is_dragging) {
        for (int i = 0; i < ALIGNMENT_CORNERS; i++) {
            if (pixels_to(aligner, i, at) < pixels_to(aligner, aligner->corner, at)) {
                aligner->corner = i;
            }
        }
        aligner->grip[0] = aligner->alignment.corners[aligner->corner][0] - at[0];
        aligner->grip[1] = aligner->alignment.corners[aligner->corner][1] - at[1];
    } else if (aligner->is_dragging) {
        move_corner(aligner, at[0] + aligner->grip[0], at[1] + aligner->grip[1]);
    }
    aligner->is_dragging = is_pressed;
}

// Each corner takes the place of the one that `from` names.
static void rearrange(Aligner *aligner, const int from[ALIGNMENT_CORNERS]) {
    Alignment before = aligner->alignment;
    for (int i = 0; i < ALIGNMENT_CORNERS; i++) {
        aligner->alignment.corners[i][0] = before.corners[from[i]][0];
        aligner->alignment.corners[i][1] = before.corners[from[i]][1];
    }
}

void aligner_key(Aligner *aligner, int key, int modifiers) {
    double pixels = modifiers & GLFW_MOD_SHIFT ? LONG_NUDGE : 1;
    int east = (key == GLFW_KEY_RIGHT) - (key == GLFW_KEY_LEFT);
    int south = (key == GLFW_KEY_DOWN) - (key == GLFW_KEY_UP);
    const double *corner = aligner->alignment.corners[aligner->corner];
    if (east || south) {
        move_corner(aligner, corner[0] + east * pixels / aligner->width,
                    corner[1] + south * pixels / aligner->height);
    } else if (key == GLFW_KEY_TAB) {
        aligner->corner = (aligner->corner + 1) % ALIGNMENT_CORNERS;
    } else if (key == GLFW_KEY_T) {
        rearrange(aligner, (int[]){1, 2, 3, 0});
    } else if (key == GLFW_KEY_M) {
        rearrange(aligner, (int[]){1, 0, 3, 2});
    } else if (key == GLFW_KEY_R) {
        aligner->alignment = aligner->fresh;
    }
}

// About a place in shares of the picture, and moved into that if need be. Its size is in ems.
static PanelBox box_at(const Aligner *aligner, Point at, float width, float height,
                       const char *text) {
    float em = (float)int_min(aligner->width, aligner->height) / 40;
    width *= em;
    height *= em;
    return (PanelBox){
        .left = (float)clamp(at.x * aligner->width - width / 2, 0, (float)aligner->width - width),
        .top =
            (float)clamp(at.y * aligner->height - height / 2, 0, (float)aligner->height - height),
        .width = width,
        .height = height,
        .ink = white,
        .text = text,
        .text_size = em,
        .centred = true};
}

// A handle lies outside its corner, so as not to hide it.
static PanelBox handle_of(const Aligner *aligner, const Homography *homography, int corner) {
    static const char *const names[] = {"NW", "NE", "SE", "SW"};
    Point at = homography_apply(homography, corner == 1 || corner == 2 ? 1.04 : -0.04,
                                corner >= 2 ? 1.03 : -0.03);
    PanelBox box = box_at(aligner, at, 2.6f, 1.6f, names[corner]);
    box.fill = corner == aligner->corner ? amber : white;
    box.ink = black;
    return box;
}

int aligner_boxes(Aligner *aligner, const Layout *layout, PanelBox boxes[ALIGNER_MOST_BOXES]) {
    Homography homography = alignment_homography(&aligner->alignment);
    int count = 0;
    for (int tile = 0; tile < layout_tile_count(layout); tile++) {
        FloorSpot centre = layout_tile_centre(layout, tile);
        Point at = homography_apply(&homography, centre.x / layout->tile / (double)layout->columns,
                                    centre.y / layout->tile / (double)layout->rows);
        snprintf(aligner->numbers[tile], sizeof aligner->numbers[tile], "%u", (uint8_t)tile);
        boxes[count++] = box_at(aligner, at, 3, 1.5f, aligner->numbers[tile]);
    }
    for (int corner = 0; corner < ALIGNMENT_CORNERS; corner++) {
        boxes[count++] = handle_of(aligner, &homography, corner);
    }
    boxes[count] = box_at(aligner, homography_apply(&homography, 0.5, 0.5), 26, 3.8f,
                          aligner->trouble ? aligner->trouble : help);
    boxes[count].fill = slate;
    boxes[count].text_size *= 0.8f;
    return count + 1;
}
