#include "common/ops/underfoot/press.h"

#include "common/base/vector.h"
#include "common/terrain/material.h"

#include <math.h>

// Of the tread's grooves: metres, and the share of a shallow print that they may take.
#define GROOVE_DEPTH 0.005f
#define GROOVE_SHARE 0.4f

// The weight that packs fresh snow half way.
#define HALF_PACKING_WEIGHT 0.35f

// As multiples of what the load sinks into it: how much of a bump a sole flattens, and how high a
// mound may be.
#define MOST_FLATTENED 2.0f
#define HIGHEST_MOUND 8

// Packed ground has a bottom, so that a crowd digs no pit. It lies this many usual steps below
// where the load would sink to in one.
#define BOTTOM 1.0f

// Ground that is loose again may be dug below that, by at most this many usual steps.
#define BEDROCK 5.0f

// In usual steps: a bank that feet have raised takes less from half this height, and none at it.
// What is not compressed then stays under the crowd, which would else carry it out for ever.
#define HIGHEST_BANK 4.0f

// The ground under a sole, as a whole.
typedef struct {
    int32_t datum;            // a height, that the others are measured from
    double x, y, height;      // of its middle, in the plot's samples
    double east, south;       // its rise from one sample to the next
    double sinkage, yielding; // its sinkage if it were fresh, and as it is
    double depth;             // the mean of the sole's own
} Footing;

// Sums over the samples that the sole covers wholly.
typedef struct {
    double count, x, y, z, xx, xy, yy, xz, yz;
} Moments;

static void fit_plane(Footing *footing, Moments sum) {
    footing->x = sum.x / sum.count;
    footing->y = sum.y / sum.count;
    footing->height = sum.z / sum.count;
    // A single row of samples is taken to be level across.
    double xx = sum.xx - sum.x * footing->x + 1e-3;
    double yy = sum.yy - sum.y * footing->y + 1e-3;
    double xy = sum.xy - sum.x * footing->y;
    double xz = sum.xz - sum.x * footing->height;
    double yz = sum.yz - sum.y * footing->height;
    footing->east = (xz * yy - yz * xy) / (xx * yy - xy * xy);
    footing->south = (yz * xx - xz * xy) / (xx * yy - xy * xy);
}

static float packed_share(const Plot *plot, int i) {
    return (float)packing_of(plot->paint_b[i]) * (1.0f / FULL_PACKING);
}

// Whether the sole covers a sample wholly.
static INLINED bool is_under(const Imprint *imprint, int i) {
    return imprint->contact[i] >= 0.9f;
}

// Of a row, the samples from the first to the last that the sole covers wholly.
VECTORISED static Rect row_under(Imprint imprint, int y, int width) {
    int first = width, end = 0;
    for (int x = 0; x < width; x++) {
        int outside = is_under(&imprint, y * width + x) ? 0 : width;
        first = int_min(first, x + outside);
        end = int_max(end, x + 1 - outside);
    }
    return (Rect){first, y, end, y + 1};
}

static bool find_footing(const Plot *plot, const Imprint *imprint, Footing *found) {
    Footing footing = {0};
    Moments sum = {0};
    int width = rect_width(plot->area);
    for (int y = 0; y < rect_height(plot->area); y++) {
        Rect row = row_under(*imprint, y, width);
        for (int x = row.x0, i = y * width + x; x < row.x1; x++, i++) {
            if (!is_under(imprint, i) || plot->heights[i] == SAMPLE_VOID) {
                continue;
            }
            footing.datum = sum.count == 0 ? plot->heights[i] : footing.datum;
            double z = (double)plot->heights[i] - footing.datum;
            sum = (Moments){sum.count + 1,  sum.x + x,      sum.y + y,
                            sum.z + z,      sum.xx + x * x, sum.xy + x * y,
                            sum.yy + y * y, sum.xz + x * z, sum.yz + y * z};
            footing.sinkage += plot->sinkage[i];
            footing.yielding += plot->sinkage[i] * (1 - packed_share(plot, i));
            footing.depth += imprint->depth[i];
        }
    }
    if (footing.sinkage == 0) {
        return false;
    }
    fit_plane(&footing, sum);
    footing.sinkage /= sum.count;
    footing.yielding /= sum.count;
    footing.depth /= sum.count;
    *found = footing;
    return true;
}

// The sole where it comes to rest. Heights are in steps above the datum.
typedef struct {
    int32_t datum;
    float rim, east;      // its rim's height at the start of a row, and the rise along that
    float relief, groove; // how far its heel lies below its rim, and its grooves above its lugs
    float most_pressed, bottom, bedrock; // for each metre of sinkage
    float packs;                         // the share of the way to full packing that snow goes
} Pose;

