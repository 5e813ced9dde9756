// What has been done to the look of a group's objects, such as a colour or more leaves, which those
// that replace them inherit when it is laid out again.
#pragma once

#include "common/base/text_set.h"
#include "common/layout/site.h"

// The recipes of the objects that are being replaced. Empty if the site replaces none.
TextSet looks_recall(Site *site);

// A new recipe: `plain`, with each field that all the former objects of its kind had been given.
// Where their values differ, that of one with the same seed is preferred.
SceneryRecipe looks_inherit(const TextSet *former, const SceneryRecipe *plain);
