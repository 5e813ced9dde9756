#include "client-vr/world/pages.h"

#include "client-vr/world/detail.h"
#include "common/base/memory.h"
#include "common/terrain/samples.h"

#include <string.h>

enum {
    GHOST = DRAWN_LAYERS // counts as one more layer
};

_Static_assert(MOST_PATCHES *(DRAWN_LAYERS + 1) < PAGE_SLOTS, "a free slot is always to be had");

typedef struct {
    int key;        // what it holds, if it has samples
    uint64_t stamp; // of its sources when it was last filled
    int64_t used_in;
    int32_t *samples;
} Page;

struct Pages {
    Page slots[PAGE_SLOTS];
    int16_t *slot_by_key; // where to look; that page may have been given to another key
    int next_to_reuse;
    int64_t round;
    const PageSources *sources;
    PageUpload *uploads;
    int upload_count;
};

Pages *pages_new(const TileSlots *all) {
    Pages *pages = memory_new(1, sizeof *pages);
    pages->slot_by_key = memory_new(2 * all->slot_count, sizeof *pages->slot_by_key);
    return pages;
}

void pages_free(Pages *pages) {
    if (pages) {
        for (int slot = 0; slot < PAGE_SLOTS; slot++) {
            free(pages->slots[slot].samples);
        }
        free(pages->slot_by_key);
        free(pages);
    }
}

static Rect page_area(TileAddress tile) {
    return rect_moved((Rect){0, 0, PAGE_SIDE, PAGE_SIDE}, tile.x * TILE_SIDE - 1,
                      tile.y * TILE_SIDE - 1);
}

static Rect area_in_world(const PageSources *sources, TileAddress tile) {
    return rect_intersection(page_area(tile),
                             grid_area(&sources->mirror->slots.levels[tile.level].grid));
}

static uint64_t stamp_of(const PageSources *sources, TileAddress tile) {
    Rect area = area_in_world(sources, tile);
    switch (tile.layer) {
    case GHOST:
        return terrain_hash(sources->ghost);
    case LAYER_HEIGHT:
        return drafts_stamp(sources->drafts, sources->mirror, tile.level, area);
    default:
        return mirror_stamp(sources->mirror, (Layer)tile.layer, tile.level, area);
    }
}

static void read_source(const PageSources *sources, TileAddress tile, Rect area, int32_t *samples) {
    Error unreadable;
    if (tile.layer == LAYER_HEIGHT) {
        drafts_read(sources->drafts, sources->mirror, tile.level, area, samples);
    } else if (tile.layer != GHOST) {
        mirror_read(sources->mirror, (Layer)tile.layer, tile.level, area, samples);
    } else if (!terrain_read_level(sources->ghost, LAYER_HEIGHT, tile.level, area, samples,
                                   &unreadable)) {
        mirror_read(sources->mirror, LAYER_HEIGHT, tile.level, area, samples);
    }
}

static void fill(const PageSources *sources, TileAddress tile, int32_t samples[PAGE_AREA]) {
    Rect page = page_area(tile);
    Rect area = area_in_world(sources, tile);
    int32_t inside[PAGE_AREA];
    read_source(sources, tile, area, inside);
    int west = area.x0 - page.x0;
    int width = rect_width(area);
    for (int y = page.y0; y < page.y1; y++) {
        const int32_t *from =
            inside + rect_index(area, area.x0, int_min(int_max(y, area.y0), area.y1 - 1));
        int32_t *row = samples + rect_index(page, page.x0, y);
        row[0] = from[0];
        memcpy(row + west, from, width * sizeof *row);
        for (int x = west + width; x < PAGE_SIDE; x++) {
            row[x] = from[width - 1];
        }
    }
}

static int key_of(const TileSlots *all, TileAddress tile) {
    bool is_ghost = tile.layer == GHOST;
    tile.layer = is_ghost ? LAYER_HEIGHT : tile.layer;
    return slot_of(all, tile) + (is_ghost ? all->slot_count : 0);
}

// Passes over the last round's pages too while it can, as most are about to be used again.
static int claim_slot(Pages *pages) {
    for (int tries = 0;; tries++) {
        int slot = pages->next_to_reuse;
        pages->next_to_reuse = (slot + 1) % PAGE_SLOTS;
        const Page *page = &pages->slots[slot];
        if (!page->samples || page->used_in < pages->round - (tries < PAGE_SLOTS)) {
            return slot;
        }
    }
}

static int assign(Pages *pages, TileAddress tile) {
    uint64_t stamp = stamp_of(pages->sources, tile);
    if (stamp == 0 && tile.layer != LAYER_HEIGHT && tile.layer != GHOST) {
        return NO_PAGE;
    }
    int key = key_of(&pages->sources->mirror->slots, tile);
    int slot = pages->slot_by_key[key];
    bool is_held = pages->slots[slot].samples && pages->slots[slot].key == key;
    slot = is_held ? slot : claim_slot(pages);
    Page *page = &pages->slots[slot];
    if (!is_held || page->stamp != stamp) {
        int32_t samples[PAGE_AREA];
        fill(pages->sources, tile, samples);
        if (!is_held || memcmp(samples, page->samples, sizeof samples) != 0) {
            free(page->samples);
            page->samples = memory_copy(samples, sizeof samples);
            pages->uploads[pages->upload_count++] = (PageUpload){slot, page->samples};
        }
    }
    *page = (Page){.key = key, .stamp = stamp, .used_in = pages->round, .samples = page->samples};
    pages->slot_by_key[key] = (int16_t)slot;
    return slot;
}

int pages_assign(Pages *pages, const PageSources *sources, Patch *patches, int count,
                 PageUpload uploads[PAGE_SLOTS]) {
    pages->round++;
    pages->sources = sources;
    pages->uploads = uploads;
    pages->upload_count = 0;
    for (Patch *patch = patches; patch < patches + count; patch++) {
        TileAddress tile = {.level = patch->level, .x = patch->x, .y = patch->y};
        for (tile.layer = 0; tile.layer < DRAWN_LAYERS; tile.layer++) {
            patch->pages[tile.layer] = assign(pages, tile);
        }
        tile.layer = GHOST;
        patch->ghost = sources->ghost ? assign(pages, tile) : NO_PAGE;
    }
    return pages->upload_count;
}
