#include "client-vr/headset/sculptor/company.h"
#include "client-vr/headset/sculptor/eraser.h"
#include "client-vr/headset/sculptor/gesture.h"
#include "client-vr/headset/sculptor/menu.h"
#include "client-vr/headset/sculptor/pointing.h"
#include "client-vr/headset/sculptor/stroke.h"
#include "client-vr/headset/sculptor/study/proctor.h"
#include "client-vr/world/probe.h"
#include "client-vr/world/routes.h"
#include "common/base/memory.h"

#define FIRST_RADIUS 0.06f   // metres
#define DOUBLING_SECONDS 0.8 // of the sphere, with the thumbstick right forward
#define LONGEST_FRAME 0.25   // seconds; a stall does not count for more

enum {
    BOTH_HANDS = (1 << HAND_COUNT) - 1
};

static const char controllers_hint[] = "Trigger: take hold of the ground and move it\n"
                                       "Thumbstick: sphere size    Grip: move the table\n"
                                       "Thumbstick click or Menu button: tools";

struct Sculptor {
    Studio studio;
    int generation; // of the world that the table was set for; 0 before there is one
    Gesture gesture;
    Stroke stroke;
    Eraser eraser;
    Menu menu;
    Company company;
    Proctor *proctor;
    const Panel *panel; // a guide's
    const char *hint;
    bool needs_no_hint;
};

static Rules free_rules(Scheme scheme) {
    return (Rules){.scheme = scheme, .settles = true, .may_edit = true, .may_undo = true};
}

Sculptor *sculptor_open(const SculptorOptions *options, Error *error) {
    Sculptor *sculptor = memory_new(1, sizeof *sculptor);
    Studio *studio = &sculptor->studio;
    studio->rules = free_rules(options->scheme);
    sculptor->hint = options->hint ? options->hint : controllers_hint;
    studio->radius = FIRST_RADIUS;
    studio->head = (Pose){{{0, 1.6f, 0}}, glms_quat_identity()};
    studio->deeds.button = NO_BUTTON;
    // In this order, so that libwebsockets is not being set up on two threads at once.
    sculptor->proctor = proctor_new(&options->address, error);
    if (!sculptor->proctor || !eraser_open(&sculptor->eraser, &options->address, error) ||
        !live_world_open(&studio->world, &options->address, options->name, error) ||
        !(studio->scenery = live_scenery_new(&studio->world, error))) {
        sculptor_close(sculptor);
        return NULL;
    }
    routes_follow(&studio->world);
    return sculptor;
}

void sculptor_close(Sculptor *sculptor) {
    if (!sculptor) {
        return;
    }
    if (sculptor->stroke.is_under_way) {
        stroke_update(&sculptor->stroke, &sculptor->studio, false);
    }
    live_scenery_free(sculptor->studio.scenery);
    live_world_close(&sculptor->studio.world);
    eraser_close(&sculptor->eraser);
    proctor_free(sculptor->proctor);
    company_free(&sculptor->company);
    free(sculptor);
}

static void take_input(Studio *studio, const SculptorInput *input) {
    studio->time = input->time;
    studio->is_head_tracked = input->head_tracked && pose_is_sound(input->head);
    if (studio->is_head_tracked) {
        studio->head = (Pose){input->head.position, glms_quat_normalize(input->head.orientation)};
    }
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        hand_update(&studio->hands[hand], &input->hands[hand]);
        studio->pulses[hand] = (Pulse){0};
    }
    studio->deeds = (Deeds){.button = NO_BUTTON};
    sketch_begin(&studio->sketch, studio->head.position);
}

// A bit for each hand that is in the middle of an edit.
static unsigned working_hands(const Sculptor *sculptor) {
    if (sculptor->gesture.is_under_way) {
        return sculptor->gesture.is_stretch ? BOTH_HANDS : 1u << sculptor->gesture.hand;
    }
    return sculptor->stroke.is_under_way ? 1u << sculptor->stroke.hand : 0;
}

// Their triggers are for sculpting, whatever button they happen to point at.
static unsigned hands_at_ground(const Sculptor *sculptor) {
    const Studio *studio = &sculptor->studio;
    if (!studio->rules.may_edit || !sculptor_placement(sculptor) || !sculptor->generation) {
        return 0;
    }
    unsigned hands = 0;
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        Point centre = studio_sphere_centre(studio, hand);
        Capsule sphere = capsule_of_sphere(centre, studio_sphere_radius(studio));
        if (studio->hands[hand].tracked && probe_may_touch(studio->world.news.mirror, &sphere)) {
            hands |= 1u << hand;
        }
    }
    return hands;
}

