// Terrain that is not the world's own: a preview of an op or a checkpoint, as a frame of tiles, or
// a thumbnail.
#include "server/api/endpoints.h"

#include "common/base/memory.h"
#include "proto/op_json.h"
#include "proto/terrain_json.h"
#include "proto/tile_slots.h"
#include "server/formats/export/overview.h"
#include "server/formats/export/thumbnail.h"
#include "server/store/checkpoints.h"

#include <string.h>

enum {
    PREVIEW_SIDE = 513,
    MAX_CHECKPOINT_TILES = 256,
    // A larger world is drawn without loading its heights.
    MAX_THUMBNAIL_SAMPLES = 1 << 25,
};

typedef struct {
    LaneWork work;
    Request *request;
    Snapshot *snapshot;
    TileSlots slots;
    Bitset wanted;    // the tiles to send
    Terrain *terrain; // to take them from,
    int level;        // which is this level of the world's grid
    Op op;            // of a preview
    Buffer answer;
    const char *media_type;
    Error error; // ERROR_NONE unless it has failed
} View;

static void view_free(View *view) {
    snapshot_release(view->snapshot);
    bitset_free(&view->wanted);
    terrain_free(view->terrain);
    op_free(&view->op);
    free(view);
}

static void on_view_made(LaneWork *work) {
    View *view = (View *)work;
    if (view->error.code == ERROR_NONE) {
        request_answer_bytes(view->request, view->answer, view->media_type);
    } else {
        buffer_free(&view->answer);
        request_refuse(view->request, &view->error);
    }
    view_free(view);
}

static View *view_new(Request *request, void (*make)(LaneWork *work)) {
    View *view = memory_new(1, sizeof *view);
    view->work = (LaneWork){.run = make, .done = on_view_made};
    view->request = request;
    view->media_type = "application/octet-stream";
    view->snapshot = snapshot_retain(room_snapshot(request->hold.room));
    tile_slots_init(&view->slots, terrain_grid(view->snapshot->terrain));
    view->wanted = bitset_make(view->slots.slot_count);
    return view;
}

static void encode_view(LaneWork *work) {
    View *view = (View *)work;
    FrameHeader header = {.complete = true,
                          .revision = view->snapshot->revision,
                          .hash = terrain_hash(view->terrain)};
    frame_write_header(buffer_reserve(&view->answer, FRAME_HEADER_SIZE), header);
    view->answer.size = FRAME_HEADER_SIZE;
    json_t *state = json_state_of(view->terrain);
    frame_put_message(&view->answer, state);
    json_decref(state);
    BITSET_EACH(slot, &view->wanted) {
        if (!progress_check(&view->request->progress, &view->error) ||
            !frame_put_tile_of(&view->answer, view->terrain, view->level,
                               slot_address(&view->slots, slot), &view->error)) {
            return;
        }
    }
}

static bool take_coarse_copy(View *view) {
    if (progress_check(&view->request->progress, &view->error)) {
        view->terrain = overview_at_level(view->snapshot->terrain, view->level, &view->error);
    }
    return view->terrain != NULL;
}

static void make_preview(LaneWork *work) {
    View *view = (View *)work;
    Progress *progress = &view->request->progress;
    if (take_coarse_copy(view) && op_apply(&view->op, &view->terrain, progress, &view->error)) {
        encode_view(work);
    }
}

// The finest that is small enough; but an op needs two samples a side, however narrow the world.
static int preview_level(const TileSlots *slots) {
    int level = 0;
    for (; level + 1 < slots->level_count; level++) {
        const Grid *grid = &slots->levels[level].grid;
        const Grid *next = &slots->levels[level + 1].grid;
        if (int_max(grid->width, grid->height) <= PREVIEW_SIDE ||
            int_min(next->width, next->height) < GRID_MIN_SIDE) {
            break;
        }
    }
    return level;
}

