#include "server/room/world/study_clock.h"

#include "server/store/study.h"

static bool is_running(const Participant *participant) {
    return participant->ticked < participant->deadline;
}

bool study_clock_is_running(World *world) {
    Participant present = participants_present(world->store->db);
    return !world->store->read_only && is_running(&present);
}

void study_clock_resume(World *world) {
    Participant present = participants_present(world->store->db);
    int64_t pause = log_time() - present.ticked;
    present.started += pause;
    present.deadline += pause;
    present.ticked += pause;
    present.paused += pause;
    participants_put(world->store->db, &present);
}

bool study_clock_tick(World *world) {
    Participant present = participants_present(world->store->db);
    if (world->store->read_only || !is_running(&present)) {
        return false;
    }
    present.ticked = log_time();
    participants_put(world->store->db, &present);
    return is_running(&present);
}

int64_t study_clock_now(World *world) {
    Participant present = participants_present(world->store->db);
    return world->store->read_only && is_running(&present) ? present.ticked : log_time();
}
