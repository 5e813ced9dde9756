#include "tests/rigs/vr/puppet.h"

#include "common/base/memory.h"

#include <string.h>
#include <unistd.h>

enum {
    PAUSE_MICROSECONDS = 4000,
    MOST_TRIES = 15000,
    GESTURE_FRAMES = 10,
};

Puppet *puppet_new(Address address, const char *name, Scheme scheme) {
    Puppet *puppet = memory_new(1, sizeof *puppet);
    Error error;
    SculptorOptions options = {.address = address, .name = name, .scheme = scheme};
    puppet->sculptor = sculptor_open(&options, &error);
    rig_require(puppet->sculptor, error.message);
    puppet->pages = memory_new(PAGE_SLOTS, sizeof *puppet->pages);
    puppet->input = (SculptorInput){.head_tracked = true,
                                    .head = {{{0, 1.6f, 0.2f}}, glms_quat(-0.7f, 1, 0, 0)}};
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        Pose pose = {{{hand == HAND_LEFT ? -0.2f : 0.2f, 1.2f, -0.2f}}, glms_quat_identity()};
        puppet->input.hands[hand] =
            (HandInput){.tracked = hand == HAND_RIGHT, .grip = pose, .aim = pose};
    }
    return puppet;
}

void puppet_free(Puppet *puppet) {
    sculptor_close(puppet->sculptor);
    free(puppet->pages);
    free(puppet);
}

static void summarise(PlanSummary *summary, const SceneryPlan *plan) {
    *summary = (PlanSummary){.plans = summary->plans + 1,
                             .objects = plan->object_count,
                             .triangles = plan->triangles,
                             .draws = plan->draw_count + (plan->run_count > 0),
                             .is_final = plan->is_final,
                             .first = plan->object_count ? plan->objects[0] : (PlacedObject){0}};
}

void puppet_frame(Puppet *puppet) {
    Error error;
    puppet->input.time += FRAME_SECONDS;
    rig_require(sculptor_frame(puppet->sculptor, &puppet->input, &puppet->output, &error),
                error.message);
    const Ground *ground = &puppet->output.scene.ground;
    for (int i = 0; i < ground->upload_count; i++) {
        memcpy(puppet->pages[ground->uploads[i].slot], ground->uploads[i].samples,
               sizeof *puppet->pages);
    }
    puppet->uploads += ground->upload_count;
    if (puppet->output.scene.scenery.plan) {
        summarise(&puppet->scenery, puppet->output.scene.scenery.plan);
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        puppet->strongest_pulse[hand] =
            fmaxf(puppet->strongest_pulse[hand], puppet->output.pulses[hand].amplitude);
    }
}

void puppet_pause(int tries, const char *awaited) {
    rig_require(tries < MOST_TRIES, awaited);
    usleep(PAUSE_MICROSECONDS);
}

bool puppet_is_at(Puppet *puppet, int64_t revision) {
    const LiveWorld *world = sculptor_world(puppet->sculptor);
    const Ground *ground = &puppet->output.scene.ground;
    for (const Patch *patch = ground->patches; patch < ground->patches + ground->patch_count;
         patch++) {
        TileAddress tile = {LAYER_HEIGHT, patch->level, patch->x, patch->y};
        if (!mirror_tile(world->news.mirror, tile)) {
            return false;
        }
    }
    return ground->grid && world->news.online && world->news.frame.complete &&
           world->news.frame.revision >= revision && drafts_waiting(world->drafts) == 0;
}

void puppet_move(Puppet *puppet, int hand, vec3s place) {
    HandInput *input = &puppet->input.hands[hand];
    input->tracked = true;
    input->grip.position = input->aim.position = place;
    puppet_frame(puppet);
}

void puppet_trigger(Puppet *puppet, int hand, float trigger) {
    puppet->input.hands[hand].trigger = trigger;
    puppet_frame(puppet);
}

void puppet_aim(Puppet *puppet, int hand, vec3s target) {
    Pose *aim = &puppet->input.hands[hand].aim;
    aim->orientation = pose_facing(target, aim->position).orientation;
    puppet_frame(puppet);
}

