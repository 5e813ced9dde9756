#include "client-vr/floor/display/display.h"

#include "client-vr/floor/display/aligner.h"
#include "client-vr/floor/display/captions.h"
#include "client-vr/floor/display/monitors.h"
#include "client-vr/floor/display/projection.h"
#include "client-vr/floor/display/simulator.h"
#include "client-vr/world/program.h"
#include "common/base/memory.h"

#define UNALIGNED_SHARE 0.88 // of the picture, that the floor fills until it is aligned
#define EVENT_PATIENCE 0.1   // seconds

// Mesa learns of a window's new size only after it has shown frames at the old one.
enum {
    SETTLING_FRAMES = 3
};

struct Display {
    DisplayUse use;
    const Config *config;
    GLFWwindow *window;
    bool is_awaiting_monitor;
    int width, height;
    double pointer[2]; // in shares of the picture
    Canvas canvas;
    Projection projection;
    Captions captions;
    Simulator simulator;
    bool is_aligned; // whether `alignment` has been saved, or only suits the picture's shape
    Alignment alignment;
    bool is_aligning;
    Aligner aligner;
    Error unsaved;
    bool is_stale;
    int frames_to_settle;
};

static void set_aligning(Display *display, bool is_aligning) {
    display->is_aligning = is_aligning;
    display->aligner = (Aligner){.alignment = display->alignment,
                                 .fresh = display->aligner.fresh,
                                 .width = display->width,
                                 .height = display->height};
    glfwSetInputMode(display->window, GLFW_CURSOR,
                     is_aligning ? GLFW_CURSOR_NORMAL : GLFW_CURSOR_HIDDEN);
}

static void save_alignment(Display *display) {
    const char *path = display->config->projection.alignment;
    config_make_folder_for(path);
    if (!alignment_save(path, &display->aligner.alignment, &display->unsaved)) {
        say("%s", display->unsaved.message);
        display->aligner.trouble = display->unsaved.message;
        return;
    }
    say("the alignment is saved in %s", path);
    display->unsaved.code = ERROR_NONE;
    display->alignment = display->aligner.alignment;
    display->is_aligned = true;
    set_aligning(display, false);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    Display *display = glfwGetWindowUserPointer(window);
    if (action == GLFW_RELEASE || (action == GLFW_REPEAT && key == GLFW_KEY_ESCAPE)) {
        return;
    }
    display->is_stale = true;
    if (display->is_aligning && (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER)) {
        save_alignment(display);
    } else if (display->is_aligning && key == GLFW_KEY_ESCAPE) {
        set_aligning(display, false);
    } else if (display->is_aligning) {
        aligner_key(&display->aligner, key, modifiers);
    } else if (key == GLFW_KEY_A && display->use == DISPLAY_PROJECTOR) {
        set_aligning(display, true);
    } else if (key == GLFW_KEY_Q || key == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(window, true);
    }
}

