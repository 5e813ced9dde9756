#include "client-vr/world/scenery/planner.h"

#include "common/base/heap.h"
#include "common/base/memory.h"
#include "common/scenery/recipe_text.h"

#include <math.h>

// An object's size over its distance, from which it deserves such a mesh.
#define FULL_ANGLE 0.4
#define MIDDLE_ANGLE 0.06

enum {
    // Full meshes take a few megabytes each, so only the first slots hold them.
    FULL_SLOTS = 32,
    MOST_FULL_DRAWS = 16,
    MOST_FULL_TRIANGLES = MOST_MESH_TRIANGLES * 2 / 5,
    // The other draws are left for meshes that many objects can borrow.
    MOST_OWN_DRAWS = MOST_MESH_DRAWS * 2 / 3,
    NO_MESH = -1,
};

typedef struct {
    int slot, object;
} Use;

// What has been spent in one round.
typedef struct {
    Use uses[MOST_MESH_USES];
    int use_count, draws, full_draws;
} Spending;

static ShapeUpload build(const Census *census, int kind, SceneryLevel level, int slot) {
    ShapeUpload upload = {slot, census->kinds[kind].radius, census->kinds[kind].top, {0}};
    SceneryRecipe recipe = {0};
    Error unknown; // the census has read it already
    if (scenery_recipe_from_text(census->recipes.items[kind].text, &recipe, &unknown)) {
        SceneryMesh mesh = scenery_build(&recipe, level);
        upload.shape = scenery_mesh_flatten(&mesh);
        scenery_mesh_free(&mesh);
        scenery_recipe_free(&recipe);
    }
    return upload;
}

static void build_cards(Planner *planner) {
    StandIns *stand_ins = &planner->stand_ins;
    SceneryPlan *plan = &planner->plan;
    while ((stand_ins->taken & ~stand_ins->ready) && plan->new_card_count < MOST_NEW_CARDS) {
        int slot = __builtin_ctzll(stand_ins->taken & ~stand_ins->ready);
        plan->new_cards[plan->new_card_count++] =
            build(&planner->census, stand_ins->kinds[slot], SCENERY_MIDDLE, slot);
        stand_ins->ready |= UINT64_C(1) << slot;
    }
    plan->ready_cards = stand_ins->ready;
    plan->is_final = !(stand_ins->taken & ~stand_ins->ready);
}

// The slot that holds a mesh, or else the one that has been idle the longest.
static int slot_for(const Planner *planner, uint64_t key, SceneryLevel level) {
    int idlest = level == SCENERY_FULL ? 0 : FULL_SLOTS;
    int end = level == SCENERY_FULL ? FULL_SLOTS : MESH_SLOTS;
    for (int slot = idlest; slot < end; slot++) {
        if (planner->meshes[slot].key == key) {
            return slot;
        }
        idlest = planner->meshes[slot].used_in < planner->meshes[idlest].used_in ? slot : idlest;
    }
    return idlest;
}

// Builds it if need be, unless enough has been built in this round.
static bool hold(Planner *planner, int kind, SceneryLevel level, int slot, uint64_t key) {
    SceneryPlan *plan = &planner->plan;
    if (planner->meshes[slot].key == key) {
        return true;
    }
    if (plan->new_mesh_count == MOST_NEW_MESHES) {
        plan->is_final = false;
        return false;
    }
    ShapeUpload upload = build(&planner->census, kind, level, slot);
    plan->new_meshes[plan->new_mesh_count++] = upload;
    planner->meshes[slot] = (HeldMesh){key, upload.shape.triangle_count, planner->round - 1};
    return true;
}

// Pays for one use of a mesh, and gives its slot; or NO_MESH.
static int afford(Planner *planner, Spending *spent, int kind, SceneryLevel level, bool may_draw) {
    bool is_full = level == SCENERY_FULL;
    int left = (is_full ? MOST_FULL_TRIANGLES : MOST_MESH_TRIANGLES) - planner->plan.triangles;
    uint64_t key = mix64(planner->census.recipes.items[kind].hash + level);
    int slot = slot_for(planner, key, level);
    HeldMesh *mesh = &planner->meshes[slot];
    bool is_drawn = mesh->key == key && mesh->used_in == planner->round;
    // Little is built in vain: what would be left unused could push out what is needed.
    int least = is_full ? MOST_FULL_TRIANGLES / 4 : SCENERY_MIDDLE_TRIANGLES;
    if (left < least || !(is_drawn || may_draw) || !hold(planner, kind, level, slot, key)) {
        return NO_MESH;
    }
    spent->draws += !is_drawn;
    spent->full_draws += !is_drawn && is_full;
    mesh->used_in = planner->round;
    if (mesh->triangles > MOST_MESH_TRIANGLES - planner->plan.triangles) {
        return NO_MESH;
    }
    planner->plan.triangles += mesh->triangles;
    return slot;
}

