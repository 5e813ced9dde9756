#include "server/room/world/selection.h"

#include "common/base/memory.h"
#include "server/store/entries.h"
#include "server/store/marks.h"

#include <inttypes.h>

Selection selection_of_one(int64_t id) {
    return (Selection){.ids = memory_copy(&id, sizeof id), .count = id != 0, .is_single = true};
}

static bool read_ids(const json_t *list, Selection *selection, Error *error) {
    size_t count = json_array_size(list);
    bool is_sound = count >= 1 && count <= MAX_SELECTION;
    for (size_t i = 0; is_sound && i < count; i++) {
        is_sound = json_integer_value(json_array_get(list, i)) > 0;
    }
    if (!is_sound) {
        return fail(error, ERROR_INVALID, "'ids' must be a list of 1 to %d entries' ids",
                    MAX_SELECTION);
    }
    int64_t *ids = memory_new(count, sizeof *ids);
    for (size_t i = 0; i < count; i++) {
        ids[i] = json_integer_value(json_array_get(list, i));
    }
    qsort(ids, count, sizeof *ids, compare_ids);
    selection->ids = ids;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || ids[i] != ids[selection->count - 1]) {
            ids[selection->count++] = ids[i];
        }
    }
    return true;
}

bool selection_from_json(const json_t *object, Selection *selection, Error *error) {
    *selection = (Selection){.group = json_integer_at(object, "group")};
    if (!json_object_get(object, "group")) {
        return read_ids(json_object_get(object, "ids"), selection, error);
    }
    return (selection->group > 0 && !json_object_get(object, "ids")) ||
           fail(error, ERROR_INVALID, "give either 'ids', or a group's id in 'group'");
}

bool selection_resolve(Selection *selection, World *world, Error *error) {
    Db *db = world->store->db;
    if (selection->group) {
        free(selection->ids);
        selection->ids = groups_entries(db, selection->group, &selection->count);
        return selection->count > 0 ||
               fail(error, ERROR_NOT_FOUND, "the history has no group %" PRId64, selection->group);
    }
    for (int i = 0; i < selection->count; i++) {
        if (!entries_state(db, selection->ids[i], &(EntryState){0})) {
            return fail(error, ERROR_NOT_FOUND, "the history has no entry %" PRId64,
                        selection->ids[i]);
        }
    }
    return true;
}

json_t *selection_answer(const Selection *selection, const World *world, json_t *changed,
                         json_t *locked, json_t *skipped) {
    json_int_t revision = world->now.revision;
    if (!selection->is_single) {
        return json_pack("{s:I, s:o, s:o, s:o}", "revision", revision, "changed", changed, "locked",
                         locked, "skipped", skipped);
    }
    json_decref(changed);
    json_decref(locked);
    return json_pack("{s:I, s:I, s:o}", "id", (json_int_t)selection->ids[0], "revision", revision,
                     "skipped", skipped);
}

json_t *selection_lock(Selection *selection, World *world, bool locked, Error *error) {
    if (!selection_resolve(selection, world, error)) {
        return NULL;
    }
    json_t *changed = json_array();
    for (int i = 0; i < selection->count; i++) {
        int64_t id = selection->ids[i];
        EntryState state;
        if (entries_state(world->store->db, id, &state) && state.locked != locked) {
            log_set_locked(world->store->db, id, locked);
            changes_add_entry(&world->changes, id);
            json_array_append_new(changed, json_integer(id));
        }
    }
    return selection_answer(selection, world, changed, json_array(), json_array());
}
