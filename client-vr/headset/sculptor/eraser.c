#include "client-vr/headset/sculptor/eraser.h"

#include <stdio.h>

#define ASKING_SECONDS 0.15
// Metres of the room.
#define SAME_SPOT 0.005
#define LEAST_REACH 0.015
#define PATH_WIDTH 0.005f

enum {
    PATH_POINTS = 96
};

static const Tint doomed_tint = {255, 120, 104, 255};

bool eraser_open(Eraser *eraser, const Address *address, Error *error) {
    *eraser = (Eraser){.courier = courier_new(address, error),
                       .hand = HAND_RIGHT,
                       .asked_revision = -1,
                       .ask_after = -INFINITY};
    return eraser->courier != NULL;
}

void eraser_close(Eraser *eraser) {
    courier_free(eraser->courier);
    json_decref(eraser->entries);
}

void eraser_forget(Eraser *eraser) {
    json_decref(eraser->entries);
    eraser->entries = NULL;
    eraser->asked_revision = -1;
}

static void take_answer(Eraser *eraser, Studio *studio) {
    json_t *answer;
    Error error;
    if (!courier_receive(eraser->courier, &answer, &error)) {
        return;
    }
    if (eraser->asked_revision >= 0) {
        json_decref(eraser->entries);
        eraser->entries = json_incref(json_object_get(answer, "entries"));
        if (!answer) {
            notice_post(&studio->notice, error.message, studio->time);
        }
    }
    json_decref(answer);
}

static void ask_about(Eraser *eraser, const Studio *studio, Point spot) {
    const News *news = &studio->world.news;
    double strayed = hypot(spot.x - eraser->asked_at.x, spot.y - eraser->asked_at.y);
    bool is_known = strayed * studio->table.placement.scale < SAME_SPOT &&
                    eraser->asked_revision == news->frame.revision;
    if (is_known || !news->online || courier_is_busy(eraser->courier) ||
        studio->time < eraser->ask_after) {
        return;
    }
    json_t *query = json_pack("{s:o, s:s, s:s}", "at", json_sprintf("%.6f,%.6f", spot.x, spot.y),
                              "order", "newest", "limit", "100");
    courier_send(eraser->courier, "GET", "/history", query, NULL);
    eraser->asked_at = spot;
    eraser->asked_revision = news->frame.revision;
    eraser->ask_after = studio->time + ASKING_SECONDS;
}

// From a path's point to the next, or to itself if it is the last.
static Capsule leg_of(const json_t *path, size_t index) {
    size_t next = index + 1 < json_array_size(path) ? index + 1 : index;
    return (Capsule){.from = json_to_point(json_array_get(path, index)),
                     .to = json_to_point(json_array_get(path, next))};
}

// An edit of the whole world has no path, and cannot be pointed at.
static bool passes_by(const json_t *entry, Point spot, double least_reach) {
    const json_t *settings = json_object_get(entry, "settings");
    double reach = fmax(json_number_at(settings, "outer"), json_number_at(settings, "radius"));
    const json_t *path = json_object_get(entry, "path");
    for (size_t i = 0; i < json_array_size(path); i++) {
        Capsule leg = leg_of(path, i);
        if (capsule_distance(&leg, spot.x, spot.y) <= fmax(reach, least_reach)) {
            return true;
        }
    }
    return false;
}

static const json_t *newest_at(const Eraser *eraser, Point spot, double scale) {
    for (size_t i = 0; i < json_array_size(eraser->entries); i++) {
        const json_t *entry = json_array_get(eraser->entries, i);
        if (json_is_true(json_object_get(entry, "active")) &&
            passes_by(entry, spot, LEAST_REACH / scale)) {
            return entry;
        }
    }
    return NULL;
}

static void draw_path(const json_t *path, Studio *studio, double height_over_voids) {
    vec3s points[PATH_POINTS];
    for (int i = 0; i < PATH_POINTS; i++) {
        double along = (double)(json_array_size(path) - 1) * i / (PATH_POINTS - 1);
        Capsule leg = leg_of(path, (size_t)along);
        double share = along - floor(along);
        Point point = {.x = leg.from.x + share * (leg.to.x - leg.from.x),
                       .y = leg.from.y + share * (leg.to.y - leg.from.y)};
        double ground = mirror_height(studio->world.news.mirror, point.x, point.y);
        point.z = isnan(ground) ? height_over_voids : ground;
        points[i] = place_above(placement_to_room(&studio->table.placement, point), PATH_WIDTH);
    }
    sketch_line(&studio->sketch, (Line){points, PATH_POINTS, PATH_WIDTH, doomed_tint});
    sketch_sphere(&studio->sketch, (Sphere){points[0], 1.5f * PATH_WIDTH, doomed_tint});
}

static void draw_entry(const json_t *entry, Studio *studio, Point spot) {
    draw_path(json_object_get(entry, "path"), studio, spot.z);
    bool is_locked = json_is_true(json_object_get(entry, "locked")) ||
                     json_is_true(json_object_get(entry, "region_locked"));
    const char *author = json_text_at(entry, "author");
    char text[160];
    snprintf(text, sizeof text, "%s %.32s%s%.64s", is_locked ? "Locked:" : "Undo",
             json_text_at(entry, "op"), *author ? " by " : "", author);
    vec3s place = place_above(placement_to_room(&studio->table.placement, spot), 4 * PATH_WIDTH);
    sketch_label(&studio->sketch, place, text, doomed_tint);
}

void eraser_update(Eraser *eraser, Studio *studio) {
    take_answer(eraser, studio);
    Point spot;
    if (!studio_point_at_ground(studio, eraser->hand, &spot)) {
        eraser->hand = 1 - eraser->hand;
        return;
    }
    ask_about(eraser, studio, spot);
    const json_t *entry = newest_at(eraser, spot, studio->table.placement.scale);
    if (entry) {
        draw_entry(entry, studio, spot);
    }
    int pressing = studio_pressing_hand(studio);
    if (entry && pressing == eraser->hand) {
        link_request(studio->world.link, json_pack("{s:s, s:I}", "type", "undo", "id",
                                                   (json_int_t)json_integer_at(entry, "id")));
        studio_click(studio, pressing);
        studio->deeds.undid = true;
    }
    // The other hand takes over with a press, and undoes nothing that it has not shown.
    eraser->hand = pressing == NO_HAND ? eraser->hand : pressing;
}
