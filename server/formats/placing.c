// Gives an import its cells, its place on Earth and its unit of height, from what the file and the
// options say.
#include "server/formats/format.h"
#include "server/formats/geo/crs.h"
#include "server/formats/geo/sidecar.h"

#include <math.h>
#include <string.h>

// Cells finer than these are seldom metres: the first anywhere, the second away from the origin.
#define FINEST_IN_METRES 0.01
#define FINEST_IN_PLACED_METRES 0.2

// Projections that are meant for a region keep within this share of its true lengths.
#define NOTABLE_STRETCH 0.05

static const double metres_per[] = {
    [Z_METRES] = 1, [Z_FEET] = METRES_PER_FOOT, [Z_US_FEET] = METRES_PER_US_FOOT};

void import_z_unit(const Import *import, double declared) {
    int chosen = import->options->z_unit;
    double beside = metres_in_unit(import->aux->unit, strlen(import->aux->unit));
    import->intake->z_unit = chosen >= 0  ? metres_per[chosen]
                             : beside > 0 ? beside
                                          : fabs(declared);
    if (declared < 0 && isnan(import->options->z_scale)) {
        notes_add(import->notes, "The file speaks of depths, but they were taken as heights. If "
                                 "they count downward, give --z-scale -1.");
    }
}

void import_note_feet(const Import *import, const Grid *grid) {
    CrsFacts facts;
    if (import->options->z_unit < 0 && import->intake->z_unit == 1 && !import->aux->unit[0] &&
        crs_describe(&grid->place, &facts, &(Error){0}) && !facts.is_geographic &&
        facts.unit != 1) {
        notes_add(import->notes, "Took the heights as metres, though the map is not in metres. If "
                                 "they are feet, give --z-unit us-ft or --z-unit ft.");
    }
}

bool import_has_system(const Import *import) {
    return import->options->epsg != 0 || import->aux->system[0] || import->projection;
}

// Leaves `place` as it is if neither --epsg nor a sidecar has a say.
static bool choose_system(const Import *import, Georeference *place, Error *error) {
    double z_unit = import->intake->z_unit;
    bool chosen = true;
    if (import->options->epsg != 0) {
        chosen = crs_set_epsg(place, (int)import->options->epsg, &z_unit, error);
    } else if (import->aux->system[0]) {
        chosen = crs_set_text(place, import->aux->system, &z_unit, error);
        if (!chosen) {
            error_prefix(error, "in the .aux.xml file, ");
        }
    } else if (import->projection && !crs_is_known(place)) {
        chosen = crs_set_text(place, import->projection, &z_unit, error);
        if (!chosen) {
            error_prefix(error, "in the .prj file, ");
        }
    }
    import_z_unit(import, z_unit);
    return chosen;
}

bool import_grid(const Import *import, int64_t width, int64_t height, const double known[2],
                 Grid *grid, Error *error) {
    if (import->aux->has_transform || import->tfw) {
        Georeference place;
        bool is_placed = import->aux->has_transform
                             ? aux_place(import->aux, width, height, &place, error)
                             : tfw_parse(import->tfw, width, height, &place, error);
        return is_placed && import_guessed_grid(import, width, height, place, false, grid, error);
    }
    const double *cell = isnan(import->options->cell[0]) ? known : import->options->cell;
    if (!cell) {
        notes_add(import->notes, "Assumed cells of 1 m; --cell sets their size.");
    }
    if (import->options->epsg != 0) {
        notes_add(import->notes, "The file does not say where it lies, so --epsg cannot place it.");
    }
    return framing_file_grid(import->options, width, height, cell ? cell : (double[]){1, 1}, grid,
                             error) &&
           choose_system(import, &grid->place, error);
}

static void note_stretch(const Import *import, const Grid *grid) {
    double scale[2];
    if (isnan(import->options->cell[0]) && crs_ground_scale(grid, scale) &&
        fmax(fabs(scale[0] - 1), fabs(scale[1] - 1)) > NOTABLE_STRETCH) {
        notes_add(import->notes,
                  "The projection stretches the ground here, and cells were taken as on the map. "
                  "For their true size, give --cell %.5g,%.5g.",
                  grid->cell_x * scale[0], grid->cell_y * scale[1]);
    }
}

bool import_placed_grid(const Import *import, int64_t width, int64_t height,
                        const Georeference *place, Grid *grid, Error *error) {
    Georeference chosen = *place;
    chosen.known = true;
    double cell[2] = {import->options->cell[0], import->options->cell[1]};
    if (!choose_system(import, &chosen, error) ||
        (isnan(cell[0]) && !crs_cell_size(&chosen, height, cell, error)) ||
        !framing_file_grid(import->options, width, height, cell, grid, error)) {
        return false;
    }
    grid->place = chosen;
    note_stretch(import, grid);
    return true;
}

static bool could_be_degrees(const Georeference *place, int64_t width, int64_t height) {
    double east = place->x + (double)(width - 1) * place->dx;
    double south = place->y + (double)(height - 1) * place->dy;
    return place->x >= -181 && east <= 361 && south >= -91 && place->y <= 91;
}

static bool looks_like_degrees(const Georeference *place, int64_t width, int64_t height) {
    double south = place->y + (double)(height - 1) * place->dy;
    bool is_at_origin =
        fabs(place->x) <= place->dx && fmin(fabs(south), fabs(place->y)) <= -place->dy;
    bool circles_the_earth = fabs((double)width * place->dx - 360) <= 1.5 * place->dx && south < 0;
    return could_be_degrees(place, width, height) &&
           (circles_the_earth ||
            place->dx < (is_at_origin ? FINEST_IN_METRES : FINEST_IN_PLACED_METRES));
}

bool import_guessed_grid(const Import *import, int64_t width, int64_t height, Georeference place,
                         bool says_degrees, Grid *grid, Error *error) {
    bool has_system = import_has_system(import) || crs_is_known(&place);
    if (!has_system && says_degrees && could_be_degrees(&place, width, height)) {
        place.epsg = EPSG_WGS84;
        notes_add(import->notes, "Took the longitudes and latitudes as WGS 84; --epsg sets that.");
    } else if (!has_system && isnan(import->options->cell[0])) {
        if (looks_like_degrees(&place, width, height)) {
            return fail(
                error, ERROR_INVALID,
                "the coordinates look like degrees (cells of %g, from %g, %g), and the file "
                "does not say. If they are, give --epsg 4326; if they are metres, give "
                "--cell %.10g,%.10g",
                place.dx, place.x, place.y, place.dx, -place.dy);
        }
        notes_add(import->notes,
                  "The file names no coordinate system, so its units are taken as metres; --epsg "
                  "names one.");
    }
    return import_placed_grid(import, width, height, &place, grid, error);
}
