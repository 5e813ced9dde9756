#include "server/formats/geo/geo_library.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/formats/geo/proj_files.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const char *name;
    size_t offset; // in a GeoLibrary
} Symbol;

#define SYMBOL(name) {#name, offsetof(GeoLibrary, name)},

static const Symbol proj_symbols[] = {PROJ_FUNCTIONS(SYMBOL)};
static const Symbol geotiff_symbols[] = {GEOTIFF_FUNCTIONS(SYMBOL)};

static GeoLibrary library;
static Error load_error;
static char *proj_folders;

const GeoLibrary *const geo = &library;

static bool load_symbols(const char *file, const Symbol *symbols, int count) {
    void *handle = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    for (int i = 0; i < count; i++) {
        void *function = handle ? dlsym(handle, symbols[i].name) : NULL;
        if (!function) {
            return fail(&load_error, ERROR_UNAVAILABLE,
                        "coordinate systems need PROJ and libgeotiff to be installed: %s",
                        dlerror());
        }
        memcpy((char *)&library + symbols[i].offset, &function, sizeof function);
    }
    return true;
}

static void log_nothing(void *context, int level, const char *message) {
    (void)context;
    (void)level;
    (void)message;
}

// NULL stands for the default context, of which PROJ's parsers make copies for themselves.
static void confine(PJ_CONTEXT *context) {
    geo->proj_log_func(context, NULL, log_nothing);
    geo->proj_context_set_enable_network(context, false);
    geo->proj_context_set_fileapi(context, &confined_files, proj_folders);
}

static void load(void) {
    if (load_symbols(PROJ_SONAME, proj_symbols, COUNT_OF(proj_symbols)) &&
        load_symbols(GEOTIFF_SONAME, geotiff_symbols, COUNT_OF(geotiff_symbols))) {
        geo->XTIFFInitialize();
        proj_folders = text_format("%s", geo->proj_info().searchpath);
        confine(NULL);
    }
}

bool geo_load(Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return load_error.code == ERROR_NONE || fail(error, load_error.code, "%s", load_error.message);
}

PJ_CONTEXT *geo_context_new(Error *error) {
    if (!geo_load(error)) {
        return NULL;
    }
    PJ_CONTEXT *context = geo->proj_context_create();
    confine(context);
    if (!geo->proj_context_get_database_path(context)) {
        geo->proj_context_destroy(context);
        error_set(error, ERROR_UNAVAILABLE,
                  "PROJ cannot find its database, proj.db: install its data, or set PROJ_DATA");
        return NULL;
    }
    return context;
}
