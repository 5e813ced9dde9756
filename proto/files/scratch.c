#include "proto/files/scratch.h"

#include "common/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int open_in(const char *folder) {
    char *name = text_format("%s/.knoll-scratch-XXXXXX", folder);
    int file = mkostemp(name, O_CLOEXEC);
    if (file >= 0) {
        unlink(name);
    }
    free(name);
    return file;
}

static const char *system_folder(void) {
    const char *temporary = getenv("TMPDIR");
    return temporary ? temporary : "/tmp";
}

const char *scratch_folder(const char *folder) {
    return access(folder, W_OK) == 0 ? folder : system_folder();
}

int scratch_open(const char *folder, Error *error) {
    int file = open_in(folder);
    if (file < 0) {
        file = open_in(system_folder());
    }
    if (file < 0) {
        error_set(error, ERROR_STORAGE, "no temporary file can be made: %s", strerror(errno));
    }
    return file;
}
