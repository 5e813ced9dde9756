#include "server/room/world/changes.h"

void changes_add_entry(Changes *changes, int64_t id) {
    if (changes->many_entries) {
        return;
    }
    for (int i = 0; i < changes->entry_count; i++) {
        if (changes->entries[i] == id) {
            return;
        }
    }
    if (changes->entry_count == MAX_LISTED_ENTRIES) {
        changes->many_entries = true;
    } else {
        changes->entries[changes->entry_count++] = id;
    }
}
