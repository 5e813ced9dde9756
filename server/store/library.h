// The Library of a world file.
#pragma once

#include "common/ops/op.h"
#include "server/store/tiles.h"

typedef struct {
    Library library; // first, so that its functions can find the rest
    BlobSource *blobs;
    const Grid *grid;
} StoredLibrary;

StoredLibrary stored_library(BlobSource *blobs, const Grid *grid);

// Keeps the bytes, unless they are there already, and gives the hash that names them.
// Returns whether they are new.
bool attachments_add(Db *db, const Buffer *bytes, char hash[SECRET_SIZE]);

// Only for one that no step refers to.
void attachments_remove(Db *db, const char *hash);

// The bytes of them all.
int64_t attachments_size(Db *db);
