// The list of worlds. It reads their files on a thread, and opens none of them.
#include "server/api/worlds/listing.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/terrain_json.h"
#include "server/api/endpoints.h"
#include "server/store/file/release.h"
#include "server/store/file/trash.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

json_t *list_world_names(const char *folder) {
    json_t *names = json_array();
    struct dirent **items;
    int count = scandir(folder, &items, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        char *name = items[i]->d_name;
        if (text_ends_with(name, WORLD_EXTENSION)) {
            name[strlen(name) - strlen(WORLD_EXTENSION)] = '\0';
            text_make_printable(name);
            if (name[0] && name[0] != '.') {
                json_array_append_new(names, json_string(name));
            }
        }
        free(items[i]);
    }
    if (count >= 0) {
        free(items);
    }
    return names;
}

// The size and the time take in the write-ahead log, where the newest edits are.
static void put_file_facts(json_t *about, const char *path) {
    struct stat file = {0};
    struct stat log = {0};
    char *log_path = text_format("%s-wal", path);
    stat(path, &file);
    stat(log_path, &log);
    free(log_path);
    time_t modified =
        log.st_size > 0 && log.st_mtime > file.st_mtime ? log.st_mtime : file.st_mtime;
    json_object_set_new(about, "bytes", json_integer(file.st_size + log.st_size));
    json_object_set_new(about, "modified", json_from_time((int64_t)modified * 1000));
}

static bool peek(const char *name, const char *path, StoreHeader *header, Invites *invites,
                 Error *error) {
    if (!world_name_is_valid(name)) {
        return fail(error, ERROR_INVALID,
                    "to serve this file, rename it with only letters, digits, '-', '_' and '.'");
    }
    return store_peek(path, header, invites, error);
}

typedef struct {
    LaneWork work;
    Request *request;
    json_t *worlds, *trash;
    Error refusal; // should the token open nothing
} Listing;

// NULL if the caller may not see it.
static json_t *describe_file(Listing *listing, const char *name, const char *path) {
    Caller caller = listing->request->caller;
    StoreHeader header;
    Invites invites = {0};
    Error error;
    json_t *about = NULL;
    if (!peek(name, path, &header, &invites, &error)) {
        if (caller.is_server) {
            about = json_pack("{s:s, s:o}", "name", name, "error", json_from_error(&error));
        }
    } else if (caller_admit(&caller, &invites, &error)) {
        about = json_pack("{s:s, s:s, s:s, s:I, s:o}", "name", name, "uid", header.uid, "role",
                          role_names[caller.role], "revision", (json_int_t)header.revision, "hash",
                          json_from_hash(header.hash));
        json_put_grid(about, &header.grid);
        put_file_facts(about, path);
    } else if (invites_find(&invites, &caller.token)) {
        listing->refusal = error;
    }
    free(invites.items);
    return about;
}

static void gather_worlds(Listing *listing, const Hub *hub) {
    json_t *names = list_world_names(hub_folder(hub));
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        char *path = hub_path(hub, name);
        json_t *about = describe_file(listing, name, path);
        if (about) {
            json_array_append_new(listing->worlds, about);
        }
        free(path);
    }
    json_decref(names);
}

// Left out, their tokens would pass for bad ones while they move.
static void gather_released(Listing *listing, const Hub *hub) {
    char *folder = text_format("%s/" RELEASED_FOLDER, hub_folder(hub));
    json_t *names = list_world_names(folder);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        char *home = hub_path(hub, name);
        char *path = text_format("%s/%s" WORLD_EXTENSION, folder, name);
        Error moving;
        json_t *about =
            check_not_released(home, &moving) ? NULL : describe_file(listing, name, path);
        if (about) {
            json_array_append_new(listing->worlds, json_pack("{s:s, s:o}", "name", name, "error",
                                                             json_from_error(&moving)));
        }
        json_decref(about);
        free(path);
        free(home);
    }
    json_decref(names);
    free(folder);
}

static void gather_trash(Listing *listing, const char *folder) {
    int count;
    Trashed *worlds = trash_list(folder, &count);
    for (int i = 0; i < count; i++) {
        char *path = trash_path(folder, &worlds[i]);
        json_t *about = describe_file(listing, worlds[i].name, path);
        if (about) {
            json_array_append_new(
                listing->trash, json_pack("{s:I, s:o, s:o}", "id", (json_int_t)worlds[i].id,
                                          "deleted", json_from_time(worlds[i].id), "world", about));
        }
        free(path);
    }
    free(worlds);
}

static bool has_found_any(const Listing *listing) {
    return json_array_size(listing->worlds) + json_array_size(listing->trash) > 0;
}

// A world that moves meanwhile can slip past both lists, and its token would then pass for a bad
// one.
static void gather(LaneWork *work) {
    Listing *listing = (Listing *)work;
    const Hub *hub = listing->request->api->hub;
    if (!progress_check(&listing->request->progress, &listing->refusal)) {
        return;
    }
    unsigned moves;
    do {
        moves = world_file_move_count();
        json_array_clear(listing->worlds);
        json_array_clear(listing->trash);
        gather_worlds(listing, hub);
        gather_released(listing, hub);
        gather_trash(listing, hub_folder(hub));
    } while (moves != world_file_move_count());
}

static void on_gathered(LaneWork *work) {
    Listing *listing = (Listing *)work;
    Request *request = listing->request;
    bool is_server = request->caller.is_server;
    if (is_server || has_found_any(listing)) {
        request_answer(request, 200,
                       json_pack("{s:O, s:O, s:b}", "worlds", listing->worlds, "trash",
                                 listing->trash, "can_create", is_server));
    } else {
        request_refuse(request, &listing->refusal);
    }
    json_decref(listing->worlds);
    json_decref(listing->trash);
    free(listing);
}

bool handle_list_worlds(Request *request, Error *error) {
    (void)error;
    Listing *listing = memory_new(1, sizeof *listing);
    *listing = (Listing){.work = {.run = gather, .done = on_gathered},
                         .request = request,
                         .worlds = json_array(),
                         .trash = json_array()};
    refuse_token(&listing->refusal);
    request_add_to_lane(request, &request->api->listings, &listing->work);
    return true;
}
