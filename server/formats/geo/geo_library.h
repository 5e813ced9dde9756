// PROJ and libgeotiff, loaded when first needed. Linked in, they and the 30 libraries that they
// bring would triple the time that every command takes to start.
#pragma once

#include "common/base/error.h"

#include <geotiff/geo_normalize.h>
#include <geotiff/geovalues.h>
#include <geotiff/xtiffio.h>
#include <proj.h>
#include <proj_experimental.h>

#define PROJ_FUNCTIONS(X)                                                                          \
    X(proj_as_proj_string)                                                                         \
    X(proj_as_wkt)                                                                                 \
    X(proj_context_create)                                                                         \
    X(proj_context_destroy)                                                                        \
    X(proj_context_get_database_path)                                                              \
    X(proj_context_set_enable_network)                                                             \
    X(proj_context_set_fileapi)                                                                    \
    X(proj_create)                                                                                 \
    X(proj_create_crs_to_crs_from_pj)                                                              \
    X(proj_crs_alter_geodetic_crs)                                                                 \
    X(proj_crs_get_coordinate_system)                                                              \
    X(proj_crs_get_sub_crs)                                                                        \
    X(proj_cs_get_axis_info)                                                                       \
    X(proj_destroy)                                                                                \
    X(proj_ellipsoid_get_parameters)                                                               \
    X(proj_get_ellipsoid)                                                                          \
    X(proj_get_id_auth_name)                                                                       \
    X(proj_get_id_code)                                                                            \
    X(proj_get_source_crs)                                                                         \
    X(proj_get_type)                                                                               \
    X(proj_identify)                                                                               \
    X(proj_info)                                                                                   \
    X(proj_int_list_destroy)                                                                       \
    X(proj_list_destroy)                                                                           \
    X(proj_list_get)                                                                               \
    X(proj_list_get_count)                                                                         \
    X(proj_log_func)                                                                               \
    X(proj_normalize_for_visualization)                                                            \
    X(proj_trans)                                                                                  \
    X(proj_uom_get_info_from_database)

#define GEOTIFF_FUNCTIONS(X)                                                                       \
    X(GTIFAttachPROJContext)                                                                       \
    X(GTIFFree)                                                                                    \
    X(GTIFFreeMemory)                                                                              \
    X(GTIFGetDefn)                                                                                 \
    X(GTIFGetProj4Defn)                                                                            \
    X(GTIFKeyGetASCII)                                                                             \
    X(GTIFKeyGetSHORT)                                                                             \
    X(GTIFKeySet)                                                                                  \
    X(GTIFNewEx)                                                                                   \
    X(GTIFWriteKeys)                                                                               \
    X(XTIFFInitialize)

// NOLINTNEXTLINE(bugprone-macro-parentheses): the second `name` is a declarator.
#define GEO_POINTER(name) __typeof__(name) *name;

typedef struct {
    PROJ_FUNCTIONS(GEO_POINTER)
    GEOTIFF_FUNCTIONS(GEO_POINTER)
} GeoLibrary;

// Call through it once geo_load() has succeeded: geo->proj_create(...).
extern const GeoLibrary *const geo;

// Also teaches libtiff the tags of GeoTIFF. Any thread may call it, any number of times.
bool geo_load(Error *error);

// Loads the libraries, and makes a context that prints nothing, never uses the network, and opens
// only PROJ's own files. Free it with geo->proj_context_destroy().
PJ_CONTEXT *geo_context_new(Error *error);