// Packed ground lets the sole down less far, and takes a flatter print of it.
static Pose pose_on(const Footing *footing, Load load) {
    float per_sinkage = load.weight * load.per_metre;
    float relief = (float)(0.75 * footing->sinkage + 0.25 * footing->yielding) * per_sinkage;
    float descent = (float)footing->yielding * per_sinkage;
    return (Pose){
        .datum = footing->datum,
        .rim = (relief - descent) * (float)footing->depth,
        .east = (float)footing->east,
        .relief = relief,
        .groove = fminf(GROOVE_DEPTH * load.per_metre, GROOVE_SHARE * relief),
        .most_pressed = MOST_FLATTENED * per_sinkage,
        .bottom = per_sinkage + BOTTOM * load.per_metre,
        .bedrock = BEDROCK * load.per_metre,
        .packs = load.weight / (load.weight + HALF_PACKING_WEIGHT),
    };
}

// Takes away what the sole overlaps, and packs what it touches. Returns the steps to be heaped up.
VECTORISED static int64_t press_row(Plot plot, Imprint imprint, Pose pose, int first) {
    int64_t displaced = 0;
    int width = rect_width(plot.area);
    INDEPENDENT
    for (int x = 0; x < width; x++) {
        int i = first + x;
        float contact = imprint.contact[i];
        float below_rim = pose.relief * imprint.depth[i] - pose.groove * imprint.groove[i];
        float sole = pose.rim + pose.east * (float)x - contact * below_rim;
        float ground = (float)(int32_t)((uint32_t)plot.heights[i] - (uint32_t)pose.datum);
        float most = pose.most_pressed * plot.sinkage[i];
        float fresh = 1 - packed_share(&plot, i);
        float to_bottom = pose.bottom * plot.sinkage[i] + (float)plot.trodden[i];
        float room = clamp_float(to_bottom, most * fresh * fresh, most);
        room = clamp_float(to_bottom + pose.bedrock * plot.sinkage[i], 0, room);
        float overlap = clamp_float(ground - sole, 0, room * contact);
        int32_t pressed = (int32_t)(overlap + 0.5f);
        plot.change[i] = -pressed;

        displaced += pressed - (int32_t)((float)pressed * plot.compression[i]);
        float gain = (most > 0 ? contact : 0) * fresh * pose.packs * plot.packability[i];
        int packing = packing_of(plot.paint_b[i]) + (int32_t)(gain * FULL_PACKING + 0.9f);
        plot.paint_b[i] = with_packing(plot.paint_b[i], int_min(packing, FULL_PACKING));
    }
    return displaced;
}

// Little of the mound falls on harder ground, and none in a void. Returns the sum of the shares.
VECTORISED static int64_t share_out_heap(Plot plot, int32_t *restrict heap, float sinkage,
                                         float usual_depth) {
    int64_t total = 0;
    float per_sinkage = 1 / sinkage;
    float per_half_bank = 2 / (HIGHEST_BANK * usual_depth);
    for (int i = 0; i < plot.count; i++) {
        float welcome = clamp_float(plot.sinkage[i] * per_sinkage, 0.02f, 1) *
                        clamp_float(2 - (float)plot.trodden[i] * per_half_bank, 0, 1);
        heap[i] = plot.heights[i] == SAMPLE_VOID ? 0 : (int32_t)((float)heap[i] * welcome);
        total += heap[i];
    }
    return total;
}

// Rounding the running total keeps the sum exact.
static void heap_up(Plot plot, const int32_t *heap, double per_share) {
    int64_t shares = 0;
    int64_t given = 0;
    for (int i = 0; i < plot.count; i++) {
        if (heap[i] == 0) {
            continue;
        }
        shares += heap[i];
        int32_t amount = (int32_t)((int64_t)((double)shares * per_share + 0.5) - given);
        given += amount;
        plot.change[i] += amount;
    }
}

// What lands on packed ground is loose: a layer as thick as `cover` makes it fresh.
VECTORISED static void loosen(Plot plot, float cover) {
    float loosening = FULL_PACKING / cover;
    INDEPENDENT
    for (int i = 0; i < plot.count; i++) {
        int loosened = (int)clamp_float((float)plot.change[i] * loosening, 0, FULL_PACKING);
        int packing = int_max(packing_of(plot.paint_b[i]) - loosened, 0);
        plot.paint_b[i] = with_packing(plot.paint_b[i], packing);
    }
}

bool press(const Plot *plot, const Imprint *imprint, Load load) {
    Footing footing;
    if (!find_footing(plot, imprint, &footing)) {
        return false;
    }
    Pose pose = pose_on(&footing, load);
    double rim = pose.rim + footing.height - footing.east * footing.x;
    int64_t displaced = 0;
    for (int y = 0; y < rect_height(plot->area); y++) {
        pose.rim = (float)(rim + footing.south * (y - footing.y));
        displaced += press_row(*plot, *imprint, pose, y * rect_width(plot->area));
    }
    if (displaced == 0) {
        return true;
    }
    float usual_depth = (float)footing.sinkage * load.per_metre;
    double shares =
        (double)share_out_heap(*plot, imprint->heap, (float)footing.sinkage, usual_depth);
    if ((double)displaced * MOST_HEAP > shares * HIGHEST_MOUND * usual_depth * load.weight) {
        return false;
    }
    heap_up(*plot, imprint->heap, (double)displaced / shares);
    loosen(*plot, usual_depth);
    return true;
}
