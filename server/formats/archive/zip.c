// The one file of heights in a ZIP archive, among whatever notes and previews came with it.
#include "common/base/encoding.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/files/path.h"
#include "server/formats/archive/archive.h"
#include "server/formats/geo/sidecar.h"
#include "server/formats/raw/hdr.h"

#include <errno.h>
#include <string.h>
#include <zip.h>

enum {
    CHUNK_SIZE = 1 << 16,
    MAX_SIDECAR_SIZE = MAX_HDR_SIZE, // so a header that is cut short here is refused
};

// libzip reads through this, since its own sources would close the file.
typedef struct {
    const Import *import;
    zip_error_t error;
} Source;

static zip_int64_t read_source(Source *source, void *data, zip_uint64_t size) {
    size_t got = fread(data, 1, size, source->import->file);
    if (ferror(source->import->file)) {
        zip_error_set(&source->error, ZIP_ER_READ, errno);
        return -1;
    }
    return (zip_int64_t)got;
}

static zip_int64_t move_source(Source *source, zip_int64_t offset) {
    if (fseeko(source->import->file, offset, SEEK_SET) != 0) {
        zip_error_set(&source->error, ZIP_ER_SEEK, errno);
        return -1;
    }
    return 0;
}

static zip_int64_t stat_source(const Source *source, zip_stat_t *facts) {
    zip_stat_init(facts);
    facts->valid = ZIP_STAT_SIZE;
    facts->size = source->import->size;
    return sizeof *facts;
}

static zip_int64_t seek_source(Source *source, void *data, zip_uint64_t size) {
    FILE *file = source->import->file;
    zip_int64_t offset = zip_source_seek_compute_offset(ftello(file), source->import->size, data,
                                                        size, &source->error);
    return offset < 0 ? -1 : move_source(source, offset);
}

static zip_int64_t on_command(void *context, void *data, zip_uint64_t size,
                              zip_source_cmd_t command) {
    Source *source = context;
    FILE *file = source->import->file;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_OPEN:
        return move_source(source, 0);
    case ZIP_SOURCE_READ:
        return read_source(source, data, size);
    case ZIP_SOURCE_SEEK:
        return seek_source(source, data, size);
    case ZIP_SOURCE_TELL:
        return ftello(file);
    case ZIP_SOURCE_STAT:
        return stat_source(source, data);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&source->error, data, size);
    default:
        return 0;
    }
}

static bool refuse(zip_error_t *cause, Error *error) {
    switch (zip_error_code_zip(cause)) {
    case ZIP_ER_NOZIP:
        return fail(error, ERROR_INVALID, "the ZIP archive is truncated or damaged");
    case ZIP_ER_NOPASSWD:
    case ZIP_ER_ENCRNOTSUPP:
    case ZIP_ER_COMPNOTSUPP:
        return fail(error, ERROR_INVALID,
                    "the ZIP archive has a password or a rare compression: unpack it first");
    default:
        return fail(error, ERROR_INVALID, "the ZIP archive is damaged: %s",
                    zip_error_strerror(cause));
    }
}

static const char *path_of(zip_t *zip, zip_int64_t index) {
    const char *path = zip_get_name(zip, index, 0);
    return path ? path : "";
}

// ASTER and ALOS tiles come with masks and counts of the same format: X_dem.tif beside X_num.tif.
static bool is_named_as_heights(const char *name, const char *dot) {
    static const char *const endings[] = {"dem", "dsm", "dtm"};
    for (int i = 0; dot && dot - name >= 3 && i < COUNT_OF(endings); i++) {
        if (strncasecmp(dot - 3, endings[i], 3) == 0) {
            return true;
        }
    }
    return false;
}

// How likely a member is to be the heights; 0 for a folder, a header, or for what macOS adds.
static int rank_of(const char *path) {
    static const char *const extensions[] = {
        " .txt ",
        " .png .jpg .jpeg .csv .tsv .xyz ",
        // These need an .hdr, or to be converted first.
        " .bil .bip .bsq .flt .img .dem .adf .nc .grd .dt0 .dt1 .dt2 .las .laz ",
        " .tif .tiff .hgt .asc .r16 .r32 .raw ",
    };
    const char *name = import_without_folder(path);
    if (name[0] == '\0' || name[0] == '.' || path_has_extension(name, "hdr")) {
        return 0;
    }
    const char *dot = strrchr(name, '.');
    char word[16];
    snprintf(word, sizeof word, " %s ", dot ? dot : ".");
    for (int i = 0; i < COUNT_OF(extensions); i++) {
        if (strcasestr(extensions[i], word)) {
            return 2 * (1 + i) + is_named_as_heights(name, dot);
        }
    }
    return 1;
}

