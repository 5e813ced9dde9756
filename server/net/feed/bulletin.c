#include "server/net/feed/bulletin.h"

#include "proto/terrain_json.h"

// Everyone hears of each change of presence, so the cost grows with the square of a crowd. This
// bounds the onlookers told of in a tick, times those who are told.
enum {
    ONLOOKER_NEWS_PER_TICK = 16384
};

Bulletin bulletin_make(Room *room, Viewers *viewers) {
    return (Bulletin){
        .room = room,
        .viewers = viewers,
        .state = json_state_of(room_snapshot(room)->terrain),
        .study = standing_to_json(room_standing(room), log_time()),
        .floors = json_incref(room_floors(room)),
        .markers = json_incref(room_markers(room)),
        .left = json_array(),
    };
}

static void clear_sections(Bulletin *bulletin) {
    parcel_release(&bulletin->changes);
    parcel_release(&bulletin->fresh);
    parcel_release(&bulletin->history_changes);
    parcel_release(&bulletin->history_fresh);
}

void bulletin_free(Bulletin *bulletin) {
    clear_sections(bulletin);
    json_decref(bulletin->state);
    json_decref(bulletin->study);
    json_decref(bulletin->floors);
    json_decref(bulletin->markers);
    json_decref(bulletin->left);
    json_decref(bulletin->history.entries);
}

// Takes over the message.
static void put(Buffer *sections, json_t *message) {
    frame_put_message(sections, message);
    json_decref(message);
}

static void put_state(Bulletin *bulletin, const Snapshot *snapshot, Buffer *changes) {
    json_t *state = snapshot ? json_state_of(snapshot->terrain) : json_copy(bulletin->state);
    for (WorkKind kind = 0; kind < WORK_KIND_COUNT; kind++) {
        json_object_set_new(state, work_kind_names[kind], room_describe_work(bulletin->room, kind));
    }
    json_t *trouble = room_describe_trouble(bulletin->room);
    json_object_del(state, "trouble");
    if (trouble) {
        json_object_set_new(state, "trouble", trouble);
    }
    if (!json_equal(state, bulletin->state)) {
        frame_put_message(changes, state);
    }
    json_decref(bulletin->state);
    bulletin->state = state;
}

static void put_study(Bulletin *bulletin, Buffer *changes) {
    json_t *study = standing_to_json(room_standing(bulletin->room), log_time());
    if (!json_equal(study, bulletin->study)) {
        frame_put_message(changes, study);
    }
    json_decref(bulletin->study);
    bulletin->study = study;
}

// With the time, by which a controller tells how long ago a wipe was, whatever its own clock says.
static json_t *floors_message(const Bulletin *bulletin) {
    return json_pack("{s:s, s:I, s:O}", "type", "floors", "now", (json_int_t)log_time(), "floors",
                     bulletin->floors);
}

static void put_floors(Bulletin *bulletin, Buffer *changes) {
    json_t *floors = room_floors(bulletin->room);
    if (!json_equal(floors, bulletin->floors)) {
        json_decref(bulletin->floors);
        bulletin->floors = json_incref(floors);
        put(changes, floors_message(bulletin));
    }
}

static json_t *markers_message(const Bulletin *bulletin) {
    return json_pack("{s:s, s:O}", "type", "markers", "markers", bulletin->markers);
}

// The room's list is replaced at each change, and never changed.
static void put_markers(Bulletin *bulletin, Buffer *changes) {
    json_t *markers = room_markers(bulletin->room);
    if (markers != bulletin->markers) {
        json_decref(bulletin->markers);
        bulletin->markers = json_incref(markers);
        put(changes, markers_message(bulletin));
    }
}

// Takes over both lists.
static json_t *people_message(bool is_reset, json_t *left, json_t *changed) {
    return json_pack("{s:s, s:b, s:o, s:o}", "type", "people", "reset", is_reset, "left", left,
                     "changed", changed);
}

static int count_viewers(const Viewers *viewers) {
    int count = 0;
    const Viewer *viewer;
    TAILQ_FOREACH(viewer, viewers, link) {
        count++;
    }
    return count;
}

