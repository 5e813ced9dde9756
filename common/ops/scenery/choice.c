#include "common/ops/scenery/choice.h"

#include "common/scenery/model.h"

bool choice_check(const Choice *choice, Error *error) {
    return choice->ids.count + choice->groups.count > 0 ||
           fail(error, ERROR_INVALID, "say which scenery, with 'ids' or 'groups'");
}

uint64_t choice_aisles(const Choice *choice) {
    uint64_t aisles = choice->groups.count > 0 ? ALL_AISLES : 0;
    for (int i = 0; i < choice->ids.count; i++) {
        aisles |= shelf_aisle(shelf_of(choice->ids.items[i]));
    }
    return aisles;
}

static bool ids_have(Ids ids, int64_t id) {
    int low = 0;
    for (int high = ids.count; low < high;) {
        int middle = (low + high) / 2;
        if (ids.items[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < ids.count && ids.items[low] == id;
}

bool choice_has(const Choice *choice, const SceneryObject *object) {
    return ids_have(choice->groups, object->group) ||
           (!scenery_is_group(object) && ids_have(choice->ids, object->id));
}

bool choice_check_model(const char *name, Error *error) {
    return !name[0] || scenery_model_find(name, SCENERY_NEWEST) ||
           fail(error, ERROR_INVALID, "unknown model '%.60s'", name);
}
