#include "server/net/socket/parcel.h"

#include "common/base/memory.h"

Parcel *parcel_of(Buffer *contents) {
    Parcel parcel = {.contents = *contents, .references = 1};
    *contents = (Buffer){0};
    // It may wait long in a queue, where room to grow is of no use.
    if (parcel.contents.size > 0) {
        parcel.contents.bytes = memory_resize(parcel.contents.bytes, parcel.contents.size, 1);
        parcel.contents.capacity = parcel.contents.size;
    }
    return memory_copy(&parcel, sizeof parcel);
}

Parcel *parcel_retain(Parcel *parcel) {
    parcel->references++;
    return parcel;
}

void parcel_release(Parcel **parcel) {
    if (*parcel && --(*parcel)->references == 0) {
        buffer_free(&(*parcel)->contents);
        free(*parcel);
    }
    *parcel = NULL;
}

void bundle_add(Bundle *bundle, Parcel *parcel) {
    if (!parcel || parcel->contents.size == 0) {
        return;
    }
    if (bundle->count == bundle->capacity) {
        bundle->capacity = 2 * bundle->capacity + 1;
        bundle->parcels = memory_resize(bundle->parcels, bundle->capacity, sizeof(Parcel *));
    }
    bundle->parcels[bundle->count++] = parcel;
    bundle->size += parcel->contents.size;
}

void bundle_clear(Bundle *bundle) {
    bundle->count = 0;
    bundle->size = 0;
}

void bundle_free(Bundle *bundle) {
    free(bundle->parcels);
    *bundle = (Bundle){0};
}
