#include "server/cli/target.h"

#include "common/base/memory.h"
#include "common/base/param.h"
#include "common/base/text.h"
#include "proto/client/http.h"
#include "proto/files/path.h"
#include "server/api/local.h"
#include "server/cli/work.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct Target {
    char *name;
    LocalApi *local; // one of these two
    HttpClient *remote;
};

static bool check_folder(const char *path, Error *error) {
    char *folder = path_folder(path);
    bool is_there = access(folder, F_OK) == 0 || errno != ENOENT ||
                    fail(error, ERROR_NOT_FOUND, "%s: there is no such folder as %s", path, folder);
    free(folder);
    return is_there;
}

Target *target_open(const char *world, bool read_only, Error *error) {
    Target target = {0};
    Address address;
    if (!address_is_meant(world)) {
        target.local = check_folder(world, error) ? local_open(world, read_only, error) : NULL;
    } else if (address_parse(world, getenv("KNOLL_TOKEN"), &address, error)) {
        target.remote = http_client_open(&address, error);
    }
    if (target.local) {
        target.name = text_format("%s", world);
    } else if (target.remote) {
        target.name = text_format("http%s://%s/w/%s", address.secure ? "s" : "", address.authority,
                                  address.world);
    }
    return target.name ? memory_copy(&target, sizeof target) : NULL;
}

void target_close(Target *target) {
    if (target->local) {
        local_close(target->local);
    } else {
        http_client_close(target->remote);
    }
    free(target->name);
    free(target);
}

const char *target_name(const Target *target) {
    return target->name;
}

bool target_is_served(const Target *target) {
    return target->remote;
}

bool target_is_file(const Target *target, const char *path) {
    return target->local && path_is_same_file(target->name, path);
}

bool target_exists(Target *target) {
    if (target->local) {
        return access(target->name, F_OK) == 0;
    }
    json_t *world = target_describe(target, &(Error){0});
    bool exists = world;
    json_decref(world);
    return exists;
}

FILE *target_open_upload(const Target *target, const char *path, json_t *query, Error *error) {
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode)) {
        error_set(error, ERROR_INVALID, "%s is not an ordinary file", path);
        return NULL;
    }
    if (target_is_file(target, path)) {
        error_set(error, ERROR_INVALID, "%s cannot be both the file to read and the world", path);
        return NULL;
    }
    FILE *file = fopen(path, "rbe");
    if (!file) {
        error_set(error, ERROR_STORAGE, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    char filename[PARAM_TEXT_SIZE];
    text_copy(filename, sizeof filename, basename(path));
    json_object_set_new(query, "filename", json_string(filename));
    return file;
}

json_t *target_call(Target *target, const Call *call, Error *error) {
    if (target->remote) {
        return http_client_call(target->remote, call, work_progress(), error);
    }
    json_t *answer = local_call(target->local, call, error);
    // The API knows a world by its name, but what is wrong is usually the path.
    if (!answer && access(target->name, F_OK) != 0) {
        if (error->code == ERROR_NOT_FOUND) {
            error_set(error, ERROR_NOT_FOUND, "%s: no such world file", target->name);
        } else if (error->code == ERROR_STORAGE) {
            error_prefix(error, "%s: ", target->name);
        }
    }
    return answer;
}

json_t *target_call_slowly(Target *target, const char *label, const Call *call, Error *error) {
    work_begin(label);
    json_t *answer = target_call(target, call, error);
    work_end();
    return answer;
}

json_t *target_describe(Target *target, Error *error) {
    return target_call(target, &(Call){.method = "GET", .path = ""}, error);
}
