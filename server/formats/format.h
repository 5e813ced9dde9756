// What a file format has to provide, and what it is given. Private to this folder and those in it.
#pragma once

#include "server/formats/formats.h"
#include "server/formats/geo/aux_xml.h"
#include "server/formats/intake.h"
#include "server/formats/units.h"

// The options that only some formats have a use for.
enum {
    USES_RANGE = 1 << 0,
    USES_SIZE = 1 << 1,
    USES_BYTE_ORDER = 1 << 2,
    USES_NODATA = 1 << 3,
    USES_TABLE = 1 << 4, // --skip-rows, --skip-cols and --layout
    USES_DECIMAL = 1 << 5,
    USES_ENCODING = 1 << 6,
    USES_TILE = 1 << 7,
    USES_LEGEND = 1 << 8,
    USES_FIRST_ROW = 1 << 9,
    USES_DEPTH = 1 << 10,
    USES_ALL = 0xffff,
};

typedef enum {
    BYTES_LITTLE,
    BYTES_BIG,
} ByteOrder;

typedef enum {
    DEPTH_8,
    DEPTH_16,
    DEPTH_32,
} RawDepth;

typedef enum {
    Z_METRES,
    Z_FEET,
    Z_US_FEET,
} ZUnit;

typedef enum {
    LAYOUT_POINTS,
    LAYOUT_MATRIX,
} TableLayout;

typedef enum {
    DECIMAL_POINT,
    DECIMAL_COMMA,
} DecimalMark;

typedef enum {
    ENCODING_TERRAIN_RGB,
    ENCODING_TERRARIUM,
    ENCODING_GREY,
} Encoding;

extern const char *const encoding_names[];

typedef enum {
    ROW_NORTH,
    ROW_SOUTH,
} FirstRow;

typedef struct {
    FILE *file;
    int64_t size;           // bytes; not 0
    const char *name;       // without its folder; it may be empty
    const char *projection; // the text of a .prj that came with the file; or NULL
    const char *tfw;        // likewise, of a world file
    const char *hdr;        // and of an .hdr
    const Aux *aux;         // what an .aux.xml says, which may be nothing
    bool is_unpacked;       // from an archive
    const ImportOptions *options;
    Notes *notes;
    Intake *intake;
} Import;

typedef struct {
    const char *name;                    // with its article, for messages
    const char *const *extensions;       // NULL if the name tells nothing
    const char *signature;               // how every such file begins; NULL if there is no telling
    bool (*recognise)(const char *head); // by 16 bytes, in place of a signature; or NULL
    // Of a text format: reads the first lines, and tells whether the file is of it. Else NULL.
    bool (*fits_text)(const Import *import);
    unsigned uses;
    // Starts the intake and gives it every sample. The file is at its start.
    bool (*read)(const Import *import, Error *error);
} Importer;

#define EXTENSIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

extern const Importer bil_importer, hgt_importer, png_importer, r32_importer;
extern const Importer ascii_grid_importer, table_importer;
extern const Importer gzip_importer, jpeg_importer, r16_importer, raw_importer, tiff_importer,
    zip_importer;

// Tells the file's format, and reads it into the intake.
bool import_any(const Import *import, Error *error);

const char *import_without_folder(const char *path);

// For a command in a message: the file's name if a shell would take it as it is, else "FILE".
const char *import_name_in_command(const Import *import);

// Fails, and says how GDAL converts it.
bool import_refuse_unknown(const Import *import, Error *error);

// Sets `size`.
bool import_measure(Import *import, Error *error);

// Reads exactly `size` bytes.
bool import_read(const Import *import, void *bytes, size_t size, Error *error);
bool import_seek(const Import *import, int64_t offset, Error *error);

// For a file that does not say where it lies; a sidecar may. Cells are those of the options;
// else of the sidecar; else `known`, unless that is NULL; else 1 m, with a note.
bool import_grid(const Import *import, int64_t width, int64_t height, const double known[2],
                 Grid *grid, Error *error);

// For a file that says where it lies. The system is that of --epsg, else of the .aux.xml, else of
// `place`, else of the .prj, else none. Cells are those of the options, else measured in that
// system.
bool import_placed_grid(const Import *import, int64_t width, int64_t height,
                        const Georeference *place, Grid *grid, Error *error);

// The same, for a file that may name no system. If it does not, its coordinates look like degrees
// and nothing else has a say, it is refused. `says_degrees` is for one that shows they are.
bool import_guessed_grid(const Import *import, int64_t width, int64_t height, Georeference place,
                         bool says_degrees, Grid *grid, Error *error);

// Whether an option or a sidecar names the coordinate system.
bool import_has_system(const Import *import);

// Says how many metres a unit of the file's heights is, unless --z-unit or the .aux.xml does. The
// intake converts. A negative unit is one of depths: it gets a note, since files that say so hold
// heights as often.
void import_z_unit(const Import *import, double declared);

// For a file that gives no unit for its heights: notes that they may be feet, if its map is.
void import_note_feet(const Import *import, const Grid *grid);

// Of the option `range`, which may have been left out.
bool range_check(const double range[2], Error *error);
