#include "client-vr/floor/world/site.h"

#include "client-vr/floor/world/fine_layer.h"
#include "client-vr/world/program.h"
#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/ops/underfoot/refill.h"

// Seconds. On a slow link some footfall is always on its way, and others' edits must still show.
#define LONGEST_DOUBT 1.0

struct Site {
    Liaison liaison;
    double sole; // metres long
    Floor floor; // that the tract lies under
    int generation;
    Tract tract;
    int64_t revision;     // of the tract
    double doubted_since; // 0 unless newer tiles are being held back
    bool is_current;
    bool is_fine; // whether prints go on the fine layer, and not into the world
    FineLayer fine;
    double refilled; // when the fine layer last was
    int64_t wipes;
    Terrain *trodden; // unless it is fine: the tract with the outbox's prints
    int64_t removals;
    int64_t version;
};

Site *site_open(const LiaisonOptions *options, double sole, Material material, Error *error) {
    Site *site = memory_new(1, sizeof *site);
    site->sole = sole;
    site->is_fine = true;
    site->fine = fine_layer_new(&options->shape, material);
    if (!liaison_open(&site->liaison, options, error)) {
        site_close(site);
        return NULL;
    }
    return site;
}

void site_close(Site *site) {
    if (site) {
        liaison_close(&site->liaison);
        tract_free(&site->tract);
        fine_layer_free(&site->fine);
        terrain_free(site->trodden);
        free(site);
    }
}

static void move(Site *site) {
    Liaison *liaison = &site->liaison;
    const Mirror *mirror = liaison->news.mirror;
    bool was_fine = site->is_fine && site->tract.terrain;
    site->floor = liaison->floor;
    site->generation = liaison->news.generation;
    Bitset wanted = tract_move(&site->tract, mirror, &site->floor);
    link_want(liaison->link, site->generation, &wanted);
    bitset_free(&wanted);

    bool shows = footstep_shows(site->sole, site->floor.scale, &mirror->slots.grid);
    site->is_fine = !shows || !liaison->may_edit;
    outbox_place(&liaison->outbox, site->is_fine ? NULL : &site->floor);
    fine_layer_refill(&site->fine, 1);
    if (!shows && !was_fine) {
        say("the world's cells are too large for a print: prints stay on the floor's own layer");
    }
}

static void lay_outbox_over_tract(Site *site) {
    const Outbox *outbox = &site->liaison.outbox;
    terrain_free(site->trodden);
    site->trodden = terrain_copy(site->tract.terrain);
    for (int i = 0; i < outbox->count; i++) {
        if (!outbox->letters[i].is_end) {
            print_apply(&outbox->letters[i].print, &outbox->letters[i].floor, &site->trodden);
        }
    }
    site->removals = outbox->removals;
}

// Tiles wait while it is not known which footfalls they hold: a frame can overtake an answer, and a
// lost connection can lose one.
static bool may_take_tiles(Site *site) {
    const Liaison *liaison = &site->liaison;
    FrameHeader frame = liaison->news.frame;
    if (!frame.complete || liaison->is_catching_up) {
        return false;
    }
    if (frame.revision == site->revision || !outbox_is_in_doubt(&liaison->outbox, frame.revision)) {
        return true;
    }
    site->doubted_since = site->doubted_since > 0 ? site->doubted_since : steady_seconds();
    return steady_seconds() - site->doubted_since > LONGEST_DOUBT;
}

// A print leaves the outbox in the same moment that the tiles with it are taken, so it never shows
// twice and never blinks.
static void follow_world(Site *site) {
    Liaison *liaison = &site->liaison;
    const News *news = &liaison->news;
    bool has_moved =
        site->generation != news->generation || !floors_coincide(&site->floor, &liaison->floor);
    if (has_moved) {
        move(site);
    }
    bool has_changed = site->removals != liaison->outbox.removals;
    bool is_whole = tract_has_come(&site->tract, news->mirror);
    if (has_moved || (is_whole && may_take_tiles(site))) {
        int count = liaison->outbox.count;
        outbox_retire(&liaison->outbox, news->frame.revision);
        has_changed |= count != liaison->outbox.count;
        has_changed |= tract_take(&site->tract, news->mirror, liaison_water(liaison));
        site->is_current = is_whole;
        site->revision = news->frame.revision;
        site->doubted_since = 0;
    }
    if (has_changed && site->is_fine) {
        fine_layer_cover(&site->fine, &site->tract, &site->floor);
        site->removals = liaison->outbox.removals;
    } else if (has_changed) {
        lay_outbox_over_tract(site);
    }
    site->version += has_changed;
}

// The server does as much for the world.
static void tend_fine_layer(Site *site) {
    const Liaison *liaison = &site->liaison;
    double now = steady_seconds();
    bool is_wiped = site->wipes != liaison->wipes;
    bool is_due =
        liaison->floor.refill > 0 && now - site->refilled >= floor_refill_period(&liaison->floor);
    site->wipes = liaison->wipes;
    if (site->is_fine && (is_wiped || is_due)) {
        fine_layer_refill(&site->fine, is_wiped ? 1 : FLOOR_REFILL_SHARE);
        site->refilled = now;
        site->version++;
    }
}

bool site_update(Site *site, double time, Error *error) {
    if (!liaison_listen(&site->liaison, error)) {
        return false;
    }
    if (site->liaison.is_ready) {
        follow_world(site);
    }
    tend_fine_layer(site);
    outbox_pass_time(&site->liaison.outbox, time);
    liaison_send(&site->liaison);
    return true;
}

void site_tread(Site *site, const Print *print, double time) {
    Outbox *outbox = &site->liaison.outbox;
    if (site->is_fine) {
        print_apply(print, &site->fine.floor, &site->fine.terrain);
    } else {
        print_apply(print, &site->floor, &site->trodden);
    }
    if (!site->is_fine || !site->tract.terrain) {
        outbox_add(outbox, print, site->tract.terrain ? &site->floor : NULL, time,
                   steady_seconds());
    }
    site->version++;
}

void site_report(Site *site, json_t *telemetry) {
    if (site->liaison.may_edit) {
        link_stand(site->liaison.link,
                   json_pack("{s:s, s:O}", "type", "presence", "floor", telemetry));
    }
    json_decref(telemetry);
}

Lay site_lay(const Site *site) {
    if (site->is_fine) {
        return (Lay){.terrain = site->fine.terrain,
                     .area = grid_area(terrain_grid(site->fine.terrain)),
                     .floor = site->fine.floor};
    }
    return (Lay){site->trodden, site->tract.area, site->floor, site->tract.palette};
}

int64_t site_version(const Site *site) {
    return site->version;
}

bool site_is_current(const Site *site) {
    return site->is_current;
}

bool site_shares_prints(const Site *site) {
    return !site->is_fine;
}

const Liaison *site_liaison(const Site *site) {
    return &site->liaison;
}
