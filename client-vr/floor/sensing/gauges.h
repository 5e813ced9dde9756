// A tile's four sensors, frame by frame: their drift, their faults, and the force that they mean.
#pragma once

#include "client-vr/floor/sensing/calibration.h"

typedef enum {
    FAULT_NONE,
    FAULT_DEAD,
    FAULT_STUCK,
    FAULT_NOISY,
} SensorFault;

// By SensorFault: "is dead: ...".
extern const char *const sensor_fault_texts[];

typedef struct {
    SensorFault fault;
    bool was_pressed;
    double drift;  // newtons that it reads with no load
    double jitter; // the mean second difference of its readings
    int before[2]; // the last two readings
    int steady_reading, steady_frames;
    int unresponsive_frames;
} Gauge;

// Zeroed, they are ready.
typedef struct {
    Gauge corners[CORNER_COUNT];
    bool has_begun;
    int light_frames; // for how long the tile has borne too little for a person
} Gauges;

// A faulty sensor's force is estimated from the other three.
void gauges_read(Gauges *gauges, const Curve curves[CORNER_COUNT],
                 const uint16_t readings[CORNER_COUNT], float newtons[CORNER_COUNT]);
