#include "common/layout/mix.h"

#include "common/base/spelling.h"
#include "common/base/text.h"
#include "common/layout/group.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NAME_CHARACTERS LETTERS "0123456789_-"

static const char *const *tree_species(void) {
    return params_find(scenery_model_find("tree", SCENERY_NEWEST)->params, "species")->choices;
}

static bool is_tree_species(const char *name) {
    for (const char *const *species = tree_species(); *species; species++) {
        if (strcmp(*species, name) == 0) {
            return true;
        }
    }
    return false;
}

const SceneryRecipe *species_own(const Site *site, const char *name) {
    for (int i = 0; i < site->species_count; i++) {
        if (strcmp(site->species[i].name, name) == 0) {
            return &site->species[i].recipe;
        }
    }
    return NULL;
}

static bool is_known(const Site *site, const char *name) {
    return is_tree_species(name) || species_own(site, name) ||
           scenery_model_find(name, SCENERY_NEWEST);
}

bool species_define(Site *site, const char *name, const SceneryRecipe *recipe, Error *error) {
    size_t length = strlen(name);
    if (length >= SPECIES_NAME_SIZE || strspn(name, LETTERS) == 0 ||
        strspn(name, NAME_CHARACTERS) != length) {
        return fail(error, ERROR_INVALID,
                    "a species' name is up to %d letters, digits, - and _, a letter first",
                    SPECIES_NAME_SIZE - 1);
    }
    // One's own may hide a built-in one, so that a new release breaks no script.
    if (species_own(site, name)) {
        return fail(error, ERROR_INVALID, "the species '%s' has been defined already", name);
    }
    if (site->species_count == SITE_MAX_SPECIES) {
        return fail(error, ERROR_TOO_LARGE, "at most %d species can be defined", SITE_MAX_SPECIES);
    }
    OwnSpecies *species = &site->species[site->species_count++];
    text_copy(species->name, sizeof species->name, name);
    species->recipe = scenery_recipe_copy(recipe);
    return true;
}

bool species_check(const Site *site, const char *name, Error *error) {
    if (is_known(site, name)) {
        return true;
    }
    Spelling spelling = {.typed = name};
    for (int i = 0; i < site->species_count; i++) {
        spelling_offer(&spelling, site->species[i].name);
    }
    error_set(error, ERROR_INVALID, "unknown species '%.40s'", name);
    spelling_advise_among(&spelling, tree_species(), error);
    return false;
}

SceneryRecipe species_recipe(const Site *site, const char *name) {
    const SceneryRecipe *own = species_own(site, name);
    if (own) {
        return scenery_recipe_copy(own);
    }
    return is_tree_species(name) ? recipe_choosing("tree", "species", name)
                                 : recipe_choosing(name, NULL, NULL);
}

static bool refuse_mix(Error *error) {
    return fail(error, ERROR_INVALID,
                "'species' must be 1 to %d names, each with an optional share above 0, as in "
                "\"oak 3, birch\"",
                MIX_MAX_SPECIES);
}

bool mix_read(const Site *site, const char *text, Mix *mix, Error *error) {
    *mix = (Mix){0};
    while (*(text += strspn(text, " ,;")) != '\0') {
        int length = (int)strspn(text, NAME_CHARACTERS);
        if (strspn(text, LETTERS) == 0 || mix->count == MIX_MAX_SPECIES) {
            return refuse_mix(error);
        }
        char *name = mix->parts[mix->count].name;
        snprintf(name, SPECIES_NAME_SIZE, "%.*s", length, text);
        text += length + strspn(text + length, " :=");
        double share = 1;
        if (*text != '\0' && strchr("0123456789.", *text)) {
            char *end;
            share = strtod(text, &end);
            text = end + strspn(end, "%");
        }
        if (!(share > 0 && share <= 1e9)) {
            return refuse_mix(error);
        }
        if (!species_check(site, name, error)) {
            return false;
        }
        mix->parts[mix->count++].share = share;
    }
    return mix->count > 0 || refuse_mix(error);
}
