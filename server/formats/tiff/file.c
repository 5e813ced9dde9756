#include "server/formats/tiff/file.h"

#include "common/base/text.h"

#include <string.h>

static tmsize_t on_read(thandle_t handle, void *bytes, tmsize_t size) {
    TiffFile *file = handle;
    FILE *stream = file->import->file;
    bool is_there = file->position < (uint64_t)file->import->size &&
                    fseeko(stream, (off_t)file->position, SEEK_SET) == 0;
    size_t got = is_there ? fread(bytes, 1, size, stream) : 0;
    file->position += got;
    file->is_truncated |= got < (size_t)size && !ferror(stream);
    return (tmsize_t)got;
}

static tmsize_t on_write(thandle_t handle, void *bytes, tmsize_t size) {
    (void)handle;
    (void)bytes;
    (void)size;
    return -1;
}

static toff_t on_size(thandle_t handle) {
    const TiffFile *file = handle;
    return file->import->size;
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence) {
    TiffFile *file = handle;
    if (whence != SEEK_SET) {
        offset += whence == SEEK_CUR ? file->position : on_size(handle);
    }
    file->position = offset;
    return offset;
}

static int on_close(thandle_t handle) {
    (void)handle;
    return 0;
}

// libtiff reports bad values in these tags, each time that it reads them, and then goes on.
static bool is_harmless(const char *message) {
    return strstr(message, "Resolution") || strstr(message, "Ink");
}

PRINTF_LIKE(4, 0)
static int on_error(TIFF *tiff, void *handle, const char *module, const char *format,
                    va_list arguments) {
    (void)tiff;
    (void)module;
    TiffFile *file = handle;
    char message[sizeof file->complaint];
    vsnprintf(message, sizeof message, format, arguments);
    if (!file->complaint[0] && !is_harmless(message)) {
        memcpy(file->complaint, message, sizeof message);
    }
    return true;
}

// Most warnings are of tags that have no bearing on heights. These are not.
static bool is_damage(const char *module, const char *message) {
    if (module && (strcmp(module, "JPEGLib") == 0 || strcmp(module, "PackBitsDecode") == 0)) {
        return true;
    }
    return strstr(message, "tag ignored") &&
           (strstr(message, "Geo") || strstr(message, "GDAL") || strstr(message, "Tag 4211"));
}

PRINTF_LIKE(4, 0)
static int on_warning(TIFF *tiff, void *handle, const char *module, const char *format,
                      va_list arguments) {
    (void)tiff;
    TiffFile *file = handle;
    char message[sizeof file->complaint];
    vsnprintf(message, sizeof message, format, arguments);
    if (!file->complaint[0] && is_damage(module, message)) {
        memcpy(file->complaint, message, sizeof message);
    }
    return true;
}

bool tiff_check(const TiffFile *file, bool succeeded, Error *error) {
    if (file->is_truncated) {
        return fail(error, ERROR_INVALID, "the TIFF is truncated");
    }
    return (succeeded && !file->complaint[0]) ||
           fail(error, ERROR_INVALID, "the TIFF is damaged: %s",
                file->complaint[0] ? file->complaint : "it cannot be decoded");
}

bool tiff_open(TiffFile *file, const Import *import, Error *error) {
    *file = (TiffFile){.import = import};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, file);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, import->size + ((tmsize_t)1 << 30));
    file->tiff = TIFFClientOpenExt("the file", "rm", file, on_read, on_write, on_seek, on_close,
                                   on_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff_check(file, file->tiff != NULL, error);
}

void tiff_close(TiffFile *file) {
    if (file->tiff) {
        TIFFClose(file->tiff);
    }
    file->tiff = NULL;
}

// How libtiff hands over a tag depends on whether it, or libgeotiff, has heard of it.
const void *tiff_list(const TiffFile *file, uint32_t tag, TIFFDataType type, uint32_t *count) {
    const TIFFField *field = TIFFFindField(file->tiff, tag, TIFF_ANY);
    void *list = NULL;
    *count = 0;
    if (!field || TIFFFieldDataType(field) != type) {
        return NULL;
    }
    if (!TIFFFieldPassCount(field)) {
        if (type == TIFF_ASCII && TIFFGetField(file->tiff, tag, &list) && list) {
            *count = (uint32_t)strlen(list);
        }
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        TIFFGetField(file->tiff, tag, count, &list);
    } else {
        uint16_t short_count = 0;
        TIFFGetField(file->tiff, tag, &short_count, &list);
        *count = short_count;
    }
    return list;
}

char *tiff_text(const TiffFile *file, uint32_t tag) {
    uint32_t count;
    const char *text = tiff_list(file, tag, TIFF_ASCII, &count);
    return text ? text_format("%.*s", (int)count, text) : NULL;
}

int tiff_short(const TiffFile *file, uint32_t tag, int fallback) {
    uint16_t value;
    return TIFFGetField(file->tiff, tag, &value) ? value : fallback;
}
