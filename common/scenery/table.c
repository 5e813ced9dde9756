#include "common/scenery/model.h"

extern const SceneryModel model_tree;

const SceneryModel *const scenery_models[] = {
    &model_tree,
    NULL,
};
