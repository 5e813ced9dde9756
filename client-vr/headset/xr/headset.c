#include "client-vr/headset/xr/headset.h"

#include "client-vr/headset/app.h"
#include "client-vr/headset/xr/frame.h"

// Seconds.
#define RETRY_PERIOD 2.0
#define IDLE_PERIOD 0.05
#define MIRROR_PERIOD (1.0 / 40)
#define LONGEST_FAREWELL 2.0

typedef struct {
    App app;
    Session session;
    bool is_waiting; // for a headset, and has said so
    double retry_at, mirror_at, leave_at;
} Headset;

// Gives up the session. Fails unless there is hope of another.
static bool lose_session(Headset *headset, const Error *why) {
    session_close(&headset->session);
    headset->retry_at = glfwGetTime() + RETRY_PERIOD;
    if (why->code == ERROR_UNAVAILABLE && !headset->is_waiting) {
        say("%s. Waiting for the headset; Ctrl+C stops.", why->message);
        headset->is_waiting = true;
    }
    return why->code == ERROR_UNAVAILABLE;
}

static bool keep_session(Headset *headset, Error *error) {
    Session *session = &headset->session;
    if (!session->handle && glfwGetTime() < headset->retry_at) {
        return true;
    }
    if (!session->handle && !session_open(session, headset->app.window, error)) {
        return false;
    }
    bool was_running = session->is_running;
    if (!session_poll(session, error)) {
        return false;
    }
    if (session->is_running && !was_running) {
        say("the headset is ready");
        headset->is_waiting = false;
    }
    return true;
}

// The mirror comes after the frame has gone, so that the headset never waits for it.
static bool draw_frame(Headset *headset, const Frame *frame, Error *error) {
    App *app = &headset->app;
    const Canvas *canvas = NULL;
    View view;
    for (int eye = 0; eye < EYE_COUNT && frame->is_wanted; eye++) {
        view = frame_view(&headset->session, frame, eye);
        canvas = renderer_draw(app->renderer, &app->output.scene, &view);
        if (!swapchain_present(&headset->session.swapchains[eye], canvas, error)) {
            return false;
        }
    }
    if (!frame_end(&headset->session, frame, error)) {
        return false;
    }
    if (canvas && glfwGetTime() >= headset->mirror_at) {
        headset->mirror_at = glfwGetTime() + MIRROR_PERIOD;
        if (desktop_is_seen(app->window)) {
            desktop_show(app->window, canvas, &view);
        }
    }
    return true;
}

static bool run_frame(Headset *headset, Error *error) {
    Frame frame;
    SculptorInput input;
    if (!frame_begin(&headset->session, &frame, &input, error)) {
        return lose_session(headset, error);
    }
    if (!app_step(&headset->app, &input, error)) {
        return false;
    }
    controllers_pulse(&headset->session.controllers, headset->app.output.pulses);
    glfwPollEvents();
    return draw_frame(headset, &frame, error) || lose_session(headset, error);
}

static bool idle(Headset *headset, Error *error) {
    glfwWaitEventsTimeout(IDLE_PERIOD);
    return app_step(&headset->app, &(SculptorInput){0}, error);
}

// A running session is asked to end, and is given a moment to do so.
static bool is_over(Headset *headset) {
    Session *session = &headset->session;
    if (app_should_stop(&headset->app) && headset->leave_at == 0) {
        bool will_end = session->is_running && xrRequestExitSession(session->handle) == XR_SUCCESS;
        headset->leave_at = glfwGetTime() + (will_end ? LONGEST_FAREWELL : 0);
    }
    return session->state == XR_SESSION_STATE_EXITING ||
           (headset->leave_at > 0 && glfwGetTime() >= headset->leave_at);
}

bool headset_run(const Options *options, Error *error) {
    Headset headset = {0};
    DesktopUse use = options->has_mirror ? DESKTOP_MIRROR : DESKTOP_HIDDEN;
    bool is_well = runtime_open(&headset.session.instance, error) &&
                   app_open(&headset.app, options, use, error);
    while (is_well && !is_over(&headset)) {
        is_well = (keep_session(&headset, error) || lose_session(&headset, error)) &&
                  (headset.session.is_running ? run_frame : idle)(&headset, error);
    }
    session_close(&headset.session);
    app_close(&headset.app);
    return is_well;
}
