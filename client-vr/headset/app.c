#include "client-vr/headset/app.h"

#include "common/base/text.h"

#include <stdlib.h>

bool app_open(App *app, const Options *options, DesktopUse use, Error *error) {
    *app = (App){0};
    program_watch_signals();
    char *title = text_format("%s - Knoll", options->sculptor.address.world);
    app->window = desktop_open(use, title, options->size, error);
    free(title);
    return app->window && (app->sculptor = sculptor_open(&options->sculptor, error)) &&
           (app->renderer = renderer_new(options->samples, error));
}

void app_close(App *app) {
    sculptor_close(app->sculptor);
    renderer_free(app->renderer);
    desktop_close(app->window);
}

bool app_step(App *app, SculptorInput *input, Error *error) {
    input->time = glfwGetTime();
    if (!sculptor_frame(app->sculptor, input, &app->output, error)) {
        return false;
    }
    renderer_take(app->renderer, &app->output.scene, input->head.position);
    return true;
}

bool app_should_stop(const App *app) {
    return program_is_signalled() || glfwWindowShouldClose(app->window);
}
