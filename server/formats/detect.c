#include "server/formats/detect.h"

#include "common/base/memory.h"
#include "proto/files/path.h"

#include <string.h>

static const Importer *const importers[] = {
    &hgt_importer,  &png_importer,        &r32_importer,   &r16_importer,
    &raw_importer,  &tiff_importer,       &jpeg_importer,  &zip_importer,
    &gzip_importer, &ascii_grid_importer, &table_importer, &bil_importer,
};

enum {
    HEAD_SIZE = 16,
    FOREIGN_SIGNATURE_SIZE = 4,
};

// Files that people often have in place of one that Knoll reads, under whatever name. No headerless
// file of real heights begins like these.
typedef struct {
    char signature[FOREIGN_SIGNATURE_SIZE + 1];
    const char *name;
    const char *advice; // NULL if GDAL converts it
} Foreign;

static const Foreign foreigners[] = {
    {"7z\xbc\xaf", "a 7-Zip archive", "unpack it first"},
    {"Rar!", "a RAR archive", "unpack it first"},
    {"BZh9", "a bzip2 archive", "unpack it first"},
    {"\xfd"
     "7zX",
     "an XZ archive", "unpack it first"},
    {"\xd0\xcf\x11\xe0", "a spreadsheet or the like", "save it as CSV"},
    {"LASF", "a lidar point cloud", "make a GeoTIFF of its ground first, as PDAL does"},
    {"DSAA", "a Surfer grid", NULL},
    {"RIFF", "a WebP image or the like", NULL},
    {"<!DO", "a web page", "the download may have asked for a login"},
    {"<htm", "a web page", "the download may have asked for a login"},
};

static const Importer *find_by_name(const char *name) {
    for (int i = 0; i < COUNT_OF(importers); i++) {
        for (const char *const *each = importers[i]->extensions; each && *each; each++) {
            if (path_has_extension(name, *each)) {
                return importers[i];
            }
        }
    }
    return NULL;
}

const char *import_name_in_command(const Import *import) {
    const char *name = import->name;
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    size_t length = strlen(name);
    bool is_plain = length > 0 && length <= 60 && name[0] != '-' && strspn(name, plain) == length;
    return is_plain ? name : "FILE";
}

static void refuse(const Import *import, const char *what, const char *advice, Error *error) {
    if (advice) {
        error_set(error, ERROR_INVALID, "the file is %s: %s", what, advice);
        return;
    }
    error_set(error, ERROR_INVALID,
              "the file is %s. If GDAL reads it, convert it to GeoTIFF with `gdal_translate -of "
              "GTiff %s converted.tif`; if it is bare numbers, name it .r16 or .r32",
              what, import_name_in_command(import));
}

bool import_refuse_unknown(const Import *import, Error *error) {
    refuse(import, "of an unknown format", NULL, error);
    return false;
}

static bool begins_like(const char *head, const Importer *importer) {
    if (importer->signature) {
        return memcmp(head, importer->signature, strlen(importer->signature)) == 0;
    }
    return importer->recognise && importer->recognise(head);
}

const Importer *importer_detect(const Import *import, Error *error) {
    char head[HEAD_SIZE] = {0};
    size_t size = import->size < HEAD_SIZE ? (size_t)import->size : HEAD_SIZE;
    if (!import_seek(import, 0, error) || !import_read(import, head, size, error)) {
        return NULL;
    }
    for (int i = 0; i < COUNT_OF(importers); i++) {
        if (begins_like(head, importers[i])) {
            return importers[i];
        }
    }
    for (int i = 0; i < COUNT_OF(foreigners); i++) {
        if (memcmp(head, foreigners[i].signature, FOREIGN_SIGNATURE_SIZE) == 0) {
            refuse(import, foreigners[i].name, foreigners[i].advice, error);
            return NULL;
        }
    }
    for (int i = 0; i < COUNT_OF(importers); i++) {
        if (importers[i]->fits_text && importers[i]->fits_text(import)) {
            return importers[i];
        }
    }
    // An .hdr may be that of another file with the same stem.
    const Importer *named = find_by_name(import->name);
    if (import->hdr && (!named || named == &raw_importer)) {
        return &bil_importer;
    }
    if (!named) {
        import_refuse_unknown(import, error);
    }
    return named;
}