static void obey_buttons(Studio *studio, double seconds, bool is_at_work) {
    for (int i = 0; i < HAND_COUNT; i++) {
        const Hand *hand = &studio->hands[i];
        if (hand->stick.y != 0 && !studio->table.is_life_size) {
            studio_resize_sphere(studio, exp2(hand->stick.y * seconds / DOUBLING_SECONDS));
        }
        if (!is_at_work && (hand->undo.pressed || hand->redo.pressed)) {
            studio_flip(studio, hand->undo.pressed ? "undo" : "redo");
        }
    }
}

static void move_table(Studio *studio, double seconds, bool is_at_work) {
    Table *table = &studio->table;
    vec3s before = placement_to_room(&table->placement, (Point){0});
    table_follow_hands(table, &studio->world, studio->hands, !is_at_work);
    vec3s after = placement_to_room(&table->placement, (Point){0});
    studio->deeds.moved_table = glms_vec3_distance(before, after) > 1e-4f;
    if (table->is_life_size) {
        table_walk(table, &studio->world, studio->hands, studio->head.position, seconds);
    }
}

static void offer_a_step(Studio *studio) {
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        Point spot;
        if (studio_point_at_ground(studio, hand, &spot) && studio->hands[hand].trigger.pressed) {
            spot.z = fmax(spot.z, live_world_water(&studio->world));
            table_step_to(&studio->table, spot, studio->head.position);
            studio->tool = studio->tool == TOOL_STEP_IN ? TOOL_GESTURE : studio->tool;
            return;
        }
    }
}

static void use_tool(Sculptor *sculptor) {
    Studio *studio = &sculptor->studio;
    bool may_edit = studio_may_edit(studio) && !studio->table.is_life_size;
    gesture_update(&sculptor->gesture, studio, may_edit && studio->tool == TOOL_GESTURE);
    stroke_update(&sculptor->stroke, studio, may_edit && tool_is_brush(studio->tool));
    if (may_edit && studio->tool == TOOL_UNDO_EDIT) {
        eraser_update(&sculptor->eraser, studio);
    } else if (studio->table.is_life_size || studio->tool == TOOL_STEP_IN) {
        offer_a_step(studio);
    }
}

static Tint sphere_tint(const Studio *studio) {
    static const Tint sand = {255, 214, 130, 255};
    static const Tint mesh = {130, 205, 255, 255};
    static const Tint brush = {240, 240, 240, 255};
    if (studio->tool != TOOL_GESTURE) {
        return brush;
    }
    return studio->rules.scheme == SCHEME_SAND ? sand : mesh;
}

static void draw_hands(Sculptor *sculptor) {
    static const Tint hand_tint = {214, 220, 230, 255};
    Studio *studio = &sculptor->studio;
    bool has_reach = sculptor_placement(sculptor) && studio_may_edit(studio) &&
                     !studio->table.is_life_size && studio->tool <= TOOL_PAINT;
    for (int i = 0; i < HAND_COUNT; i++) {
        const Hand *hand = &studio->hands[i];
        bool is_at_work = working_hands(sculptor) >> i & 1;
        bool wears_menu = sculptor->menu.is_open && sculptor->menu.wrist == i;
        if (hand->tracked) {
            sketch_part(&studio->sketch, (BodyPart){BODY_HAND, hand->grip, 1, hand_tint});
        }
        if (hand->tracked && has_reach && (is_at_work || !(hand->is_at_panel || wears_menu))) {
            Tint tint = tint_faded(sphere_tint(studio), is_at_work ? 110 : 70);
            sketch_sphere(&studio->sketch, (Sphere){hand->grip.position, studio->radius, tint});
        }
    }
}

// It stands behind the table until the user has got going.
static void draw_hint(Sculptor *sculptor) {
    Studio *studio = &sculptor->studio;
    sculptor->needs_no_hint |= studio->is_ruled || sculptor->panel || sculptor->menu.is_open ||
                               studio->deeds.gesture || studio->deeds.moved_table;
    if (!sculptor->needs_no_hint) {
        Panel hint = {.pose = pose_facing((vec3s){{0, 1.3f, -1.4f}}, (vec3s){{0, 1.6f, 0}})};
        panel_begin(&hint, 0.9f, 0.036f);
        panel_add_text(&hint, sculptor->hint, 3);
        panel_draw(&hint, NO_BUTTON, &studio->sketch);
    }
}

