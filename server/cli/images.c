#include "server/cli/images.h"

#include "common/ops/parts/stamp_image.h"

#include <string.h>

void images_replace_path(json_t *images, json_t *op) {
    const char *path = json_text_at(op, "image");
    if (strcmp(json_text_at(op, "op"), "stamp") != 0 || !path[0] || stamp_is_hash(path)) {
        return;
    }
    if (!json_object_get(images, path)) {
        json_object_set_new(images, path, json_sprintf("%0*d", STAMP_HASH_LENGTH, 0));
    }
    json_object_set(op, "image", json_object_get(images, path));
}

static bool upload(Target *target, const char *path, json_t *hash, Error *error) {
    json_t *query = json_object();
    Call call = {.method = "POST", .path = "/stamps", .query = query};
    call.upload = target_open_upload(target, path, query, error);
    json_t *answer = NULL;
    if (call.upload) {
        answer = target_call_slowly(target, "Uploading", &call, error);
        fclose(call.upload);
        if (!answer) {
            error_prefix(error, "%s: ", path);
        }
    }
    bool is_kept = answer && json_string_set(hash, json_text_at(answer, "image")) == 0;
    json_decref(answer);
    json_decref(query);
    return is_kept;
}

bool images_upload(json_t *images, Target *target, Error *error) {
    const char *path;
    json_t *hash;
    json_object_foreach(images, path, hash) {
        if (!upload(target, path, hash, error)) {
            return false;
        }
    }
    return true;
}
