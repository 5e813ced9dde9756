// Turns a sensor's reading into newtons, by a table of its own.
//
// A sensor and its resistor divide the supply, so a reading gives the sensor's conductance. That is
// nearly in proportion to force, and tables are interpolated in it.
#pragma once

#include "client-vr/floor/sensing/layout.h"
#include "common/base/buffer.h"
#include "common/base/error.h"

// With no table, the newtons at which a sensor reads half of full scale.
#define CALIBRATION_HALF_SCALE 200.0

enum {
    CURVE_MOST_POINTS = 16
};

typedef struct {
    double reading, newtons;
} CurvePoint;

// Both readings and forces rise. The first point, if there is any, is the tare: it has no force.
typedef struct {
    CurvePoint points[CURVE_MOST_POINTS];
    int count;
} Curve;

// Zeroed, it has the default curve everywhere.
typedef struct {
    Curve curves[LAYOUT_MOST_TILES][CORNER_COUNT];
} Calibration;

// Below the tare it is negative.
double curve_newtons(const Curve *curve, double reading);

// Moves the whole table, so that this reading is no force.
void curve_tare(Curve *curve, double reading);

// Takes the place of any point of about that force. Refuses one that would make the table fall.
bool curve_add(Curve *curve, CurvePoint point, Error *error);

// Errors name the line. Parsing changes `text`.
bool calibration_parse(Buffer *text, const Layout *layout, Calibration *calibration, Error *error);
void calibration_print(const Calibration *calibration, Buffer *text);

// An empty path, or one with no file, gives the defaults.
bool calibration_load(const char *path, const Layout *layout, Calibration *calibration,
                      Error *error);

// The file is replaced whole or not at all.
bool calibration_save(const char *path, const Calibration *calibration, Error *error);
