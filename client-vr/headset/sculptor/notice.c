#include "client-vr/headset/sculptor/notice.h"

#include "common/base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define SECONDS_ON_SHOW 5.0
// Metres.
#define DISTANCE 0.8f
#define ABOVE_GAZE 0.18f
#define SLACK 0.4f // it stays put until it is this far from where it should be
#define WIDTH 0.56f
#define TEXT_SIZE 0.021f

enum {
    LETTERS_IN_A_LINE = 44
};

void notice_post(Notice *notice, const char *text, double time) {
    text_copy(notice->text, sizeof notice->text, text);
    notice->text[0] = (char)toupper((unsigned char)notice->text[0]);
    notice->until = time + SECONDS_ON_SHOW;
}

static void post_refusals(Notice *notice, const json_t *answers, double time) {
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        if (strcmp(json_text_at(answer, "type"), "error") == 0) {
            notice_post(notice, json_text_at(answer, "message"), time);
        }
    }
}

static void describe_state(const LiveWorld *world, char *text, size_t size) {
    const json_t *busy = json_object_get(json_object_get(world->news.newest, "state"), "busy");
    if (!live_world_grid(world)) {
        snprintf(text, size, "Connecting...");
    } else if (!world->news.online) {
        snprintf(text, size, "The connection is lost. Reconnecting...%s",
                 drafts_waiting(world->drafts) > 0 ? "\nYour gestures will be sent then." : "");
    } else if (json_is_object(busy)) {
        snprintf(text, size, "The world is busy with %.32s: %.0f%%", json_text_at(busy, "op"),
                 100 * clamp(json_number_at(busy, "progress"), 0, 1));
    }
}

static Pose on_top_of(const Panel *under, float height) {
    vec3s up = {{0, (under->height + height) / 2 + TEXT_SIZE / 2, 0}};
    vec3s offset = glms_quat_rotatev(under->pose.orientation, up);
    return (Pose){glms_vec3_add(under->pose.position, offset), under->pose.orientation};
}

void notice_update(Notice *notice, const LiveWorld *world, Pose head, const Panel *in_front,
                   double time, Sketch *sketch) {
    post_refusals(notice, world->news.answers, time);
    char state[100] = "";
    describe_state(world, state, sizeof state);
    const char *text = *notice->text && time < notice->until ? notice->text : state;
    vec3s offset = glms_quat_rotatev(head.orientation, (vec3s){{0, ABOVE_GAZE, -DISTANCE}});
    vec3s ahead = glms_vec3_add(head.position, offset);
    if (!notice->is_placed || glms_vec3_distance(ahead, notice->place) > SLACK) {
        notice->place = ahead;
    }
    notice->is_placed = *text != '\0';
    if (notice->is_placed) {
        Panel panel = {.pose = pose_facing(notice->place, head.position)};
        // On a panel that is nearer, it is smaller, and looks the same.
        float range =
            in_front ? glms_vec3_distance(in_front->pose.position, head.position) : DISTANCE;
        float scale = glm_clamp(range / DISTANCE, 0.25f, 1);
        panel_begin(&panel, scale * WIDTH, scale * TEXT_SIZE);
        panel_add_text(&panel, text, 1 + (int)strlen(text) / LETTERS_IN_A_LINE);
        if (in_front) {
            panel.pose = on_top_of(in_front, panel.height);
        }
        panel_draw(&panel, NO_BUTTON, sketch);
    }
}
