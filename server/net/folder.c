#include "server/net/folder.h"

#include "common/base/text.h"
#include "proto/files/draft.h"
#include "server/api/local.h"
#include "server/api/worlds/listing.h"
#include "server/store/file/world_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Takes over the body.
static bool call(LocalApi *api, const char *method, const char *path, json_t *body, Error *error) {
    json_t *answer = local_call(api, &(Call){.method = method, .path = path, .body = body}, error);
    bool is_done = answer != NULL;
    json_decref(answer);
    json_decref(body);
    return is_done;
}

// Its scenery is an entry like any other, so one undo leaves the bare island.
static bool make_demo(const char *folder, Error *error) {
    char *path = text_format("%s/demo" WORLD_EXTENSION, folder);
    LocalApi *api = local_open(path, false, error);
    free(path);
    if (!api) {
        return false;
    }
    bool is_made = call(api, "PUT", "",
                        json_pack("{s:[i, i], s:i, s:s, s:i}", "size", 1025, 1025, "cell", 4,
                                  "preset", "island", "seed", 1),
                        error) &&
                   call(api, "POST", "/layouts",
                        json_pack("{s:s, s:f}", "model", "landscape", "woodland", 0.55), error);
    local_close(api);
    return is_made;
}

static bool cannot_make(const char *folder, Error *error) {
    return fail(error, ERROR_STORAGE, "the folder %s cannot be made: %s", folder, strerror(errno));
}

static bool make_folder(const char *folder, Error *error) {
    struct stat about;
    if (mkdir(folder, 0777) == 0) {
        char *sibling = text_format("%s/../", folder);
        draft_sync_folder_of(sibling);
        free(sibling);
    } else if (errno != EEXIST) {
        return cannot_make(folder, error);
    }
    if (stat(folder, &about) != 0) {
        return cannot_make(folder, error);
    }
    return S_ISDIR(about.st_mode) ||
           fail(error, ERROR_INVALID, "%s is a file; give the folder that holds the worlds",
                folder);
}

json_t *folder_prepare(const char *folder, bool wants_demo, Error *error) {
    if (!make_folder(folder, error)) {
        return NULL;
    }
    world_file_sweep_drafts(folder);
    json_t *names = list_world_names(folder);
    if (json_array_size(names) > 0 || !wants_demo) {
        return names;
    }
    json_decref(names);
    return make_demo(folder, error) ? list_world_names(folder) : NULL;
}