void puppet_gesture(Puppet *puppet, vec3s from, vec3s to) {
    puppet_move(puppet, HAND_RIGHT, from);
    puppet_trigger(puppet, HAND_RIGHT, 1);
    for (int i = 1; i <= GESTURE_FRAMES; i++) {
        puppet_move(puppet, HAND_RIGHT, glms_vec3_lerp(from, to, (float)i / GESTURE_FRAMES));
    }
    puppet_trigger(puppet, HAND_RIGHT, 0);
}

void puppet_toggle_menu(Puppet *puppet, int hand) {
    puppet->input.hands[hand].menu = true;
    puppet_frame(puppet);
    puppet->input.hands[hand].menu = false;
    puppet_frame(puppet);
}

static bool find_box(const Puppet *puppet, const char *words, vec3s *middle) {
    const Scene *scene = &puppet->output.scene;
    for (const ScenePanel *panel = scene->panels; panel < scene->panels + scene->panel_count;
         panel++) {
        for (const PanelBox *box = panel->boxes; box < panel->boxes + panel->box_count; box++) {
            if (strstr(box->text, words)) {
                vec3s offset = {{box->left + (box->width - panel->width) / 2,
                                 (panel->height - box->height) / 2 - box->top, 0}};
                *middle = glms_vec3_add(panel->pose.position,
                                        glms_quat_rotatev(panel->pose.orientation, offset));
                return true;
            }
        }
    }
    return false;
}

void puppet_press(Puppet *puppet, const char *label) {
    vec3s middle;
    puppet_move(puppet, HAND_RIGHT, place_above(puppet->input.head.position, -0.15f));
    rig_require(find_box(puppet, label, &middle), label);
    puppet_aim(puppet, HAND_RIGHT, middle);
    puppet_trigger(puppet, HAND_RIGHT, 1);
    puppet->input.hands[HAND_RIGHT].trigger = 0;
    puppet->input.hands[HAND_RIGHT].aim.orientation = glms_quat(1, 1, 0, 0); // up, at nothing
}

bool puppet_reads(const Puppet *puppet, const char *words) {
    vec3s middle;
    return find_box(puppet, words, &middle);
}

const Patch *puppet_patch_at(const Puppet *puppet, int column, int row) {
    const Ground *ground = &puppet->output.scene.ground;
    for (int i = 0;; i++) {
        rig_require(i < ground->patch_count, "no patch covers that sample");
        const Patch *patch = &ground->patches[i];
        int bits = TILE_BITS + patch->level;
        if (int_min(column, ground->grid->width - 2) >> bits == patch->x &&
            int_min(row, ground->grid->height - 2) >> bits == patch->y) {
            return patch;
        }
    }
}

int32_t puppet_page_sample(const Puppet *puppet, int slot, int column, int row) {
    const Patch *patch = puppet_patch_at(puppet, column, row);
    int x = (column >> patch->level) - patch->x * TILE_SIDE;
    int y = (row >> patch->level) - patch->y * TILE_SIDE;
    return puppet->pages[slot][(y + 1) * PAGE_SIDE + x + 1];
}

vec3s puppet_drawn_at(const Puppet *puppet, int column, int row) {
    const Ground *ground = &puppet->output.scene.ground;
    const Grid *grid = ground->grid;
    const Patch *patch = puppet_patch_at(puppet, column, row);
    int span = TILE_SIDE << patch->level;
    double height =
        grid_metres(grid, puppet_page_sample(puppet, patch->pages[LAYER_HEIGHT], column, row));
    vec3s place = patch->corner;
    place = glms_vec3_muladds(ground->east, (column - patch->x * span) * grid->cell_x, place);
    place = glms_vec3_muladds(ground->south, (row - patch->y * span) * grid->cell_y, place);
    return glms_vec3_muladds(ground->up, height - ground->datum, place);
}

int puppet_triangles(const Puppet *puppet) {
    const Ground *ground = &puppet->output.scene.ground;
    int triangles = 0;
    for (int i = 0; i < ground->patch_count; i++) {
        const Patch *patch = &ground->patches[i];
        triangles +=
            2 * TILE_AREA / (patch->stride * patch->stride) * (patch->ghost == NO_PAGE ? 1 : 2);
    }
    return triangles;
}
