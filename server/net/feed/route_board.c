#include "server/net/feed/route_board.h"

#include "common/base/memory.h"
#include "proto/frame.h"
#include "server/jobs/routes/plan.h"

#include <string.h>

enum {
    // Once the terrain has been still for this long, the routes are planned one after another.
    QUIET_MS = 100,
    // Until then, planning rests between routes: this long, or this many times what the last took.
    LEAST_REST_MS = 250,
    REST_FACTOR = 4,
    PATH_POINTS = 2048,
    // A frame that has grown to this takes no further route.
    FULL_FRAME_BYTES = 128 << 10,
};

typedef struct {
    Parcel *section;
    int64_t version;
} Notice;

typedef struct {
    json_t *saved;
    bool is_planned;
    uint64_t hash; // of the terrain that it was planned on
    Notice notice;
} Posting;

typedef struct {
    LaneWork work;
    RouteBoard *board;
    json_t *saved;
    Snapshot *snapshot;
    uint64_t started; // on uv_now()
    Progress progress;
    Buffer section; // empty if it was cancelled
} Planning;

struct RouteBoard {
    Room *room;
    const Viewers *viewers;
    Lane *lane;

    json_t *saved; // the room's list, as last seen
    Posting *postings;
    int count;
    Notice ids;
    int64_t version;

    uint64_t hash;
    uint64_t changed_at, rested_at; // on uv_now()
    int turn;                       // the posting to look at first
    Planning *planning;             // or NULL
    bool last_was_cancelled;
};

RouteBoard *route_board_new(Room *room, const Viewers *viewers, Lane *lane) {
    RouteBoard board = {.room = room, .viewers = viewers, .lane = lane};
    return memory_copy(&board, sizeof board);
}

static void free_postings(RouteBoard *board) {
    for (int i = 0; i < board->count; i++) {
        json_decref(board->postings[i].saved);
        parcel_release(&board->postings[i].notice.section);
    }
    free(board->postings);
    json_decref(board->saved);
}

void route_board_free(RouteBoard *board) {
    free_postings(board);
    parcel_release(&board->ids.section);
    free(board);
}

bool route_board_is_planning(const RouteBoard *board) {
    return board->planning;
}

// Takes over the fields.
static Buffer encode(const char *type, json_t *fields) {
    json_t *message = json_pack("{s:s}", "type", type);
    json_object_update_new(message, fields);
    Buffer section = {0};
    frame_put_message(&section, message);
    json_decref(message);
    return section;
}

// Takes over the section. One that says nothing new is not sent.
static void post(RouteBoard *board, Notice *notice, Buffer section) {
    const Buffer *old = notice->section ? &notice->section->contents : NULL;
    if (!old || old->size != section.size || memcmp(old->bytes, section.bytes, section.size) != 0) {
        notice->version = ++board->version;
    }
    parcel_release(&notice->section);
    notice->section = parcel_of(&section);
}

static Posting *find_posting(const RouteBoard *board, const json_t *saved) {
    for (int i = 0; i < board->count; i++) {
        const json_t *posted = board->postings[i].saved;
        if (posted == saved || json_equal(posted, saved)) {
            return &board->postings[i];
        }
    }
    return NULL;
}

// Moves the old posting, if the route is as it was.
static Posting posting_for(RouteBoard *board, json_t *saved) {
    Posting *old = find_posting(board, saved);
    if (old) {
        Posting kept = *old;
        *old = (Posting){0};
        return kept;
    }
    Posting fresh = {.saved = json_incref(saved)};
    json_t *fields = json_copy(saved);
    json_object_update_new(fields, json_pack("{s:n, s:n}", "plan", "error"));
    post(board, &fresh.notice, encode("route", fields));
    return fresh;
}

static void take_list(RouteBoard *board, json_t *saved) {
    int count = (int)json_array_size(saved);
    Posting *postings = memory_new(count + 1, sizeof *postings);
    json_t *ids = json_array();
    for (int i = 0; i < count; i++) {
        postings[i] = posting_for(board, json_array_get(saved, i));
        json_array_append(ids, json_object_get(postings[i].saved, "id"));
    }
    post(board, &board->ids, encode("routes", json_pack("{s:o}", "ids", ids)));
    free_postings(board);
    board->saved = json_incref(saved);
    board->postings = postings;
    board->count = count;
}

