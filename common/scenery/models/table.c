#include "common/scenery/model.h"

extern const SceneryModel model_tree, model_bush, model_rock, model_stump, model_crop,
    model_building;

const SceneryModel *const scenery_models[] = {
    &model_tree, &model_bush, &model_rock, &model_stump, &model_crop, &model_building, NULL,
};
