#include "client-vr/floor/display/monitors.h"

#include "common/base/text.h"

#include <strings.h>

void monitors_print(FILE *out) {
    if (!desktop_start(&(Error){0})) {
        fputs("No monitors: there is no X11 or XWayland display.\n", out);
        return;
    }
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    fputs("Monitors:\n", out);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        fprintf(out, "  %d  %-20s %dx%d\n", i + 1, glfwGetMonitorName(monitors[i]),
                mode ? mode->width : 0, mode ? mode->height : 0);
    }
    glfwTerminate();
}

GLFWmonitor *monitors_find(const char *name) {
    int64_t number = *name ? 0 : 1;
    text_to_count(name, &number);
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        if (number == i + 1 || strcasecmp(glfwGetMonitorName(monitors[i]), name) == 0) {
            return monitors[i];
        }
    }
    return NULL;
}