static void plan(LaneWork *work) {
    Planning *planning = (Planning *)work;
    progress_limit(&planning->progress, MAX_PLANNING_SECONDS);
    json_t *fields = plan_saved_route(planning->saved, planning->snapshot->terrain, PATH_POINTS,
                                      &planning->progress, &(Error){0});
    if (fields) {
        planning->section = encode("route", fields);
    }
}

static void on_planned(LaneWork *work) {
    Planning *planning = (Planning *)work;
    RouteBoard *board = planning->board;
    Posting *posting = find_posting(board, planning->saved);
    board->last_was_cancelled = planning->section.size == 0;
    if (posting && !board->last_was_cancelled) {
        posting->is_planned = true;
        posting->hash = terrain_hash(planning->snapshot->terrain);
        post(board, &posting->notice, planning->section);
    } else {
        buffer_free(&planning->section);
    }
    uint64_t now = uv_now(board->lane->loop);
    uint64_t rest = REST_FACTOR * (now - planning->started);
    board->rested_at = now + (rest > LEAST_REST_MS ? rest : LEAST_REST_MS);
    board->planning = NULL;
    snapshot_release(planning->snapshot);
    json_decref(planning->saved);
    free(planning);
    route_board_tend(board);
}

// They take turns, so that none starves while the terrain keeps changing.
static void plan_next(RouteBoard *board, uint64_t now) {
    for (int i = 0; i < board->count; i++) {
        int index = (board->turn + i) % board->count;
        const Posting *posting = &board->postings[index];
        if (!posting->is_planned || posting->hash != board->hash) {
            board->turn = index + 1;
            board->planning = memory_new(1, sizeof(Planning));
            *board->planning = (Planning){
                .work = {.run = plan, .done = on_planned},
                .board = board,
                .saved = json_incref(posting->saved),
                .snapshot = snapshot_retain(room_snapshot(board->room)),
                .started = now,
            };
            lane_add(board->lane, &board->planning->work);
            return;
        }
    }
}

// Newer ground cancels a plan, but never two in a row: a slow route under steady edits would never
// be shown.
static bool is_outdated(const RouteBoard *board, bool is_quiet) {
    const Planning *planning = board->planning;
    bool has_moved = terrain_hash(planning->snapshot->terrain) != board->hash;
    return !find_posting(board, planning->saved) ||
           (has_moved && is_quiet && !board->last_was_cancelled);
}

static bool is_followed(const RouteBoard *board) {
    const Viewer *viewer;
    TAILQ_FOREACH(viewer, board->viewers, link) {
        if (viewer->follows_routes) {
            return true;
        }
    }
    return false;
}

void route_board_tend(RouteBoard *board) {
    if (!is_followed(board)) {
        if (board->planning) {
            progress_cancel(&board->planning->progress);
        }
        return;
    }
    if (board->saved != room_saved_routes(board->room)) {
        take_list(board, room_saved_routes(board->room));
    }
    uint64_t now = uv_now(board->lane->loop);
    uint64_t hash = terrain_hash(room_snapshot(board->room)->terrain);
    if (hash != board->hash) {
        board->hash = hash;
        board->changed_at = now;
    }
    bool is_quiet = now - board->changed_at >= QUIET_MS;
    if (!board->planning && (is_quiet || now >= board->rested_at)) {
        plan_next(board, now);
    } else if (board->planning && is_outdated(board, is_quiet)) {
        progress_cancel(&board->planning->progress);
    }
}

// The oldest that is newer than `version`; or NULL.
static const Notice *notice_after(const RouteBoard *board, int64_t version) {
    const Notice *oldest = board->ids.version > version ? &board->ids : NULL;
    for (int i = 0; i < board->count; i++) {
        const Notice *notice = &board->postings[i].notice;
        if (notice->version > version && (!oldest || notice->version < oldest->version)) {
            oldest = notice;
        }
    }
    return oldest;
}

void route_board_serve(const RouteBoard *board, Viewer *viewer, Bundle *frame) {
    // What was posted while nobody followed may be of routes that have gone since.
    bool is_current = board->saved == room_saved_routes(board->room);
    while (viewer->follows_routes && is_current && frame->size < FULL_FRAME_BYTES) {
        const Notice *notice = notice_after(board, viewer->routes_version);
        if (!notice) {
            return;
        }
        bundle_add(frame, notice->section);
        viewer->routes_version = notice->version;
    }
}
