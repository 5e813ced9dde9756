// A file compressed with gzip, such as N44W072.hgt.gz.
#include "common/base/text.h"
#include "server/formats/archive/archive.h"

#include <string.h>
#include <zlib.h>

enum {
    CHUNK_SIZE = 1 << 15,
    GZIP_ONLY = 16, // added to zlib's window bits
};

static bool is_gzip(const char *head) {
    const unsigned char reserved_flags = 0xe0;
    return memcmp(head, "\x1f\x8b\x08", 3) == 0 && !(head[3] & reserved_flags);
}

// Takes all of the stream's input. `status` is zlib's latest.
static bool inflate_chunk(const Import *archive, z_stream *stream, int *status, Unpacked *unpacked,
                          Error *error) {
    Bytef output[CHUNK_SIZE];
    do {
        if (*status == Z_STREAM_END) {
            // Another member may follow, or padding.
            for (; stream->avail_in > 0 && *stream->next_in == 0; stream->avail_in--) {
                stream->next_in++;
            }
            if (stream->avail_in == 0) {
                return true;
            }
            inflateReset(stream);
        }
        stream->next_out = output;
        stream->avail_out = sizeof output;
        *status = inflate(stream, Z_NO_FLUSH);
        if (*status != Z_OK && *status != Z_STREAM_END && *status != Z_BUF_ERROR) {
            return fail(error, ERROR_INVALID, "the gzip file is damaged: %s",
                        stream->msg ? stream->msg : zError(*status));
        }
        if (!unpacked_append(unpacked, archive, output, sizeof output - stream->avail_out, error)) {
            return false;
        }
    } while (stream->avail_in > 0 || stream->avail_out == 0);
    return true;
}

static bool inflate_all(const Import *archive, z_stream *stream, Bytef input[CHUNK_SIZE],
                        Unpacked *unpacked, Error *error) {
    int status = Z_OK;
    for (int64_t left = archive->size; left > 0; left -= CHUNK_SIZE) {
        stream->next_in = input;
        stream->avail_in = left < CHUNK_SIZE ? (uInt)left : CHUNK_SIZE;
        if (!import_read(archive, input, stream->avail_in, error) ||
            !inflate_chunk(archive, stream, &status, unpacked, error)) {
            return false;
        }
    }
    return status == Z_STREAM_END || fail(error, ERROR_INVALID, "the gzip file is truncated");
}

static bool unpack(const Import *archive, Unpacked *unpacked, Error *error) {
    text_copy(unpacked->name, sizeof unpacked->name, archive->name);
    char *dot = strrchr(unpacked->name, '.');
    if (dot && strcasecmp(dot, ".gz") == 0) {
        *dot = '\0';
    }
    z_stream stream = {0};
    if (inflateInit2(&stream, MAX_WBITS + GZIP_ONLY) != Z_OK) {
        return fail(error, ERROR_INTERNAL, "zlib did not start");
    }
    Bytef input[CHUNK_SIZE];
    bool inflated = inflate_all(archive, &stream, input, unpacked, error);
    inflateEnd(&stream);
    return inflated;
}

static bool read_gzip(const Import *import, Error *error) {
    return archive_read(import, unpack, error);
}

const Importer gzip_importer = {
    .name = "a gzip file",
    .extensions = EXTENSIONS("gz"),
    .recognise = is_gzip,
    .uses = USES_ALL,
    .read = read_gzip,
};
