// What motion capture sees, moved from its room onto the floor.
#pragma once

#include "client-vr/floor/sensing/layout.h"

enum {
    MARKERS_MOST = 32,
    MARKER_NAME_SIZE = 64
};

typedef struct {
    char vicon[PARAM_TEXT_SIZE]; // where to listen; empty for nowhere
    Point centre;                // of the floor's surface, in the room's axes and unit
    double north;                // degrees clockwise, seen from above, from the room's +y (or -z)
    double toe;                  // degrees clockwise from an object's +x to its toe
    int up;                      // a CaptureUp
    int unit;                    // a CaptureUnit
} CaptureSettings;

typedef enum {
    CAPTURE_UP_Z,
    CAPTURE_UP_Y,
} CaptureUp;

typedef enum {
    CAPTURE_MILLIMETRES,
    CAPTURE_METRES,
} CaptureUnit;

extern const Param capture_params[];

// An object, as the capture system gives it.
typedef struct {
    char name[MARKER_NAME_SIZE];
    double position[3];
    double x_axis[3]; // the first column of its rotation
} MarkerPose;

typedef struct {
    char name[MARKER_NAME_SIZE];
    double seen; // seconds
    FloorSpot at;
    double height, heading;
    FloorSpot velocity; // m/s, over about the last tenth of a second
} Marker;

// Zeroed, it holds none.
typedef struct {
    Marker items[MARKERS_MOST];
    int count;
} Markers;

// Ignores a pose that stands for "hidden": all zero, or not finite.
void markers_see(Markers *markers, const CaptureSettings *settings, const Layout *layout,
                 const MarkerPose *pose, double time);

// Whether it was seen lately enough to be believed.
bool marker_is_live(const Marker *marker, double time);
