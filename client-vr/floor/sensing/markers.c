#include "client-vr/floor/sensing/markers.h"

#include "client-vr/floor/sensing/spot.h"
#include "common/base/text.h"

#include <string.h>

#define LIVE_SECONDS 0.1
#define VELOCITY_SECONDS 0.1
#define FARTHEST 1e7 // in the room's unit
#define FASTEST 10.0 // m/s; anything faster is one marker taken for another

const Param capture_params[] = {
    {PARAM(CaptureSettings, vicon, PARAM_TEXT),
     .help = "Where to listen for Vicon's UDP object stream: 51001 on this machine alone, or "
             "0.0.0.0:51001 for the network."},
    {PARAM(CaptureSettings, centre, PARAM_POINT), .min = -1e6, .max = 1e6,
     .help = "The middle of the floor's surface, as motion capture measures it."},
    {PARAM(CaptureSettings, north, PARAM_NUMBER), .unit = "degrees", .min = -360, .max = 360,
     .help = "From the room's +y (-z if y is up) clockwise to the floor's north."},
    {PARAM(CaptureSettings, toe, PARAM_NUMBER), .unit = "degrees", .min = -360, .max = 360,
     .help = "From a shoe's own +x clockwise to its toe."},
    {PARAM(CaptureSettings, up, PARAM_CHOICE), .choices = (const char *const[]){"z", "y", NULL},
     .help = "The room's axis that points up."},
    {PARAM(CaptureSettings, unit, PARAM_CHOICE), .choices = (const char *const[]){"mm", "m", NULL},
     .help = "What motion capture measures in."},
    {0},
};

// A vector of the right-handed room, in the floor's axes, with z for height.
static Point onto_floor(const CaptureSettings *settings, const double room[3]) {
    bool z_is_up = settings->up == CAPTURE_UP_Z;
    FloorSpot level = {room[0], z_is_up ? -room[1] : room[2]};
    FloorSpot north = spot_from_heading(settings->north);
    return (Point){spot_right_of(north, level), -spot_dot(north, level), room[z_is_up ? 2 : 1]};
}

static bool is_visible(const MarkerPose *pose) {
    bool is_zero = true;
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(pose->position[axis]) < FARTHEST && fabs(pose->x_axis[axis]) < 2)) {
            return false;
        }
        is_zero &= pose->position[axis] == 0;
    }
    return !is_zero;
}

// A newcomer takes a free place, or that of one no longer seen. NULL if there is neither.
static Marker *marker_named(Markers *markers, const char *name, double time) {
    Marker *spare = markers->count < MARKERS_MOST ? &markers->items[markers->count] : NULL;
    for (int i = 0; i < markers->count; i++) {
        if (strcmp(markers->items[i].name, name) == 0) {
            return &markers->items[i];
        }
        if (!marker_is_live(&markers->items[i], time)) {
            spare = &markers->items[i];
        }
    }
    if (spare) {
        markers->count += spare == &markers->items[markers->count];
        *spare = (Marker){.seen = -INFINITY};
        text_copy(spare->name, sizeof spare->name, name);
    }
    return spare;
}

// Each move adds to the velocity, which fades with time. So packets that come in a bunch count the
// same as those that come evenly.
static FloorSpot next_velocity(const Marker *marker, FloorSpot at, double time) {
    if (!marker_is_live(marker, time)) {
        return (FloorSpot){0};
    }
    double elapsed = time - marker->seen;
    FloorSpot velocity =
        spot_moved(spot_times(marker->velocity, VELOCITY_SECONDS), spot_minus(at, marker->at), 1);
    velocity = spot_times(velocity, 1 / (VELOCITY_SECONDS + elapsed));
    return spot_length(velocity) < FASTEST ? velocity : (FloorSpot){0};
}

void markers_see(Markers *markers, const CaptureSettings *settings, const Layout *layout,
                 const MarkerPose *pose, double time) {
    Marker *marker = is_visible(pose) ? marker_named(markers, pose->name, time) : NULL;
    if (!marker) {
        return;
    }
    double metres = settings->unit == CAPTURE_METRES ? 1 : 0.001;
    const double *room = pose->position;
    Point centre = settings->centre;
    Point place = onto_floor(
        settings, (double[]){room[0] - centre.x, room[1] - centre.y, room[2] - centre.z});
    FloorSpot at = {layout->columns * layout->tile / 2 + place.x * metres,
                    layout->rows * layout->tile / 2 + place.y * metres};
    Point axis = onto_floor(settings, pose->x_axis);
    marker->velocity = next_velocity(marker, at, time);
    marker->at = at;
    marker->height = place.z * metres;
    marker->heading = fmod(spot_heading((FloorSpot){axis.x, axis.y}) + settings->toe + 360, 360);
    marker->seen = time;
}

bool marker_is_live(const Marker *marker, double time) {
    return time - marker->seen <= LIVE_SECONDS;
}
