#include "server/cli/sidecars.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/formats/formats.h"
#include "server/formats/geo/crs.h"
#include "server/formats/geo/sidecar.h"
#include "server/formats/image/legend.h"
#include "server/formats/raw/hdr.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_SIDECAR = 1 << 14,
    ROOM_BESIDE_SYSTEM = 600, // bytes, for the rest of an .aux.xml
};

// Its extension may be in either case.
static FILE *open_beside(const char *path, SidecarKind kind) {
    FILE *file = NULL;
    char *name;
    for (int choice = 0; !file && (name = sidecar_path(path, kind, choice)); choice++) {
        for (int is_upper = 0; !file && is_upper <= 1; is_upper++) {
            for (char *at = strrchr(name, '.'); *at; at++) {
                *at = (char)(is_upper ? toupper((unsigned char)*at) : tolower((unsigned char)*at));
            }
            file = fopen(name, "rbe");
        }
        free(name);
    }
    return file;
}

// Puts it on one line, with no byte-order mark and no indentation. Leaving out the zero bytes
// makes ASCII of UTF-16.
static void read_text(FILE *file, char *text, int size) {
    int length = 0;
    for (int c; length < size - 1 && (c = getc(file)) != EOF;) {
        bool follows_word = length > 0 && text[length - 1] != ' ';
        if (isspace(c) ? follows_word : c != 0 && (length > 0 || isprint(c))) {
            text[length++] = (char)(isspace(c) ? ' ' : c);
        }
    }
    text[length] = '\0';
}

// A system too long for a query goes as its code, or in a shorter form.
static void shorten_system(char *text, size_t size) {
    Georeference place = {0};
    if (!crs_set_text(&place, text, NULL, &(Error){0})) {
        return;
    }
    if (place.epsg != 0) {
        snprintf(text, size, "EPSG:%d", place.epsg);
    } else {
        text_copy(text, size, place.definition);
    }
}

static void add_sidecar(const char *path, SidecarKind kind, const char *option, size_t room,
                        json_t *query) {
    FILE *file = json_object_get(query, option) ? NULL : open_beside(path, kind);
    if (!file) {
        return;
    }
    char text[LONGEST_SIDECAR];
    read_text(file, text, sizeof text);
    fclose(file);
    if (kind == SIDECAR_PRJ && strlen(text) >= room) {
        shorten_system(text, sizeof text);
    }
    char value[LONGEST_SIDECAR];
    text_copy(value, room, text);
    json_object_set_new(query, option, json_string(value));
}

static bool add_hdr(const char *path, json_t *query, Error *error) {
    FILE *file = json_object_get(query, "hdr") ? NULL : open_beside(path, SIDECAR_HDR);
    if (!file) {
        return true;
    }
    char *text = memory_new(MAX_HDR_SIZE, 1);
    read_text(file, text, MAX_HDR_SIZE);
    hdr_shorten(text);
    bool fits = feof(file) && strlen(text) < HDR_TEXT_SIZE;
    fclose(file);
    if (fits) {
        json_object_set_new(query, "hdr", json_string(text));
    }
    bool is_lost = !fits && hdr_is_of_raster(text);
    free(text);
    return !is_lost || fail(error, ERROR_INVALID,
                            "the .hdr file is too long to send as it is: import a ZIP of it and "
                            "the raster, or give --hdr '' to leave it out");
}

static bool add_aux(const char *path, json_t *query, Error *error) {
    FILE *file = json_object_get(query, "aux") ? NULL : open_beside(path, SIDECAR_AUX);
    if (!file) {
        return true;
    }
    char *xml = memory_new(MAX_AUX_SIZE, 1);
    size_t size = fread(xml, 1, MAX_AUX_SIZE, file);
    fclose(file);
    Aux aux;
    bool is_read = aux_parse(xml, size, &aux, error);
    free(xml);
    if (!is_read) {
        return false;
    }
    if (strlen(aux.system) >= AUX_TEXT_SIZE - ROOM_BESIDE_SYSTEM) {
        shorten_system(aux.system, sizeof aux.system);
    }
    char *brief = aux_to_text(&aux);
    json_object_set_new(query, "aux", json_string(brief));
    free(brief);
    return true;
}

static bool add_legend(json_t *query, Error *error) {
    const char *typed = json_string_value(json_object_get(query, "legend"));
    FILE *file = typed ? fopen(typed, "rbe") : NULL;
    if (!file) {
        return !typed || !typed[0] || strpbrk(typed, "#=:") ||
               fail(error, ERROR_STORAGE, "cannot read the legend %s: %s", typed, strerror(errno));
    }
    char text[LONG_TEXT_SIZE];
    bool read = legend_from_file(file, text, error);
    fclose(file);
    if (read) {
        json_object_set_new(query, "legend", json_string(text));
    } else {
        error_prefix(error, "in the legend, ");
    }
    return read;
}

bool sidecars_add_to_query(const char *path, json_t *query, Error *error) {
    if (!json_object_get(query, "epsg")) {
        add_sidecar(path, SIDECAR_PRJ, "prj", LONG_TEXT_SIZE, query);
    }
    add_sidecar(path, SIDECAR_TFW, "tfw", PARAM_TEXT_SIZE, query);
    return add_hdr(path, query, error) && add_aux(path, query, error) && add_legend(query, error);
}
