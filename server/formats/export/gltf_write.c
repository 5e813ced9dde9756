#include "server/formats/export/gltf_write.h"

#include "proto/json.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

enum {
    GLB_MAGIC = 0x46546c67,
    GLB_VERSION = 2,
    CHUNK_JSON = 0x4e4f534a,
    CHUNK_BINARY = 0x004e4942,
    BASE64_AT_ONCE = 3 << 12, // bytes
};

#define DATA_URI "data:application/octet-stream;base64,"

static bool write_buffer(const GltfDocument *document, FILE *file, Error *error) {
    static const uint8_t zeros[GLTF_ALIGNMENT];
    for (int i = 0; i < document->view_count; i++) {
        const GltfView *view = &document->views[i];
        if (!output_write(file, view->bytes, view->size, error) ||
            !output_write(file, zeros, gltf_padding(view->size), error)) {
            return false;
        }
    }
    return true;
}

bool gltf_write_binary(const GltfDocument *document, FILE *file, Error *error) {
    Buffer text = {0};
    json_append_to(&text, document->root);
    buffer_append(&text, "   ", gltf_padding(text.size));
    uint32_t text_header[] = {text.size, CHUNK_JSON};
    uint32_t binary_header[] = {document->buffer_size, CHUNK_BINARY};
    uint32_t header[] = {GLB_MAGIC, GLB_VERSION, 0};
    header[2] = sizeof header + sizeof text_header + text.size + sizeof binary_header +
                document->buffer_size;
    bool written = output_write(file, header, sizeof header, error) &&
                   output_write(file, text_header, sizeof text_header, error) &&
                   output_write(file, text.bytes, text.size, error) &&
                   output_write(file, binary_header, sizeof binary_header, error) &&
                   write_buffer(document, file, error);
    buffer_free(&text);
    return written;
}

static bool write_base64(const MemoryFile *source, FILE *file, Error *error) {
    unsigned char text[BASE64_AT_ONCE / 3 * 4 + 1];
    for (size_t done = 0; done < source->size; done += BASE64_AT_ONCE) {
        size_t left = source->size - done;
        int length = EVP_EncodeBlock(text, (const unsigned char *)source->bytes + done,
                                     left < BASE64_AT_ONCE ? (int)left : BASE64_AT_ONCE);
        if (!output_write(file, text, length, error)) {
            return false;
        }
    }
    return true;
}

// The buffer is spliced into the text, so that JSON's library never has to hold it.
bool gltf_write_text(const GltfDocument *document, FILE *file, Error *error) {
    json_t *buffer = json_array_get(json_object_get(document->root, "buffers"), 0);
    json_object_set_new(buffer, "uri", json_string(DATA_URI));
    char *text = json_to_text(document->root);
    const char *rest = strstr(text, DATA_URI) + strlen(DATA_URI);
    MemoryFile bytes;
    bool written =
        memory_file_open(&bytes, error) && write_buffer(document, bytes.file, error) &&
        memory_file_flush(&bytes, error) && output_write(file, text, rest - text, error) &&
        write_base64(&bytes, file, error) && output_write(file, rest, strlen(rest), error);
    memory_file_close(&bytes);
    free(text);
    return written;
}
