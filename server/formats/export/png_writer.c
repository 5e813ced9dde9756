#include "server/formats/export/png_writer.h"

#include "common/base/memory.h"
#include "common/base/vector.h"
#include "server/formats/export/output.h"
#include "server/formats/image/png_scale.h"

#include <arpa/inet.h>
#include <string.h>

enum {
    FILTER_UP = 2, // on terrain it packs as well as any, and costs next to nothing
    BATCH_BYTES = 1 << 18,
};

struct PngWriter {
    FILE *file;
    size_t row_size;
    int rows_left;
    uint8_t *above;
    Buffer filtered, packed;
    Deflater *deflater;
};

static bool write_chunk(FILE *file, const char *type, const void *data, size_t size, Error *error) {
    uint32_t length = htonl(size);
    uint32_t crc = htonl(output_crc(output_crc(0, type, 4), data, size));
    return output_write(file, &length, sizeof length, error) &&
           output_write(file, type, 4, error) && output_write(file, data, size, error) &&
           output_write(file, &crc, sizeof crc, error);
}

static bool write_header(FILE *file, const PngLayout *layout, Error *error) {
    static const uint8_t colour_types[] = {[1] = 0, [3] = 2, [4] = 6};
    struct __attribute__((packed)) {
        uint32_t width, height;
        uint8_t bits, colour_type, compression, filtering, interlacing;
    } header = {
        .width = htonl(layout->width),
        .height = htonl(layout->height),
        .bits = layout->bits,
        .colour_type = colour_types[layout->channels],
    };
    return output_write(file, PNG_SIGNATURE, strlen(PNG_SIGNATURE), error) &&
           write_chunk(file, "IHDR", &header, sizeof header, error);
}

static bool write_text(FILE *file, const PngLayout *layout, Error *error) {
    Buffer text = {0};
    buffer_append(&text, layout->keyword, strlen(layout->keyword) + 1);
    buffer_append(&text, layout->text, strlen(layout->text));
    bool written = write_chunk(file, "tEXt", text.bytes, text.size, error);
    buffer_free(&text);
    return written;
}

PngWriter *png_writer_open(FILE *file, const PngLayout *layout, Error *error) {
    const uint16_t black = 0;
    if (!write_header(file, layout, error) ||
        (layout->keyword && !write_text(file, layout, error)) ||
        (layout->black_is_transparent && !write_chunk(file, "tRNS", &black, sizeof black, error))) {
        return NULL;
    }
    size_t row_size = (size_t)layout->width * layout->channels * layout->bits / 8;
    PngWriter writer = {
        .file = file,
        .row_size = row_size,
        .rows_left = layout->height,
        .above = memory_new(row_size, 1),
        .deflater = deflater_new(DEFLATE_ZLIB),
    };
    return memory_copy(&writer, sizeof writer);
}

VECTORISED static void filter_up(const uint8_t *restrict row, uint8_t *restrict above, size_t size,
                                 uint8_t *restrict filtered) {
    for (size_t i = 0; i < size; i++) {
        filtered[i] = row[i] - above[i];
        above[i] = row[i];
    }
}

static bool write_batch(PngWriter *writer, Error *error) {
    Buffer *packed = &writer->packed;
    bool is_last = writer->rows_left == 0;
    packed->size = 0;
    deflater_put(writer->deflater, writer->filtered.bytes, writer->filtered.size, is_last, packed);
    writer->filtered.size = 0;
    return (packed->size == 0 ||
            write_chunk(writer->file, "IDAT", packed->bytes, packed->size, error)) &&
           (!is_last || write_chunk(writer->file, "IEND", "", 0, error));
}

bool png_writer_put(PngWriter *writer, const void *row, Error *error) {
    uint8_t *filtered = buffer_reserve(&writer->filtered, 1 + writer->row_size);
    filtered[0] = FILTER_UP;
    filter_up(row, writer->above, writer->row_size, filtered + 1);
    writer->filtered.size += 1 + writer->row_size;
    writer->rows_left--;
    bool can_wait = writer->rows_left > 0 && writer->filtered.size < BATCH_BYTES;
    return can_wait || write_batch(writer, error);
}

void png_writer_free(PngWriter *writer) {
    if (writer) {
        deflater_free(writer->deflater);
        buffer_free(&writer->filtered);
        buffer_free(&writer->packed);
        free(writer->above);
        free(writer);
    }
}
