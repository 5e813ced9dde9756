#include "client-vr/floor/sensing/contacts.h"

#include "client-vr/floor/sensing/spot.h"
#include "common/base/numeric.h"

#include <string.h>

#define RELEASE_SHARE 0.5    // of the threshold: a foot keeps or gains a tile with this much
#define DROPOUT_SECONDS 0.03 // a foot outlasts so long a gap, if any other load goes on
#define LEAST_APART 0.16     // metres between the pressures of two feet
#define TRUSTED_FORCES 3.0   // thresholds; under that, noise moves a centre of pressure too much
#define LIFTED_SHARE 0.06    // of a shared tile's load: less is taken as none

typedef struct {
    double force;
    FloorSpot moment;
} Load;

void contacts_start(Contacts *contacts, const Layout *layout, const StepSettings *settings) {
    *contacts = (Contacts){.layout = *layout, .settings = *settings};
    memset(contacts->owners, -1, sizeof contacts->owners);
}

static int tiles_under(const Contacts *contacts, int index) {
    int count = 0;
    for (int tile = 0; tile < layout_tile_count(&contacts->layout); tile++) {
        count += contacts->owners[tile][0] == index || contacts->owners[tile][1] == index;
    }
    return count;
}

// -1 if there are too many.
static int contact_begin(Contacts *contacts, FloorSpot pressure) {
    for (int i = 0; i < FEET_MOST; i++) {
        if (!contacts->items[i].is_down) {
            contacts->items[i] = (Contact){
                .is_down = true,
                .is_new = true,
                .sole = sole_new(pressure, contacts->settings.shoe),
                .pressure = pressure,
            };
            return i;
        }
    }
    return -1;
}

// The nearest foot that could be pressing there.
static int contact_covering(const Contacts *contacts, FloorSpot spot, int except) {
    int best = -1;
    double nearest = INFINITY;
    for (int i = 0; i < FEET_MOST; i++) {
        const Contact *contact = &contacts->items[i];
        double distance = spot_distance(contact->pressure, spot);
        if (contact->is_down && i != except && distance < nearest &&
            sole_covers(&contact->sole, spot, SOLE_PIECE)) {
            best = i;
            nearest = distance;
        }
    }
    return best;
}

static void assign_tiles(Contacts *contacts, const Forces *forces) {
    double threshold = contacts->settings.threshold;
    for (int tile = 0; tile < layout_tile_count(&contacts->layout); tile++) {
        int8_t *owners = contacts->owners[tile];
        double force = forces_on_tile(forces, tile);
        if (force < RELEASE_SHARE * threshold) {
            owners[0] = owners[1] = -1;
        } else if (owners[0] < 0) {
            FloorSpot pressure = forces_centre_of_pressure(forces, &contacts->layout, tile);
            int owner = contact_covering(contacts, pressure, -1);
            owners[0] = (int8_t)(owner < 0 && force >= threshold ? contact_begin(contacts, pressure)
                                                                 : owner);
        }
    }
}

static FloorSpot within_tile(const Layout *layout, int tile, FloorSpot spot) {
    FloorSpot centre = layout_tile_centre(layout, tile);
    double half = layout->tile / 2;
    return (FloorSpot){clamp(spot.x, centre.x - half, centre.x + half),
                       clamp(spot.y, centre.y - half, centre.y + half)};
}

static void load_add(Load *load, FloorSpot spot, double force) {
    load->force += force;
    load->moment = spot_moved(load->moment, spot, force);
}

// A newcomer is known only by the way that it draws the pressure from the foot beside it. It lies
// that way, a stance apart, or as far as the pressure has gone.
static void place_newcomer(const Layout *layout, int tile, Contact *newcomer, FloorSpot pressure) {
    FloorSpot offset = spot_minus(pressure, newcomer->beside);
    double distance = fmax(LEAST_APART, spot_length(offset));
    bool is_farther = distance > spot_distance(newcomer->sole.landing, newcomer->beside);
    if (newcomer->sole.age < 0.15 && (is_farther || newcomer->sole.age < 0.05)) {
        FloorSpot place = spot_moved(newcomer->beside, spot_unit(offset), distance);
        newcomer->sole.landing = newcomer->sole.pressure = within_tile(layout, tile, place);
    }
}

