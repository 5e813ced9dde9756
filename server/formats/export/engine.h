// What each game engine wants of a terrain, and how a world is cut to fit it.
#pragma once

#include "server/formats/export/exporter.h"

typedef struct Engine Engine;

// Equal tiles, most often just one. Neighbours share the samples of their common edge.
typedef struct {
    const Engine *engine;
    const char *folder;    // of its files: empty, or ending in a slash
    int columns, rows;     // of tiles
    int width, height;     // samples of a tile
    double size_x, size_y; // metres of a tile, from its first sample to its last
} Layout;

// All that a bundle's README tells.
typedef struct {
    Layout layout;
    // For an engine whose cells are square, where those of `layout` are not; else no columns.
    Layout true_shape;
    double min, max; // the heights of 0 and 65535
    double water;    // NAN in a dry world
    bool has_voids;
    bool has_scenery;
} Bundle;

#define SCENERY_LIST "scenery.csv"

// In an engine's own axes and units, for a mesh as that engine imports it from glTF.
typedef struct {
    double x, y, z;
    double yaw; // degrees
} EnginePose;

struct Engine {
    const char *name;
    const int *sides;      // the legal ones, rising; ends with 0
    const char *extension; // of the heights: "png", or a name for 16 bits with no header
    RowOrder order;        // of the heights' rows, and of the tiles' numbers
    bool takes_splats;     // four weights to an image, in place of one
    bool has_square_cells; // and tiles of its own, into which it cuts what it is given
    void (*write_steps)(FILE *readme, const Bundle *bundle);
    // `at` is east, south and up, and `turn` clockwise. `depth` is the ground's, north to south.
    EnginePose (*pose)(Point at, double turn, double depth);
    const char *scenery_steps; // for the README
};

// By the choices of the option `for`.
extern const Engine engines[];

// The fewest tiles of at most `largest_side`, and the smallest that keep the detail. With 0, they
// may be as large as the engine allows.
bool layout_fit(const Engine *engine, const Grid *grid, int largest_side, Layout *layout,
                Error *error);

// Of any size, with square cells. It has no columns if the engine has no need of it.
Layout layout_true_shape(const Layout *layout, const Grid *grid);

// The name of a tile's file, which the caller frees. Rows count from the north.
char *layout_file_name(const Layout *layout, const char *stem, const char *extension, int column,
                       int row);

void engine_write_readme(FILE *readme, const Bundle *bundle);
