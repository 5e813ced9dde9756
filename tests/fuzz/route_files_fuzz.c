// Any bytes as a track and as zones. What is read must lie within limits, and survive being
// written.
#include "common/route/travel.h"
#include "server/formats/routes/track_file.h"
#include "server/formats/routes/zones.h"
#include "tests/fuzz/support/fuzz.h"

#include <stdlib.h>

// A world with no place takes GeoJSON as metres, and refuses GPX only once it has been parsed.
static void read_track(Buffer *file, const Grid *grid) {
    TrackFile track = {0};
    Error error;
    if (track_file_read(file, grid, &track, &error)) {
        assert(track.points.count >= track.part_count && track.part_count > 0);
        for (int i = 0; i < track.points.count; i++) {
            assert(fabs(track.points.items[i].x - 32) <= 32.5);
            assert(fabs(track.points.items[i].y - 32) <= 32.5);
        }
    }
    json_t *name = json_string(track.name);
    assert(name);
    json_decref(name);
    free(track.points.items);
}

static void read_zones(Buffer *file, const Grid *grid) {
    Zones zones = {0};
    Zones again = {0};
    json_t *notes = json_array();
    Error error;
    if (zones_from_geojson(file, grid, &zones, notes, &error)) {
        json_t *written = zones_to_json(zones);
        bool is_read = zones_from_json(written, &(Locator){.grid = grid}, &again, &error);
        assert(is_read && again.count == zones.count);
        for (int i = 0; i < zones.count; i++) {
            assert(zones.items[i].factor >= MIN_FACTOR);
            assert(again.items[i].factor == zones.items[i].factor);
        }
        json_decref(written);
    }
    json_decref(notes);
    zones_free(&zones);
    zones_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Grid grid;
    grid_init(&grid, 65, 65, 1, 1, &(Error){0});
    Buffer file = {0};
    buffer_append(&file, data, size);
    read_track(&file, &grid);
    read_zones(&file, &grid);
    buffer_free(&file);
    return 0;
}
