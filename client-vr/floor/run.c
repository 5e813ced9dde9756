#include "client-vr/floor/run.h"

#include "client-vr/world/program.h"
#include "client-vr/world/vigil.h"
#include "common/base/clock.h"

#include <inttypes.h>

// Seconds.
#define FRAME (1.0 / 120)
#define UNSEEN_FRAME (1.0 / 30) // with no picture, only the world waits on it
#define POLL 0.002
#define REPLAY_PATIENCE 60.0 // with no answer
#define PARTING_PATIENCE 3.0

typedef bool Condition(const Site *site);

static int unanswered(const Site *site) {
    return outbox_unanswered(&site_liaison(site)->outbox);
}

static bool has_room(const Site *site) {
    return unanswered(site) < OUTBOX_MOST_FOOTFALLS / 8;
}

static bool is_all_answered(const Site *site) {
    return unanswered(site) == 0;
}

static bool has_no_more_to_hear(const Site *site) {
    return is_all_answered(site) || !site_liaison(site)->is_ready;
}

// Its patience starts anew with each answer. A signal cuts a long patience short.
static bool wait_until(Controller *controller, Condition *condition, double patience,
                       Error *error) {
    const Site *site = controller_site(controller);
    Vigil silence = {.last = steady_seconds()};
    for (int waiting = unanswered(site); controller_update(controller, error);) {
        if (condition(site)) {
            return true;
        }
        silence.seconds = unanswered(site) < waiting ? 0 : silence.seconds;
        waiting = unanswered(site);
        double limit = program_is_signalled() ? PARTING_PATIENCE : patience;
        if (vigil_keep(&silence, steady_seconds()) > limit) {
            return fail(error, ERROR_UNAVAILABLE, "the server has not answered for %.0f s", limit);
        }
        pause_seconds(POLL);
    }
    return false;
}

static bool rush(Controller *controller, Error *error) {
    while (!program_is_signalled() && controller_read_on(controller)) {
        if (!wait_until(controller, has_room, REPLAY_PATIENCE, error)) {
            return false;
        }
    }
    return true;
}

static bool keep_pace(Controller *controller, Viewer viewer, Error *error) {
    if (!controller_start(controller, error)) {
        return false;
    }
    while (!program_is_signalled() && !controller_has_ended(controller)) {
        double began = steady_seconds();
        if (!controller_update(controller, error)) {
            return false;
        }
        if (viewer.frame && !viewer.frame(viewer.context, controller)) {
            break;
        }
        pause_seconds(began + (viewer.frame ? FRAME : UNSEEN_FRAME) - steady_seconds());
    }
    return true;
}

static bool replay(Controller *controller, bool is_live, Viewer viewer, Error *error) {
    if (!wait_until(controller, site_is_current, REPLAY_PATIENCE, error) ||
        !(is_live ? keep_pace(controller, viewer, error) : rush(controller, error))) {
        return false;
    }
    controller_stop(controller);
    if (!wait_until(controller, is_all_answered, REPLAY_PATIENCE, error)) {
        return false;
    }
    const Liaison *liaison = site_liaison(controller_site(controller));
    if (!liaison->may_edit) {
        return fail(error, ERROR_FORBIDDEN, "no footfall was saved: that takes an editor's link");
    }
    return liaison->outbox.refused + liaison->outbox.lost == 0 ||
           fail(error, ERROR_INVALID, "not every footfall was saved");
}

// What cannot be sent at the end is counted in the last line, and is no failure.
static bool perform(Controller *controller, Viewer viewer, Error *error) {
    if (!keep_pace(controller, viewer, error)) {
        return false;
    }
    controller_stop(controller);
    Error unused;
    wait_until(controller, has_no_more_to_hear, PARTING_PATIENCE, &unused);
    return true;
}

static void sum_up(const Liaison *liaison) {
    const Outbox *outbox = &liaison->outbox;
    int waiting = outbox_unanswered_footfalls(outbox);
    int64_t unsent = outbox->lost + waiting;
    if (waiting > 0) {
        say("footfalls lost, as they were still waiting for the server: %d", waiting);
    }
    if (liaison->connection > 0 || unsent > 0) {
        say("stopped. Footfalls: %" PRId64 " saved, %" PRId64 " refused, %" PRId64 " not sent",
            outbox->saved, outbox->refused, unsent);
    }
}

bool floor_run(const Options *options, const Config *config, Viewer viewer, Error *error) {
    program_watch_signals();
    Controller *controller = controller_open(options, config, error);
    if (!controller) {
        return false;
    }
    bool has_run = options->replay ? replay(controller, options->is_live, viewer, error)
                                   : perform(controller, viewer, error);
    sum_up(site_liaison(controller_site(controller)));
    Error closing;
    bool is_written = controller_close(controller, &closing);
    if (has_run && !is_written) {
        *error = closing;
    }
    return has_run && is_written;
}
