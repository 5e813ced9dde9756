// Reads any bytes as each kind of text. Numbers must come out as strtod() has them.
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/formats/geo/arcinfo_prj.h"
#include "server/formats/geo/sidecar.h"
#include "server/formats/image/legend.h"
#include "server/formats/raw/hdr.h"
#include "server/formats/text/number.h"
#include "tests/fuzz/support/fuzz.h"

#include <math.h>
#include <string.h>

// The length picks the options, so that an example stays a file as people have them.
static void read_as_heights(FILE *file, size_t size) {
    ImportOptions options;
    params_reset(import_params, &options);
    text_copy(options.filename, sizeof options.filename, size % 2 ? "a.csv" : "a.xyz");
    options.layout = size % 5 < 2 ? (int)(size % 5) : -1;
    options.skip_cols = size % 7 == 0 ? 1 : -1;
    options.skip_rows = size % 11 == 0 ? 1 : -1;
    Error error = {0};
    Terrain *terrain = import_file(file, &options, &(Notes){0}, NULL, &error);
    assert(terrain || (error.code == ERROR_INVALID && error.message[0]));
    terrain_free(terrain);
}

static void read_as_legend(FILE *file, const char *typed) {
    char text[LONG_TEXT_SIZE];
    Legend legend;
    Error error;
    if (legend_parse(legend_from_file(file, text, &error) ? text : typed, &legend, &error)) {
        assert(isfinite(legend_height(&legend, legend.swatches[0].rgb)));
    }
}

// Its brief form must say the same.
static void read_as_aux(const char *text, size_t size) {
    Aux aux;
    Aux again;
    Error error;
    if (aux_parse(text, size, &aux, &error)) {
        char *brief = aux_to_text(&aux);
        bool is_read = aux_parse(brief, strlen(brief), &again, &error);
        assert(is_read && again.scale == aux.scale && again.offset == aux.offset &&
               strcmp(again.system, aux.system) == 0);
        free(brief);
    }
}

// With the file's bytes as those of the raster too.
static void read_as_hdr(FILE *file, const char *text) {
    ImportOptions options;
    params_reset(import_params, &options);
    text_copy(options.filename, sizeof options.filename, "a.bil");
    snprintf(options.hdr, sizeof options.hdr, "%s", text);
    RasterHeader header;
    // A system would only be PROJ's to read.
    if (hdr_parse(options.hdr, &header, &(Error){0}) && !header.system[0]) {
        terrain_free(import_file(file, &options, &(Notes){0}, NULL, &(Error){0}));
    }
}

static void read_as_numbers(const char *text) {
    while (*text) {
        size_t length = strspn(text, "0123456789+-.eE");
        char *end;
        double wanted = strtod(text, &end);
        double got;
        if (length > 0 && length < 100 && end == text + length) {
            bool is_read = number_read((Span){text, end}, '.', &got);
            assert(is_read && got == wanted);
        }
        text += length > 0 ? length : 1;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    FILE *file = fmemopen(text, size, "rb");
    read_as_heights(file, size);
    read_as_legend(file, text);
    read_as_hdr(file, text);
    read_as_numbers(text);
    tfw_parse(text, 2, 2, &(Georeference){0}, &(Error){0});
    read_as_aux(text, size);
    free(arcinfo_to_proj(text, &(double){0}, &(Error){0}));
    fclose(file);
    free(text);
    return 0;
}