static void on_pointer(GLFWwindow *window, double x, double y) {
    Display *display = glfwGetWindowUserPointer(window);
    int width, height;
    glfwGetWindowSize(window, &width, &height);
    display->pointer[0] = x / int_max(width, 1);
    display->pointer[1] = y / int_max(height, 1);
    if (display->is_aligning) {
        display->is_stale |= display->aligner.is_dragging;
        aligner_point(&display->aligner, display->pointer, display->aligner.is_dragging);
    } else if (display->use == DISPLAY_SIMULATOR) {
        simulator_point(&display->simulator, &display->alignment, display->pointer);
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    Display *display = glfwGetWindowUserPointer(window);
    if (display->is_aligning) {
        aligner_point(&display->aligner, display->pointer, action == GLFW_PRESS);
        display->is_stale = true;
    } else if (display->use == DISPLAY_SIMULATOR) {
        simulator_press(&display->simulator, button, action, modifiers);
    }
}

static void on_exposed(GLFWwindow *window) {
    ((Display *)glfwGetWindowUserPointer(window))->is_stale = true;
}

// A projector may be switched on after the computer, or off and on again.
static void seek_monitor(Display *display) {
    const char *name = display->config->projection.monitor;
    GLFWmonitor *monitor = glfwGetWindowMonitor(display->window) ? NULL : monitors_find(name);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode) {
        glfwSetWindowAttrib(display->window, GLFW_AUTO_ICONIFY, false);
        glfwSetWindowMonitor(display->window, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    }
    bool is_missing = !glfwGetWindowMonitor(display->window);
    if (is_missing && !display->is_awaiting_monitor) {
        say("there is no monitor '%s' (see `knoll-floor devices`); waiting for it", name);
        glfwHideWindow(display->window);
    }
    display->is_awaiting_monitor = is_missing;
}

// A damaged file must not keep a floor dark.
static void load_alignment(Display *display) {
    Error error;
    display->is_aligned =
        alignment_load(display->config->projection.alignment, &display->alignment, &error);
    if (!display->is_aligned && error.code != ERROR_NOT_FOUND) {
        say("the picture is not aligned: %s", error.message);
    }
}

// Says whether the size has changed.
static bool fit(Display *display) {
    int width, height;
    glfwGetFramebufferSize(display->window, &width, &height);
    if (width <= 0 || height <= 0 || (width == display->width && height == display->height)) {
        return false;
    }
    const Layout *layout = &display->config->sensing.layout;
    display->width = display->aligner.width = width;
    display->height = display->aligner.height = height;
    display->aligner.fresh = alignment_centred((double)layout->columns / (double)layout->rows,
                                               (double)width / height, UNALIGNED_SHARE);
    if (!display->is_aligned) {
        display->alignment = display->aligner.alignment = display->aligner.fresh;
    }
    return true;
}

Display *display_open(DisplayUse use, const Config *config, Error *error) {
    GLFWwindow *window = desktop_open(use == DISPLAY_SIMULATOR ? DESKTOP_MAIN : DESKTOP_HIDDEN,
                                      "Knoll floor", (int[]){0, 0}, error);
    if (!window) {
        return NULL;
    }
    Display *display = memory_new(1, sizeof *display);
    *display = (Display){.use = use,
                         .config = config,
                         .window = window,
                         .canvas.samples = 1,
                         .simulator.layout = &config->sensing.layout};
    if (!projection_init(&display->projection, error) ||
        !captions_init(&display->captions, error)) {
        display_close(display);
        return NULL;
    }
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window, display);
    glfwSetKeyCallback(window, on_key);
    glfwSetCursorPosCallback(window, on_pointer);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetWindowRefreshCallback(window, on_exposed);
    if (use == DISPLAY_PROJECTOR) {
        load_alignment(display);
        seek_monitor(display);
        set_aligning(display, false);
    }
    return display;
}

void display_close(Display *display) {
    if (display) {
        captions_free(&display->captions);
        projection_free(&display->projection);
        canvas_free(&display->canvas);
        desktop_close(display->window);
        free(display);
    }
}

static void draw(Display *display) {
    const Layout *layout = &display->config->sensing.layout;
    PanelBox boxes[ALIGNER_MOST_BOXES];
    int count = 0;
    canvas_begin(&display->canvas, display->width, display->height);
    if (display->is_aligning) {
        projection_draw_pattern(&display->projection, &display->aligner.alignment, layout);
        count = aligner_boxes(&display->aligner, layout, boxes);
    } else {
        projection_draw_ground(&display->projection, &display->alignment,
                               &display->config->projection);
    }
    if (display->use == DISPLAY_SIMULATOR) {
        count = simulator_boxes(&display->simulator, display->width, display->height, boxes);
    }
    if (count > 0) {
        captions_draw(&display->captions, boxes, count, display->width, display->height);
    }
    canvas_end(&display->canvas);
    canvas_copy(&display->canvas, (Rect){0, 0, display->width, display->height}, 0, display->width,
                display->height, false);
    glfwSwapBuffers(display->window);
}

static void refresh(Display *display) {
    if (display->use == DISPLAY_PROJECTOR) {
        seek_monitor(display);
    }
    if (fit(display)) {
        display->frames_to_settle = SETTLING_FRAMES;
    }
    if ((display->is_stale || display->frames_to_settle > 0) && desktop_is_seen(display->window)) {
        display->is_stale = false;
        display->frames_to_settle -= display->frames_to_settle > 0;
        draw(display);
    }
}

bool display_frame(Display *display, Controller *controller) {
    display->simulator.source = controller_source(controller);
    Lay lay = controller_picture(controller);
    display->is_stale |= projection_take(&display->projection, &lay);
    display->is_stale |= display->use == DISPLAY_SIMULATOR &&
                         simulator_follow(&display->simulator, controller_site(controller));
    refresh(display);
    glfwPollEvents();
    return !glfwWindowShouldClose(display->window);
}

bool display_align(const Config *config, Error *error) {
    program_watch_signals();
    Display *display = display_open(DISPLAY_PROJECTOR, config, error);
    if (!display) {
        return false;
    }
    set_aligning(display, true);
    while (display->is_aligning && !program_is_signalled() &&
           !glfwWindowShouldClose(display->window)) {
        refresh(display);
        glfwWaitEventsTimeout(EVENT_PATIENCE);
    }
    *error = display->unsaved;
    display_close(display);
    return !error->code;
}