// What was begun in a world that has been replaced means nothing in the new one.
static void set_table(Sculptor *sculptor) {
    sculptor->generation = sculptor->studio.world.news.generation;
    sculptor->gesture.is_under_way = false;
    stroke_free(&sculptor->stroke);
    eraser_forget(&sculptor->eraser);
    table_reset(&sculptor->studio.table, &sculptor->studio.world);
}

static void work(Sculptor *sculptor, double seconds) {
    Studio *studio = &sculptor->studio;
    if (sculptor->generation != studio->world.news.generation) {
        set_table(sculptor);
    }
    unsigned working = working_hands(sculptor);
    menu_update(&sculptor->menu, studio, ~working);
    obey_buttons(studio, seconds, working != 0);
    move_table(studio, seconds, working != 0);
    use_tool(sculptor);
    draw_hint(sculptor);
    routes_draw(&studio->world, &studio->table.placement, &studio->sketch);
    company_update(&sculptor->company, studio, working_hands(sculptor));
}

// It would hide the ghost that a study's participant works toward.
static SceneScenery draw_scenery(Studio *studio, const Ground *ground) {
    if (ground->patch_count == 0 ||
        (studio->is_ruled ? ground->patches[0].ghost != NO_PAGE : studio->hides_scenery)) {
        return (SceneScenery){0};
    }
    if (live_scenery_meets_unknown(studio->scenery)) {
        notice_post(&studio->notice,
                    "Some scenery is left out, since this knoll-vr does not know its models. "
                    "Update knoll-vr to see it.",
                    studio->time);
    }
    Point eye = placement_to_world(&studio->table.placement, studio->head.position);
    return live_scenery_draw(studio->scenery, &studio->world, eye);
}

bool sculptor_frame(Sculptor *sculptor, const SculptorInput *input, SculptorOutput *output,
                    Error *error) {
    Studio *studio = &sculptor->studio;
    double seconds = clamp(input->time - studio->time, 0, LONGEST_FRAME);
    proctor_update(sculptor->proctor, sculptor, input->time);
    take_input(studio, input);
    if (!live_world_update(&studio->world, studio->time, error)) {
        return false;
    }
    notice_update(&studio->notice, &studio->world, studio->head,
                  menu_in_view(&sculptor->menu, studio->head), studio->time, &studio->sketch);
    if (sculptor->panel) {
        Pointing pointing = {.hands = ~(working_hands(sculptor) | hands_at_ground(sculptor))};
        studio->deeds.button = point_at_panel(studio, sculptor->panel, pointing);
    }
    if (input->gives_up) {
        gesture_update(&sculptor->gesture, studio, false);
    }
    if (live_world_grid(&studio->world)) {
        work(sculptor, seconds);
    }
    draw_hands(sculptor);
    *output = (SculptorOutput){.scene = studio->sketch.scene,
                               .pulses = {studio->pulses[HAND_LEFT], studio->pulses[HAND_RIGHT]}};
    output->scene.life_size = studio->table.is_life_size;
    output->scene.ground =
        live_world_draw(&studio->world, &studio->table.placement, studio->head.position);
    output->scene.scenery = draw_scenery(studio, &output->scene.ground);
    return true;
}

bool sculptor_pick(const Sculptor *sculptor, Pose ray, float *distance) {
    const Placement *placement = sculptor_placement(sculptor);
    return placement && probe_ray(sculptor->studio.world.news.mirror, placement, ray, distance);
}

void sculptor_impose(Sculptor *sculptor, const Rules *rules) {
    Studio *studio = &sculptor->studio;
    studio->is_ruled = rules != NULL;
    studio->rules = rules ? *rules : free_rules(studio->rules.scheme);
    if (rules) {
        gesture_update(&sculptor->gesture, studio, false);
        sculptor->menu.is_open = false;
        studio->tool = TOOL_GESTURE;
        table_step_back(&studio->table);
    }
}

void sculptor_reset_table(Sculptor *sculptor) {
    set_table(sculptor);
    sculptor->studio.radius = FIRST_RADIUS;
}

Deeds sculptor_deeds(const Sculptor *sculptor) {
    return sculptor->studio.deeds;
}

void sculptor_show_panel(Sculptor *sculptor, const Panel *panel) {
    sculptor->panel = panel;
}

LiveWorld *sculptor_world(Sculptor *sculptor) {
    return &sculptor->studio.world;
}

const Placement *sculptor_placement(const Sculptor *sculptor) {
    return live_world_grid(&sculptor->studio.world) ? &sculptor->studio.table.placement : NULL;
}
