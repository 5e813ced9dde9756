// What a transaction has changed beside the terrain, so that those who follow can be told.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Beyond this many entries, followers are told to fetch them afresh.
enum {
    MAX_LISTED_ENTRIES = 200
};

// A zeroed one is empty.
typedef struct {
    bool invites;
    bool marks;
    bool saved_routes;
    bool floors;
    bool markers;
    bool study;        // or the target
    bool many_entries; // more than are listed
    int steps;
    int entry_count;
    int64_t entries[MAX_LISTED_ENTRIES];
} Changes;

void changes_add_entry(Changes *changes, int64_t id);
