// Any bytes as a shelf of scenery, as a world file or a frame holds it, and then as a diff to
// that. What is read must survive being sent again.
#include "common/scenery/shelf.h"
#include "proto/scenery_frame.h"
#include "tests/fuzz/support/fuzz.h"

// Takes the section that frame_put_shelf() makes into `copy`.
static void send_again(Key key, const Terrain *before, const Terrain *after, Terrain *copy) {
    Error error;
    Buffer frame = {0};
    bool is_put = frame_put_shelf(&frame, key - FIRST_SHELF_KEY, before, after, &error);
    Section section;
    bool is_read = is_put &&
                   frame_next(&(FrameReader){frame.bytes, frame.size}, &section, &error) &&
                   scenery_section_apply(&section, copy, &key, &error);
    assert(is_read && terrain_hash(copy) == terrain_hash(after));
    buffer_free(&frame);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Grid grid;
    grid_init(&grid, 2, 2, 1, 1, &error);
    Terrain *terrain = terrain_new(&grid);
    FrameReader reader = {data, size};
    Section section;
    while (reader.left > 0 && frame_next(&reader, &section, &error)) {
        Terrain *before = terrain_copy(terrain);
        Key key;
        if ((section.kind == SECTION_SHELF || section.kind == SECTION_SHELF_DIFF) &&
            scenery_section_apply(&section, terrain, &key, &error)) {
            send_again(key, section.kind == SECTION_SHELF ? NULL : before, terrain, before);
        }
        terrain_free(before);
    }
    terrain_free(terrain);
    return 0;
}
