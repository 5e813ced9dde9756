#include "server/room/news.h"

#include "common/base/memory.h"
#include "server/store/entries.h"
#include "server/store/floors.h"
#include "server/store/markers.h"
#include "server/store/marks.h"
#include "server/store/saved_routes.h"

#include <inttypes.h>
#include <stdio.h>

void history_news_merge(HistoryNews *news, HistoryNews *newer) {
    if (!news->entries) {
        news->entries = newer->entries;
    } else if (newer->entries) {
        json_object_update_new(news->entries, newer->entries);
    }
    news->has_marks |= newer->has_marks;
    news->is_reset |= newer->is_reset || json_object_size(news->entries) > MAX_LISTED_ENTRIES;
    if (news->is_reset) {
        json_decref(news->entries);
        news->entries = NULL;
    }
    *newer = (HistoryNews){0};
}

void news_init(News *news) {
    *news = (News){0};
    STAILQ_INIT(&news->finished);
}

static json_t *describe_changed_entries(World *world) {
    json_t *entries = json_object();
    for (int i = 0; i < world->changes.entry_count; i++) {
        int64_t id = world->changes.entries[i];
        char key[24];
        snprintf(key, sizeof key, "%" PRId64, id);
        json_object_set_new(entries, key, entries_describe(world->store->db, world->grid, id));
    }
    return entries;
}

void news_gather(News *news, World *world) {
    const Changes *changes = &world->changes;
    if (changes->invites) {
        Invites invites = invites_load(world->store->db);
        news->invites = memory_copy(&invites, sizeof invites);
    }
    if (changes->marks) {
        news->marks = marks_load(world->store->db, world->grid);
    }
    if (changes->saved_routes) {
        news->saved_routes = saved_routes_load(world->store->db);
    }
    if (changes->floors) {
        news->floors = floors_load(world->store->db, world->grid);
    }
    if (changes->markers) {
        news->markers = markers_load(world->store->db);
    }
    if (changes->study ||
        (world->now.revision != world->committed.revision && target_load(world->store->db))) {
        news->standing = standing_load(world);
    }
    news->history = (HistoryNews){.is_reset = changes->many_entries, .has_marks = changes->marks};
    if (changes->entry_count > 0 && !changes->many_entries) {
        news->history.entries = describe_changed_entries(world);
    }
}

static void free_invites(Invites *invites) {
    if (invites) {
        free(invites->items);
        free(invites);
    }
}

static void take_newer(json_t **list, json_t *newer) {
    if (newer) {
        json_decref(*list);
        *list = newer;
    }
}

void news_merge(News *news, News *newer) {
    news->opened |= newer->opened;
    news->closed |= newer->closed;
    if (newer->snapshot) {
        snapshot_release(news->snapshot);
        news->snapshot = newer->snapshot;
    }
    if (newer->invites) {
        free_invites(news->invites);
        news->invites = newer->invites;
    }
    take_newer(&news->marks, newer->marks);
    take_newer(&news->saved_routes, newer->saved_routes);
    take_newer(&news->floors, newer->floors);
    take_newer(&news->markers, newer->markers);
    if (newer->standing) {
        standing_free(news->standing);
        news->standing = newer->standing;
    }
    history_news_merge(&news->history, &newer->history);
    STAILQ_CONCAT(&news->finished, &newer->finished);
    news_init(newer);
}

void news_discard(News *news) {
    snapshot_release(news->snapshot);
    free_invites(news->invites);
    json_decref(news->marks);
    json_decref(news->saved_routes);
    json_decref(news->floors);
    json_decref(news->markers);
    standing_free(news->standing);
    json_decref(news->history.entries);
    news->standing = NULL;
    news->snapshot = NULL;
    news->invites = NULL;
    news->marks = NULL;
    news->saved_routes = NULL;
    news->floors = NULL;
    news->markers = NULL;
    news->history = (HistoryNews){0};
}
