// All of a terrain's scenery, across its shelves. These fail only when a shelf cannot be loaded,
// or when a visitor does.
#pragma once

#include "common/scenery/shelf.h"
#include "common/terrain/terrain.h"

// Objects, without groups. Loads nothing.
int64_t scenery_count(const Terrain *terrain);

// Whether there is any object or group.
bool scenery_exists(const Terrain *terrain);

// The object is lent for the call; its recipe, until the terrain is changed or freed.
typedef bool SceneryVisitor(void *context, const SceneryObject *object, Error *error);

// Objects and groups, shelf by shelf.
bool scenery_each(const Terrain *terrain, SceneryVisitor *visit, void *context, Error *error);

// Objects and groups, by rising id.
bool scenery_list(const Terrain *terrain, SceneryObjects *objects, Error *error);

// If there is none, the object's id is 0.
bool scenery_find(const Terrain *terrain, int64_t id, SceneryObject *object, Error *error);

// The ids rise. An object takes the place of any that has its id.
bool scenery_add(Terrain *terrain, SceneryObjects objects, Error *error);

// May change anything but the id, and returns whether the object stays. A new recipe must last
// until scenery_edit() returns.
typedef bool SceneryEditor(void *context, SceneryObject *object);

// Passes it every object and group in those aisles.
bool scenery_edit(Terrain *terrain, uint64_t aisles, SceneryEditor *edit, void *context,
                  Error *error);

// The samples around every object that differs between two terrains, before and after.
bool scenery_changed_area(const Terrain *before, const Terrain *after, Rect *area, Error *error);

// For a world with a fresh history: its ids become those of the base.
bool scenery_copy_as_base(const Terrain *source, Terrain *target, Error *error);
