// Reads a JPEG, baseline or progressive, as a picture.
#include "common/base/memory.h"
#include "server/formats/image/picture.h"

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>
#include <string.h>

enum {
    // Encoders write about ten. Each is a pass over the whole image, however few bytes it has.
    MAX_SCANS = 100
};

typedef struct {
    const Import *import;
    Error *error;
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Picture picture;
    JSAMPLE *rgb; // of one row
    Pixel *pixels;
} Reader;

static void on_error(j_common_ptr jpeg) {
    Reader *reader = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    bool is_cut = jpeg->err->msg_code == JWRN_JPEG_EOF;
    error_set(reader->error, ERROR_INVALID, "the JPEG is %s: %s",
              is_cut ? "truncated" : "damaged, or of a rare kind", message);
    longjmp(reader->escape, 1);
}

// Of damaged pixels libjpeg only warns, and makes up the rest. Flaws in the header do no harm.
static void on_message(j_common_ptr jpeg, int level) {
    const Reader *reader = jpeg->client_data;
    bool is_warning = level < 0;
    if (is_warning &&
        (reader->jpeg.input_scan_number > 0 || jpeg->err->msg_code == JWRN_JPEG_EOF)) {
        on_error(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg) {
    Reader *reader = jpeg->client_data;
    if (reader->jpeg.input_scan_number > MAX_SCANS) {
        error_set(reader->error, ERROR_INVALID, "the JPEG is damaged: it has over %d scans",
                  MAX_SCANS);
        longjmp(reader->escape, 1);
    }
}

static bool read_row(Reader *reader) {
    Run run = {.y = (int)reader->jpeg.output_scanline,
               .stride = 1,
               .count = (int)reader->jpeg.output_width};
    jpeg_read_scanlines(&reader->jpeg, &reader->rgb, 1);
    const int per_byte = FULL_LEVEL / MAXJSAMPLE;
    for (int x = 0; x < run.count; x++) {
        const JSAMPLE *rgb = reader->rgb + 3 * x;
        reader->pixels[x] =
            (Pixel){rgb[0] * per_byte, rgb[1] * per_byte, rgb[2] * per_byte, FULL_LEVEL};
    }
    return picture_put(&reader->picture, run, reader->pixels, reader->error);
}

// libjpeg may jump out of this, so whatever it allocates is kept in the Reader.
static bool read_image(Reader *reader) {
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_stdio_src(jpeg, reader->import->file);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_CMYK) {
        return fail(reader->error, ERROR_INVALID, "the JPEG is in CMYK: save it as grey or RGB");
    }
    PictureFacts facts = {
        .width = jpeg->image_width, .height = jpeg->image_height, .depth = 8, .is_lossy = true};
    if (!picture_start(&reader->picture, reader->import, facts, reader->error)) {
        return false;
    }
    jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
    reader->rgb = memory_new(jpeg->output_width, 3);
    reader->pixels = memory_new(jpeg->output_width, sizeof *reader->pixels);
    while (jpeg->output_scanline < jpeg->output_height) {
        if (!read_row(reader)) {
            return false;
        }
    }
    jpeg_finish_decompress(jpeg);
    return picture_finish(&reader->picture, reader->error);
}

static bool try_read_image(Reader *reader) {
    if (setjmp(reader->escape)) {
        return false;
    }
    return read_image(reader);
}

static bool read_jpeg(const Import *import, Error *error) {
    Reader reader = {.import = import, .error = error, .progress.progress_monitor = on_progress};
    reader.jpeg.client_data = &reader;
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    bool read = try_read_image(&reader);
    jpeg_destroy_decompress(&reader.jpeg);
    picture_free(&reader.picture);
    free(reader.rgb);
    free(reader.pixels);
    return read;
}

// The start of the image, then the marker of a header, a table or a comment.
static bool is_jpeg(const char *head) {
    unsigned char marker = head[3];
    return memcmp(head, "\xff\xd8\xff", 3) == 0 &&
           ((marker & 0xf0) == JPEG_APP0 || marker == 0xdb || marker == JPEG_COM);
}

const Importer jpeg_importer = {
    .name = "a JPEG",
    .extensions = EXTENSIONS("jpg", "jpeg"),
    .recognise = is_jpeg,
    .uses = USES_PICTURE,
    .read = read_jpeg,
};
