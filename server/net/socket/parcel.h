// Bytes that are encoded once and sent to many. A message waits in a socket's queue as a list of
// parcels, so a crowd costs pointers and not copies.
#pragma once

#include "common/base/buffer.h"

// Any thread may make one. After that it belongs to the loop's.
typedef struct {
    Buffer contents; // never changed
    int references;
    int queue_count; // how many of those are sockets'
} Parcel;

// Takes over the bytes, and leaves the buffer empty.
Parcel *parcel_of(Buffer *contents);

Parcel *parcel_retain(Parcel *parcel);

// Clears the pointer, which may be NULL already.
void parcel_release(Parcel **parcel);

// The parcels of a message that is being put together; it only borrows them. A zeroed one is empty.
typedef struct {
    Parcel **parcels;
    int count, capacity;
    size_t size; // of their contents
} Bundle;

// An empty parcel, or NULL, adds nothing.
void bundle_add(Bundle *bundle, Parcel *parcel);

void bundle_clear(Bundle *bundle);
void bundle_free(Bundle *bundle);
