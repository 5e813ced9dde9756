#include "client-vr/headset/sculptor/studio.h"

#include "client-vr/world/probe.h"
#include "common/ops/parts/brush.h"

#include <string.h>

// Metres of the room.
#define LEAST_RADIUS 0.01
#define MOST_RADIUS 0.4
#define BEAM_WIDTH 0.002f
#define DOT_ANGLE 0.008f // radians, of the dot at a beam's end

static const Tint beam_tint = {190, 216, 255, 255};

Point studio_sphere_centre(const Studio *studio, int hand) {
    return placement_to_world(&studio->table.placement, studio->hands[hand].grip.position);
}

double studio_sphere_radius(const Studio *studio) {
    return clamp(studio->radius / studio->table.placement.scale, GRID_MIN_CELL,
                 BRUSH_MAX_RADIUS / 2);
}

void studio_resize_sphere(Studio *studio, double factor) {
    studio->radius = (float)clamp(studio->radius * factor, LEAST_RADIUS, MOST_RADIUS);
    studio->deeds.resized = true;
}

int studio_pressing_hand(const Studio *studio) {
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        if (studio->hands[hand].trigger.pressed && !studio->hands[hand].is_at_panel) {
            return hand;
        }
    }
    return NO_HAND;
}

void studio_pulse(Studio *studio, int hand, Pulse pulse) {
    if (pulse.amplitude > studio->pulses[hand].amplitude) {
        studio->pulses[hand] = pulse;
    }
}

void studio_click(Studio *studio, int hand) {
    studio_pulse(studio, hand, (Pulse){.amplitude = 0.3f, .seconds = 0.015f});
}

void studio_draw_beam(Studio *studio, int hand, float length) {
    Pose aim = studio->hands[hand].aim;
    vec3s ends[] = {aim.position, place_along(aim, length)};
    sketch_line(&studio->sketch, (Line){ends, 2, BEAM_WIDTH, beam_tint});
    float distance = glms_vec3_distance(ends[1], studio->head.position);
    sketch_sphere(&studio->sketch, (Sphere){ends[1], DOT_ANGLE * distance, beam_tint});
}

bool studio_point_at_ground(Studio *studio, int hand, Point *spot) {
    const Hand *pointer = &studio->hands[hand];
    const Placement *placement = &studio->table.placement;
    float distance;
    if (!pointer->tracked || pointer->is_at_panel ||
        !probe_ray(studio->world.news.mirror, placement, pointer->aim, &distance)) {
        return false;
    }
    studio_draw_beam(studio, hand, distance);
    *spot = placement_to_world(placement, place_along(pointer->aim, distance));
    return true;
}

// What waited for the connection would be recorded at the wrong time, or in the wrong phase.
bool studio_may_edit(const Studio *studio) {
    return studio->rules.may_edit && (!studio->is_ruled || studio->world.news.online);
}

void studio_flip(Studio *studio, const char *type) {
    if (studio_may_edit(studio) && studio->rules.may_undo) {
        link_request(studio->world.link, json_pack("{s:s}", "type", type));
        studio->deeds.undid |= strcmp(type, "undo") == 0;
    }
}
