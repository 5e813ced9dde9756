#include "common/base/memory.h"
#include "tests/unit/support/files.h"

#include "tests/unit/support/expect.h"

#include <png.h>

typedef struct {
    int type, depth, interlace;
    int width, height;
    const char *text;    // under Knoll's keyword, behind the pixels; or NULL
    int missing_colours; // from the end of its palette
} Picture;

// What one channel of a pixel stores.
static int stored(const Picture *picture, int x, int y, int channel) {
    return (int)(mix64(x + 1000 * y + 1000000 * channel) % (1 << picture->depth));
}

static png_color palette_entry(int index) {
    return (png_color){255 - index, index * 7 % 256, index * 31 % 256};
}

// From 0 to 1.
static double brightness(const Picture *picture, int x, int y) {
    double rgb[3];
    for (int i = 0; i < 3; i++) {
        int channel = picture->type & PNG_COLOR_MASK_COLOR ? i : 0;
        rgb[i] = stored(picture, x, y, channel) / ((1 << picture->depth) - 1.0);
    }
    if (picture->type == PNG_COLOR_TYPE_PALETTE) {
        png_color colour = palette_entry(stored(picture, x, y, 0));
        return (0.299 * colour.red + 0.587 * colour.green + 0.114 * colour.blue) / 255;
    }
    return 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
}

static void write_header(png_structp png, png_infop info, const Picture *picture) {
    png_set_IHDR(png, info, picture->width, picture->height, picture->depth, picture->type,
                 picture->interlace, 0, 0);
    if (picture->type == PNG_COLOR_TYPE_PALETTE) {
        png_color palette[256];
        for (int i = 0; i < COUNT_OF(palette); i++) {
            palette[i] = palette_entry(i);
        }
        png_set_PLTE(png, info, palette, (1 << picture->depth) - picture->missing_colours);
        png_set_check_for_invalid_index(png, 0);
        png_set_tRNS(png, info, (png_byte[]){0}, 1, NULL);
    }
    png_set_gAMA(png, info, 0.35);
    png_write_info(png, info);
}

static void write_row(png_structp png, const Picture *picture, int channels, int y) {
    uint8_t *row = memory_new(picture->width * channels, 2);
    uint8_t *next = row;
    for (int i = 0; i < picture->width * channels; i++) {
        int value = stored(picture, i / channels, y, i % channels);
        if (picture->depth == 16) {
            *next++ = value >> 8;
        }
        *next++ = value & 255;
    }
    png_write_row(png, row);
    free(row);
}

static Buffer encode(Picture picture) {
    char *bytes;
    size_t size;
    FILE *file = open_memstream(&bytes, &size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    write_header(png, info, &picture);
    png_set_packing(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
        for (int y = 0; y < picture.height; y++) {
            write_row(png, &picture, png_get_channels(png, info), y);
        }
    }
    if (picture.text) {
        png_text text = {PNG_TEXT_COMPRESSION_NONE, "Knoll", .text = (char *)picture.text};
        png_set_text(png, info, &text, 1);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return (Buffer){.bytes = (uint8_t *)bytes, .size = size};
}

static void check_picture(Picture picture) {
    Buffer file = encode(picture);
    // The name is wrong on purpose: the content decides.
    ImportOptions options = options_named("ground.r32");
    options.range[0] = -100;
    options.range[1] = 900;
    Imported png = import_bytes(file.bytes, file.size, options);
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            assert_near(imported_height(&png, x, y), 1000 * brightness(&picture, x, y) - 100, 2e-4);
        }
    }
    assert_int_equal(strstr(png.notes, "luma") != NULL, (picture.type & PNG_COLOR_MASK_COLOR) != 0);
    terrain_free(png.terrain);
    buffer_free(&file);
}

TEST(every_kind_of_png_gives_its_stored_values) {
    static const struct {
        int type, least_depth, most_depth;
    } kinds[] = {
        {PNG_COLOR_TYPE_GRAY, 1, 16}, {PNG_COLOR_TYPE_PALETTE, 1, 8}, {PNG_COLOR_TYPE_GA, 8, 16},
        {PNG_COLOR_TYPE_RGB, 8, 16},  {PNG_COLOR_TYPE_RGBA, 8, 16},
    };
    static const int sizes[][2] = {{2, 2}, {3, 9}, {9, 4}, {13, 131}};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        for (int depth = kinds[i].least_depth; depth <= kinds[i].most_depth; depth *= 2) {
            for (int j = 0; j < 2 * COUNT_OF(sizes); j++) {
                check_picture((Picture){kinds[i].type, depth, .interlace = j % 2,
                                        .width = sizes[j / 2][0], .height = sizes[j / 2][1]});
            }
        }
    }
}