// Onlookers take turns, if there are too many for one tick.
static json_t *take_changed_people(Bulletin *bulletin) {
    json_t *changed = json_array();
    int ration = int_max(ONLOOKER_NEWS_PER_TICK / int_max(count_viewers(bulletin->viewers), 1), 1);
    int first = bulletin->turn;
    int place = 0;
    bulletin->turn = 0;
    Viewer *viewer;
    TAILQ_FOREACH(viewer, bulletin->viewers, link) {
        bool is_its_turn = !viewer->is_onlooker || (place >= first && ration > 0);
        place++;
        if (viewer->presence_changed && is_its_turn) {
            json_array_append(changed, viewer->presence);
            viewer->presence_changed = false;
            if (viewer->is_onlooker && --ration == 0) {
                bulletin->turn = place;
            }
        }
    }
    return changed;
}

static void put_changed_people(Bulletin *bulletin, Buffer *changes) {
    json_t *changed = take_changed_people(bulletin);
    if (json_array_size(changed) + json_array_size(bulletin->left) == 0) {
        json_decref(changed);
        return;
    }
    put(changes, people_message(false, bulletin->left, changed));
    bulletin->left = json_array();
}

static Parcel *encode_fresh(const Bulletin *bulletin) {
    Buffer fresh = {0};
    json_t *everyone = json_array();
    Viewer *viewer;
    TAILQ_FOREACH(viewer, bulletin->viewers, link) {
        json_array_append(everyone, viewer->presence);
    }
    frame_put_message(&fresh, bulletin->state);
    frame_put_message(&fresh, bulletin->study);
    put(&fresh, floors_message(bulletin));
    put(&fresh, markers_message(bulletin));
    put(&fresh, people_message(true, json_array(), everyone));
    return parcel_of(&fresh);
}

static Parcel *encode_history(const Bulletin *bulletin, const HistoryNews *news) {
    json_t *changed = json_array();
    const char *id;
    json_t *entry;
    json_object_foreach(news->entries, id, entry) {
        json_array_append(changed, entry);
    }
    Buffer section = {0};
    put(&section,
        json_pack("{s:s, s:b, s:o, s:O?}", "type", "history", "reset", news->is_reset, "changed",
                  changed, "marks", news->has_marks ? room_marks(bulletin->room) : NULL));
    return parcel_of(&section);
}

void bulletin_take_history(Bulletin *bulletin) {
    HistoryNews news = room_take_history(bulletin->room);
    history_news_merge(&bulletin->history, &news);
}

void bulletin_compose(Bulletin *bulletin, const Snapshot *snapshot) {
    clear_sections(bulletin);
    Buffer changes = {0};
    put_state(bulletin, snapshot, &changes);
    put_study(bulletin, &changes);
    put_floors(bulletin, &changes);
    put_markers(bulletin, &changes);
    put_changed_people(bulletin, &changes);
    bulletin->changes = parcel_of(&changes);

    HistoryNews *news = &bulletin->history;
    if (news->entries || news->is_reset || news->has_marks) {
        bulletin->history_changes = encode_history(bulletin, news);
    }
    json_decref(news->entries);
    *news = (HistoryNews){0};
}

void bulletin_serve(Bulletin *bulletin, Viewer *viewer, Bundle *frame) {
    if (viewer->needs_refresh && !bulletin->fresh) {
        bulletin->fresh = encode_fresh(bulletin);
    }
    bundle_add(frame, viewer->needs_refresh ? bulletin->fresh : bulletin->changes);
    viewer->needs_refresh = false;

    if (viewer->needs_history_reset && !bulletin->history_fresh) {
        bulletin->history_fresh =
            encode_history(bulletin, &(HistoryNews){.is_reset = true, .has_marks = true});
    }
    if (viewer->follows_history) {
        bundle_add(frame, viewer->needs_history_reset ? bulletin->history_fresh
                                                      : bulletin->history_changes);
    }
    viewer->needs_history_reset = false;
}

void bulletin_skip(const Bulletin *bulletin, Viewer *viewer) {
    viewer->needs_refresh |= bulletin->changes->contents.size > 0;
    viewer->needs_history_reset |= viewer->follows_history && bulletin->history_changes;
}