// By the law of the lever, between where the two feet stand.
static void share_tile(Contacts *contacts, int tile, FloorSpot pressure, double force,
                       Load *loads) {
    const int8_t *owners = contacts->owners[tile];
    Contact *newcomer = &contacts->items[owners[1]];
    place_newcomer(&contacts->layout, tile, newcomer, pressure);
    FloorSpot first = newcomer->beside;
    FloorSpot second = within_tile(&contacts->layout, tile, newcomer->sole.landing);
    FloorSpot span = spot_minus(second, first);
    double share = spot_dot(spot_minus(pressure, first), span) / fmax(spot_dot(span, span), 1e-6);
    share = share < LIFTED_SHARE ? 0 : share > 1 - LIFTED_SHARE ? 1 : share;
    load_add(&loads[owners[0]], share == 0 ? pressure : first, force * (1 - share));
    load_add(&loads[owners[1]], share == 1 ? pressure : second, force * share);
}

// Pressure that has left a tile's one foot is another foot's.
static void look_for_second_foot(Contacts *contacts, int tile, FloorSpot pressure, double force) {
    int8_t *owners = contacts->owners[tile];
    Contact *owner = &contacts->items[owners[0]];
    if (force < TRUSTED_FORCES * contacts->settings.threshold ||
        sole_covers(&owner->sole, pressure,
                    tiles_under(contacts, owners[0]) > 1 ? SOLE_PIECE : SOLE_WHOLE)) {
        return;
    }
    int other = contact_covering(contacts, pressure, owners[0]);
    if (other < 0) {
        other = contact_begin(contacts, pressure);
    }
    if (other < 0) {
        return;
    }
    owners[1] = (int8_t)other;
    FloorSpot way = sole_direction(&owner->sole), middle = sole_middle(&owner->sole);
    double reach = 0.42 * owner->sole.length;
    double along = clamp(spot_dot(way, spot_minus(pressure, middle)), -reach, reach);
    contacts->items[other].beside =
        within_tile(&contacts->layout, tile, spot_moved(middle, way, along));
}

static void gather_loads(Contacts *contacts, const Forces *forces, Load *loads) {
    for (int tile = 0; tile < layout_tile_count(&contacts->layout); tile++) {
        const int8_t *owners = contacts->owners[tile];
        if (owners[0] < 0) {
            continue;
        }
        double force = forces_on_tile(forces, tile);
        FloorSpot pressure = forces_centre_of_pressure(forces, &contacts->layout, tile);
        if (owners[1] < 0) {
            look_for_second_foot(contacts, tile, pressure, force);
        }
        if (owners[1] < 0) {
            load_add(&loads[owners[0]], pressure, force);
        } else {
            share_tile(contacts, tile, pressure, force, loads);
        }
    }
}

static void contact_end(Contacts *contacts, int index) {
    contacts->items[index].is_down = false;
    for (int tile = 0; tile < layout_tile_count(&contacts->layout); tile++) {
        int8_t *owners = contacts->owners[tile];
        if (owners[0] == index) {
            owners[0] = owners[1];
            owners[1] = -1;
        } else if (owners[1] == index) {
            owners[1] = -1;
        }
    }
}

static void bear(Contacts *contacts, int index, const Load *load, double seconds) {
    Contact *contact = &contacts->items[index];
    contact->force = load->force;
    if (load->force <= 0) {
        contact->unloaded += seconds;
        if (contact->unloaded > DROPOUT_SECONDS || tiles_under(contacts, index) == 0) {
            contact_end(contacts, index);
        }
        return;
    }
    contact->unloaded = 0;
    contact->peak = fmax(contact->peak, load->force);
    contact->pressure = spot_times(load->moment, 1 / load->force);
    sole_press(&contact->sole, contact->pressure, load->force, contact->is_new ? 0 : seconds);
}

void contacts_update(Contacts *contacts, const Forces *forces, double seconds) {
    Load loads[FEET_MOST] = {0};
    for (int i = 0; i < FEET_MOST; i++) {
        contacts->items[i].is_new = false;
    }
    assign_tiles(contacts, forces);
    gather_loads(contacts, forces, loads);
    for (int i = 0; i < FEET_MOST; i++) {
        if (contacts->items[i].is_down) {
            bear(contacts, i, &loads[i], seconds);
        }
    }
}