static void give_mesh(Planner *planner, Spending *spent, int object, double angle) {
    int kind = planner->census.kind_of[object];
    int slot = NO_MESH;
    if (angle > FULL_ANGLE) {
        bool may_draw = spent->full_draws < MOST_FULL_DRAWS && spent->draws < MOST_OWN_DRAWS;
        slot = afford(planner, spent, kind, SCENERY_FULL, may_draw);
    }
    if (slot == NO_MESH) {
        slot = afford(planner, spent, kind, SCENERY_MIDDLE, spent->draws < MOST_OWN_DRAWS);
    }
    if (slot == NO_MESH) {
        slot = afford(planner, spent, planner->census.kinds[kind].stand_in, SCENERY_MIDDLE,
                      spent->draws < MOST_MESH_DRAWS);
    }
    if (slot != NO_MESH) {
        spent->uses[spent->use_count++] = (Use){slot, object};
        planner->plan.has_mesh[object] = UINT8_MAX;
    }
}

static double angle_of(const Grid *grid, Point eye, Cell cell) {
    double east = eye.x - clamp(eye.x, cell.west * grid->cell_x, cell.east * grid->cell_x);
    double south = eye.y - clamp(eye.y, cell.north * grid->cell_y, cell.south * grid->cell_y);
    return cell.largest / fmax(sqrt(east * east + south * south + eye.z * eye.z), 1e-3);
}

static void push_cells(const Planner *planner, Point eye, Heap *heap) {
    for (int i = 0; i < planner->census.cell_count; i++) {
        double angle = angle_of(&planner->grid, eye, planner->census.cells[i]);
        heap_push(heap, (HeapEntry){.key = -angle, .item = (uint32_t)i});
    }
}

static void push_objects(const Planner *planner, Point eye, CardRun run, Heap *heap) {
    for (int i = run.first; i < run.first + run.count; i++) {
        const PlacedObject *object = &planner->census.objects[i];
        Cell spot = {object->column, object->row, object->column, object->row, object_size(object)};
        double angle = angle_of(&planner->grid, eye, spot);
        if (angle > MIDDLE_ANGLE) {
            heap_push(heap, (HeapEntry){.key = -angle, .item = (uint32_t)i});
        }
    }
}

// The cells that look largest come first, so that they hide those behind. It lists the objects in
// them that deserve meshes.
static void choose_cards(Planner *planner, Point eye, Heap *deserving) {
    SceneryPlan *plan = &planner->plan;
    Heap cells = {0};
    push_cells(planner, eye, &cells);
    plan->runs = memory_new(cells.count + 1, sizeof *plan->runs);
    while (cells.count > 0 && plan->run_count < MOST_CARDS / CELL_OBJECTS) {
        HeapEntry cell = heap_pop(&cells);
        int first = (int)cell.item * CELL_OBJECTS;
        CardRun run = {first, int_min(CELL_OBJECTS, plan->object_count - first)};
        plan->runs[plan->run_count++] = run;
        if (-cell.key > MIDDLE_ANGLE) {
            push_objects(planner, eye, run, deserving);
        }
    }
    heap_free(&cells);
}

static int by_slot(const void *a, const void *b) {
    return ((const Use *)a)->slot - ((const Use *)b)->slot;
}

static void choose_meshes(Planner *planner, Heap *deserving) {
    SceneryPlan *plan = &planner->plan;
    Spending spent = {0};
    for (int tried = 0; deserving->count > 0 && tried < MOST_MESH_USES &&
                        plan->triangles <= MOST_MESH_TRIANGLES - SCENERY_MIDDLE_TRIANGLES;
         tried++) {
        HeapEntry largest = heap_pop(deserving);
        give_mesh(planner, &spent, (int)largest.item, -largest.key);
    }
    qsort(spent.uses, spent.use_count, sizeof *spent.uses, by_slot);
    for (int i = 0; i < spent.use_count; i++) {
        if (i == 0 || spent.uses[i].slot != spent.uses[i - 1].slot) {
            plan->draws[plan->draw_count++] = (MeshDraw){.slot = spent.uses[i].slot, .first = i};
        }
        plan->draws[plan->draw_count - 1].count++;
        plan->uses[plan->use_count++] = spent.uses[i].object;
    }
}

static void plan_free(SceneryPlan *plan) {
    for (int i = 0; i < plan->new_card_count; i++) {
        scenery_shape_free(&plan->new_cards[i].shape);
    }
    for (int i = 0; i < plan->new_mesh_count; i++) {
        scenery_shape_free(&plan->new_meshes[i].shape);
    }
    free(plan->has_mesh);
    free(plan->runs);
}

void planner_free(Planner *planner) {
    plan_free(&planner->plan);
    census_free(&planner->census);
}

void planner_restock(Planner *planner, const Shelves *shelves) {
    census_free(&planner->census);
    planner->grid = shelves->grid;
    planner->census = census_take(shelves);
    planner->is_census_new = true;
    stand_ins_choose(&planner->stand_ins, &planner->census);
}

void planner_plan(Planner *planner, Point eye) {
    SceneryPlan *plan = &planner->plan;
    plan_free(plan);
    *plan = (SceneryPlan){.objects = planner->census.objects,
                          .object_count = planner->census.object_count,
                          .has_new_objects = planner->is_census_new,
                          .has_mesh = memory_new(planner->census.object_count + 1, 1)};
    planner->is_census_new = false;
    planner->round++;
    build_cards(planner);
    Heap deserving = {0};
    choose_cards(planner, eye, &deserving);
    choose_meshes(planner, &deserving);
    heap_free(&deserving);
    for (int i = 0; i < plan->run_count; i++) {
        plan->triangles += 2 * plan->runs[i].count;
    }
}