static bool choose_member(zip_t *zip, zip_int64_t *chosen, Error *error) {
    if (zip_name_locate(zip, "xl/workbook.xml", 0) >= 0 ||
        zip_name_locate(zip, "content.xml", 0) >= 0) {
        return fail(error, ERROR_INVALID, "the file is a spreadsheet: save it as CSV");
    }
    int best = 0;
    zip_int64_t rival = -1;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        int rank = rank_of(path_of(zip, i));
        if (rank > best) {
            best = rank;
            *chosen = i;
            rival = -1;
        } else if (rank == best && rival < 0) {
            rival = i;
        }
    }
    if (best == 0) {
        return fail(error, ERROR_INVALID, "the ZIP archive is empty");
    }
    return rival < 0 ||
           fail(error, ERROR_INVALID,
                "the ZIP archive holds several files that may be the heights, such as %.80s and "
                "%.80s: unpack it, and import one",
                path_of(zip, *chosen), path_of(zip, rival));
}

static bool copy_member(const Import *archive, zip_t *zip, zip_int64_t index, Unpacked *unpacked,
                        Error *error) {
    zip_stat_t facts;
    if (zip_stat_index(zip, index, 0, &facts) == 0 &&
        !unpacked_check_size(archive, facts.size, error)) {
        return false;
    }
    zip_file_t *member = zip_fopen_index(zip, index, 0);
    if (!member) {
        return refuse(zip_get_error(zip), error);
    }
    char chunk[CHUNK_SIZE];
    bool copied = true;
    for (zip_int64_t size = 1; copied && size > 0;) {
        size = zip_fread(member, chunk, sizeof chunk);
        copied = size < 0 ? refuse(zip_file_get_error(member), error)
                          : unpacked_append(unpacked, archive, chunk, size, error);
    }
    zip_fclose(member);
    return copied;
}

// libzip finds a bad checksum only at the read after the last bytes.
static bool read_whole(zip_t *zip, zip_int64_t index, size_t most, Buffer *text, Error *error) {
    zip_file_t *member = zip_fopen_index(zip, index, 0);
    if (!member) {
        return refuse(zip_get_error(zip), error);
    }
    zip_int64_t size;
    while ((size = zip_fread(member, buffer_reserve(text, CHUNK_SIZE), CHUNK_SIZE)) > 0 &&
           text->size < most) {
        text->size += (size_t)size;
    }
    bool read = size >= 0 || refuse(zip_file_get_error(member), error);
    zip_fclose(member);
    return read;
}

// Leaves `*text` as it is if there is none. The caller frees it even after a failure.
static bool read_sidecar(zip_t *zip, const char *path, SidecarKind kind, char **text,
                         Error *error) {
    zip_int64_t index = -1;
    char *name;
    for (int choice = 0; index < 0 && (name = sidecar_path(path, kind, choice)); choice++) {
        index = zip_name_locate(zip, name, ZIP_FL_NOCASE);
        free(name);
    }
    if (index < 0) {
        return true;
    }
    Buffer bytes = {0};
    size_t most = kind == SIDECAR_AUX ? MAX_AUX_SIZE : MAX_SIDECAR_SIZE;
    bool read = read_whole(zip, index, most, &bytes, error) && encoding_to_utf8(&bytes, error);
    buffer_append(&bytes, "", 1);
    *text = (char *)bytes.bytes;
    return read;
}

static bool unpack_from(const Import *archive, zip_t *zip, Unpacked *unpacked, Error *error) {
    zip_int64_t index = 0;
    if (!choose_member(zip, &index, error)) {
        return false;
    }
    const char *path = path_of(zip, index);
    text_copy(unpacked->name, sizeof unpacked->name, import_without_folder(path));
    if (zip_get_num_entries(zip, 0) > 1) {
        notes_add(archive->notes, "Of the files in the archive, read %.160s.", unpacked->name);
    }
    return copy_member(archive, zip, index, unpacked, error) &&
           read_sidecar(zip, path, SIDECAR_PRJ, &unpacked->projection, error) &&
           read_sidecar(zip, path, SIDECAR_TFW, &unpacked->tfw, error) &&
           read_sidecar(zip, path, SIDECAR_AUX, &unpacked->aux, error) &&
           read_sidecar(zip, path, SIDECAR_HDR, &unpacked->hdr, error);
}

static bool unpack_zip(const Import *archive, Unpacked *unpacked, Error *error) {
    Source source = {.import = archive};
    zip_error_t cause;
    zip_error_init(&source.error);
    zip_error_init(&cause);
    zip_source_t *reader = zip_source_function_create(on_command, &source, &cause);
    zip_t *zip = reader ? zip_open_from_source(reader, ZIP_RDONLY, &cause) : NULL;
    bool is_unpacked = zip ? unpack_from(archive, zip, unpacked, error) : refuse(&cause, error);
    if (zip) {
        zip_discard(zip);
    } else {
        zip_source_free(reader);
    }
    zip_error_fini(&cause);
    return is_unpacked;
}

static bool read_zip(const Import *import, Error *error) {
    return archive_read(import, unpack_zip, error);
}

const Importer zip_importer = {
    .name = "a ZIP archive",
    .extensions = EXTENSIONS("zip"),
    .signature = "PK\3\4",
    .uses = USES_ALL,
    .read = read_zip,
};
