#include "server/net/feed/refiller.h"

#include "common/base/text.h"
#include "server/room/world/floors.h"

static json_t *run(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)error;
    return json_boolean(world_refill_floor(world, ((Refiller *)task)->floor, progress));
}

// A turn that was refused, as when the world is busy, is not made up for.
static void done(RoomTask *task) {
    json_decref(task->answer);
    ((Refiller *)task)->is_waiting = false;
}

void refiller_tend(Refiller *refiller, Room *room, uint64_t now) {
    if (refiller->is_waiting) {
        return;
    }
    const Grid *grid = terrain_grid(room_snapshot(room)->terrain);
    json_t *last_turns = json_object();
    for (size_t i = 0; i < json_array_size(room_floors(room)); i++) {
        const json_t *json = json_array_get(room_floors(room), i);
        const char *id = json_text_at(json, "id");
        Floor floor = floor_from_json(json, grid);
        if (floor.refill == 0) {
            continue;
        }
        const json_t *known = json_object_get(refiller->last_turns, id);
        uint64_t last = known ? (uint64_t)json_integer_value(known) : now;
        if (!refiller->is_waiting && (double)(now - last) >= 1000 * floor_refill_period(&floor)) {
            last = now;
            refiller->task = (RoomTask){.run = run, .done = done, .writes = true};
            refiller->is_waiting = true;
            text_copy(refiller->floor, sizeof refiller->floor, id);
            room_submit(room, &refiller->task);
        }
        json_object_set_new(last_turns, id, json_integer((json_int_t)last));
    }
    json_decref(refiller->last_turns);
    refiller->last_turns = last_turns;
}

void refiller_free(Refiller *refiller) {
    json_decref(refiller->last_turns);
}
