#include "client-vr/headset/app.h"
#include "client-vr/headset/window/window.h"
#include "client-vr/headset/xr/headset.h"
#include "common/base/version.h"

#include <stdio.h>

int main(int argc, char **argv) {
    Options options;
    Error error;
    if (!options_parse(argc, argv, &options, &error)) {
        return program_refuse_options(&error);
    }
    if (options.wants_help) {
        printf("%s\n%s", options_help, window_help);
    } else if (options.wants_version) {
        puts("knoll-vr " KNOLL_VERSION);
    } else if (!(options.in_window ? window_run : headset_run)(&options, &error)) {
        say("%s", error.message);
        return EXIT_FAILED;
    }
    return EXIT_DONE;
}