bool handle_preview(Request *request, Error *error) {
    View *view = view_new(request, make_preview);
    view->level = preview_level(&view->slots);
    const Grid *grid = &view->slots.levels[view->level].grid;
    bool is_valid = op_from_json(request->input, OP_NEWEST, grid, &view->op, error);
    if (is_valid && view->op.type->fetch) {
        is_valid = fail(error, ERROR_INVALID, "'%s' cannot be previewed", view->op.type->name);
    }
    if (!is_valid) {
        view_free(view);
        return false;
    }
    // A preview is for drawing, which does not need what feet have moved.
    unsigned layers = op_footprint(&view->op, grid).writes.layers & ~(1u << LAYER_TRODDEN);
    for (int slot = 0; slot < view->slots.slot_count; slot++) {
        TileAddress tile = slot_address(&view->slots, slot);
        if (tile.level >= view->level && layers >> tile.layer & 1) {
            bitset_add(&view->wanted, slot);
        }
    }
    request_add_to_lane(request, &request->api->views, &view->work);
    return true;
}

static void make_thumbnail(LaneWork *work) {
    View *view = (View *)work;
    const Terrain *terrain = view->snapshot->terrain;
    if (rect_area(grid_area(terrain_grid(terrain))) > MAX_THUMBNAIL_SAMPLES) {
        view->terrain = overview_of_tiles(terrain, &view->error);
    } else {
        take_coarse_copy(view);
    }
    if (view->terrain) {
        thumbnail_draw(view->terrain, &view->answer, &view->request->progress, &view->error);
    }
}

static bool asks_for_present_version(const Request *request) {
    const Room *room = request->hold.room;
    json_t *hash = json_from_hash(terrain_hash(room_snapshot(room)->terrain));
    bool is_present = json_equal(hash, json_object_get(request->query, "hash")) &&
                      strcmp(json_text_at(request->query, "uid"), room_uid(room)) == 0;
    json_decref(hash);
    return is_present;
}

bool handle_thumbnail(Request *request, Error *error) {
    (void)error;
    View *view = view_new(request, make_thumbnail);
    view->level = preview_level(&view->slots);
    view->media_type = "image/png";
    request->is_lasting = asks_for_present_version(request);
    request_add_to_lane(request, &request->api->views, &view->work);
    return true;
}

typedef struct {
    RoomTask task;
    View *view;
} Fetching;

// Where the checkpoint equals the world it shares the world's tiles, which may be in memory
// already.
static json_t *fetch_checkpoint(RoomTask *task, World *world, Progress *progress, Error *error) {
    (void)progress;
    View *view = ((Fetching *)task)->view;
    Store *store = world->store;
    Terrain *saved = checkpoint_load(store->db, world->grid, &store->shared_blobs.source,
                                     view->request->id, error);
    if (!saved) {
        return NULL;
    }
    view->terrain = terrain_copy(world->now.terrain);
    for (Key key = 0; key < key_limit(world->grid); key = key_next(key)) {
        terrain_set(view->terrain, key, tile_retain(terrain_get(saved, key)));
    }
    terrain_free(saved);
    return json_null();
}

static void on_checkpoint_fetched(RoomTask *task) {
    View *view = ((Fetching *)task)->view;
    if (task->answer) {
        request_add_to_lane(view->request, &view->request->api->views, &view->work);
    } else {
        view->error = task->error;
        on_view_made(&view->work);
    }
    free(task);
}

bool handle_checkpoint_tiles(Request *request, Error *error) {
    View *view = view_new(request, encode_view);
    bool is_valid = tile_slots_read(&view->slots, request->input, &view->wanted, error);
    int count = 0;
    BITSET_EACH(slot, &view->wanted) {
        count++;
    }
    if (is_valid && count > MAX_CHECKPOINT_TILES) {
        is_valid = fail(error, ERROR_INVALID, "'tiles' may name at most %d tiles at a time",
                        MAX_CHECKPOINT_TILES);
    }
    if (!is_valid) {
        view_free(view);
        return false;
    }
    Fetching fetching = {.task = {.run = fetch_checkpoint,
                                  .done = on_checkpoint_fetched,
                                  .author = request_author(request)},
                         .view = view};
    room_submit(request->hold.room, memory_copy(&fetching, sizeof fetching));
    return true;
}