TEST(a_png_with_no_scale_says_what_was_assumed) {
    Picture picture = {PNG_COLOR_TYPE_GA, 8, .width = 80, .height = 4};
    Buffer file = encode(picture);
    Imported png = import_bytes(file.bytes, file.size, options_named(""));
    assert_near(imported_height(&png, 5, 3), 10 * brightness(&picture, 5, 3), 2e-4);
    assert_contains(png.notes, "black is 0 m and white 10 m");
    assert_contains(png.notes, "cells of 1 m");
    assert_contains(png.notes, "256 levels");
    assert_contains(png.notes, "transparency");
    terrain_free(png.terrain);
    buffer_free(&file);
}

static const Picture scaled = {PNG_COLOR_TYPE_GRAY, 16, .width = 5, .height = 4,
                               .text = "{\"range\": [10, 30.5], \"cell\": [2, 3], \"later\": 1}"};

TEST(the_scale_is_found_behind_the_pixels_and_options_override_it) {
    Buffer file = encode(scaled);
    ImportOptions options = options_named("a.png");
    Imported own = import_bytes(file.bytes, file.size, options);
    assert_near(imported_height(&own, 1, 2), 10 + 20.5 * brightness(&scaled, 1, 2), 2e-4);
    assert_near(terrain_grid(own.terrain)->cell_y, 3, 0);
    assert_string_equal(own.notes, "");
    terrain_free(own.terrain);

    options.range[0] = 0;
    options.range[1] = options.cell[0] = options.cell[1] = 1;
    Imported given = import_bytes(file.bytes, file.size, options);
    assert_near(imported_height(&given, 1, 2), brightness(&scaled, 1, 2), 2e-4);
    assert_near(terrain_grid(given.terrain)->cell_y, 1, 0);
    terrain_free(given.terrain);

    options.range[0] = 5;
    assert_import_refused(file.bytes, file.size, options, "from low to high");
    buffer_free(&file);
}

TEST(a_png_cut_short_anywhere_is_refused) {
    Buffer file = encode(scaled);
    for (size_t size = 1; size < file.size; size++) {
        assert_import_refused(file.bytes, size, options_named("a.png"), "truncated");
    }
    buffer_free(&file);
}

TEST(a_png_with_any_byte_changed_is_never_misread_in_silence) {
    Buffer file = encode(scaled);
    Imported sound = import_bytes(file.bytes, file.size, options_named("a.png"));
    for (size_t i = 0; i < file.size; i++) {
        file.bytes[i] ^= 1;
        Imported png = import_bytes(file.bytes, file.size, options_named("a.png"));
        file.bytes[i] ^= 1;
        if (png.terrain && terrain_hash(png.terrain) != terrain_hash(sound.terrain)) {
            assert_contains(png.notes, "Assumed that black is 0 m");
        } else if (!png.terrain) {
            assert_int_equal(png.error.code, ERROR_INVALID);
        }
        terrain_free(png.terrain);
    }
    terrain_free(sound.terrain);
    buffer_free(&file);
}

TEST(damaged_transparency_is_refused_where_it_marks_voids) {
    Buffer file = encode((Picture){PNG_COLOR_TYPE_PALETTE, 2, .width = 5, .height = 4});
    ImportOptions options = options_named("a.png");
    strcpy(options.aux, "<PAMDataset><GeoTransform>5e5,2,0,4e6,0,-2</GeoTransform></PAMDataset>");
    uint8_t *chunk = memmem(file.bytes, file.size, "tRNS", 4);
    chunk[4] ^= 1;
    assert_import_refused(file.bytes, file.size, options, "tRNS: CRC error");
    buffer_free(&file);
}

TEST(a_colour_beyond_the_palette_is_refused) {
    Buffer file =
        encode((Picture){PNG_COLOR_TYPE_PALETTE, 2, .width = 9, .height = 9, .missing_colours = 1});
    assert_import_refused(file.bytes, file.size, options_named("a.png"), "not in the palette");
    buffer_free(&file);
}

TEST(an_oversized_png_and_a_senseless_scale_are_refused) {
    Buffer wide = encode((Picture){PNG_COLOR_TYPE_GRAY, 1, .width = 16386, .height = 2});
    assert_import_refused(wide.bytes, wide.size, options_named("a.png"), "not 16386x2");
    buffer_free(&wide);

    Picture picture = scaled;
    picture.text = "{\"range\": [-1e308, 1e308], \"cell\": [2, 3]}";
    Buffer file = encode(picture);
    assert_import_refused(file.bytes, file.size, options_named("a.png"), "'Knoll' text");
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_gives_its_stored_values),
        cmocka_unit_test(a_png_with_no_scale_says_what_was_assumed),
        cmocka_unit_test(the_scale_is_found_behind_the_pixels_and_options_override_it),
        cmocka_unit_test(a_png_cut_short_anywhere_is_refused),
        cmocka_unit_test(a_png_with_any_byte_changed_is_never_misread_in_silence),
        cmocka_unit_test(damaged_transparency_is_refused_where_it_marks_voids),
        cmocka_unit_test(a_colour_beyond_the_palette_is_refused),
        cmocka_unit_test(an_oversized_png_and_a_senseless_scale_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
