// The worlds of one process, by name. Each opens when it is first asked for. On the loop's thread.
#pragma once

#include "server/room/room.h"
#include "server/store/file/world_file.h"

typedef struct Hub Hub;
typedef struct OpenWorld OpenWorld;

// Keeps a world open, and with it every snapshot taken from it.
typedef struct Hold Hold;
struct Hold {
    // Called once, perhaps before hub_hold() returns. After a failure nothing is held.
    void (*ready)(Hold *hold, const Error *failure_or_null);
    // If set: the world is to close, so finish and let go soon. It may let go at once.
    void (*evict)(Hold *hold);
    void *context;
    // If set, it must be that of an invite. Otherwise the hold fails as unauthorized, and has
    // neither opened the world nor kept it open.
    const Digest *token;
    // A world that only brief holds have asked for closes as soon as nothing holds it.
    bool is_brief;

    Room *room; // set while it is held
    OpenWorld *world;
    bool evicted;
    bool may_be_retired; // during `evict`: see hub_await_fate()
    struct Holds *list;  // that it is in
    TAILQ_ENTRY(Hold) link;
};

// Serves FOLDER/NAME.knoll.
Hub *hub_for_folder(uv_loop_t *loop, const char *folder);

// Serves one file, under any name.
Hub *hub_for_file(uv_loop_t *loop, const char *path, bool read_only);

// From now on, a world that nothing has held for this long is closed; with 0, none is. Call it
// once.
void hub_close_when_idle(Hub *hub, double seconds);

const char *hub_folder(const Hub *hub);

// If not, the folder is someone else's, and has no trash.
bool hub_serves_folder(const Hub *hub);

// A new string.
char *hub_path(const Hub *hub, const char *name);

void hub_hold(Hub *hub, const char *name, Hold *hold);

// A second hold on the same world, ready at once and with no call to `ready`.
void hub_hold_again(const Hold *held, Hold *hold);

// Takes a hold that is still waiting, or that holds nothing, too.
void hub_release(Hold *hold);

// Closes a world if it is open, evicting its holders, and then calls `closed`, perhaps at once.
// Those who ask for it meanwhile are served after that call.
void hub_vacate(Hub *hub, const char *name, void (*closed)(void *context), void *context);

// Takes a closed world's file from under its name. If that succeeds, it returns true and says what
// those who were in the world are to be told.
typedef bool Retirement(void *context, Error *farewell);

// As hub_vacate().
void hub_retire(Hub *hub, const char *name, Retirement *retire, void *context);

// For one being evicted from a world that may be retired, before it lets go. The other hold keeps
// nothing open. Its `ready` is called once the world has closed: with the farewell, or with NULL if
// the world is still there.
void hub_await_fate(const Hold *evicted, Hold *hold);

// Evicts everyone and closes every world; the loop must run on until it has nothing left to do.
void hub_stop(Hub *hub);
bool hub_is_empty(const Hub *hub);
void hub_free(Hub *hub);
