// An open world file: its lock and its connections. The tables are read and written through
// the other headers of this folder.
#pragma once

#include "server/store/invites.h"
#include "server/store/tiles.h"

// What the `world` and `head` tables say.
typedef struct {
    char uid[SECRET_SIZE];
    Grid grid;
    int64_t revision;
    uint64_t hash;
} StoreHeader;

typedef struct {
    char *path;
    bool read_only;
    StoreHeader header; // as it was on opening
    // For the thread that owns the store. Commits and checkpoints both happen on this connection.
    Db *db;
    BlobSource own_blobs; // sees what the open transaction has written
    // For any thread, and never behind a write. The blobs that were there on opening stay loadable
    // through it until the store is closed.
    BlobSource shared_blobs;
    int64_t newest_blob_at_open;
    int lock;
    DbMode mode;        // a writer's is frozen while the disk has no room for side files
    Error hindrance;    // why it still is
    bool is_taken_over; // what a writer does first has been done
} Store;

// A writer brings an older format up to date. Otherwise nothing is written before the first
// transaction, which closes the strokes left open; so a world opens on a full disk.
Store *store_open(const char *path, bool read_only, Error *error);
void store_close(Store *store);

// Closes one that has turned out damaged, and leaves its file and its log as they are.
void store_abandon(Store *store);

void store_begin(Store *store);
void store_set_head(Store *store, int64_t revision, uint64_t hash);

// When it returns true, the transaction is on disk. Otherwise none of it is.
bool store_commit(Store *store, Error *error);

// From any thread: the answer that was committed under a resend key, or NULL.
json_t *store_find_receipt(Store *store, const Digest *key);

// Writes a world with this base and no history to a new file, and syncs it. Removing the file after
// a failure is left to the caller.
bool store_create(const char *path, const Terrain *base, Progress *progress, Error *error);

// Reads a world's header and invites without owning it. The caller frees the invites' items.
bool store_peek(const char *path, StoreHeader *header, Invites *invites, Error *error);
