#include "common/layout/group.h"

#include "common/base/memory.h"
#include "common/layout/plane.h"

#include <assert.h>
#include <string.h>

Kind group_add_kind(Group *group, SceneryRecipe recipe, int season, int count) {
    const Param *seasonal = params_find(recipe.model->params, "season");
    if (seasonal) {
        *(int *)param_field(seasonal, recipe.args) = season;
    }
    Kind kind = {.first = group->variant_count, .count = count};
    for (int i = 0; i < count; i++) {
        *scenery_recipe_seed(&recipe) = i + 1;
        SceneryRecipe own = looks_inherit(&group->former, &recipe);
        Variant variant = {own, scenery_extent(&own), stature_of(own.model)};
        group->variants = memory_grow(group->variants, group->variant_count, sizeof variant);
        group->variants[group->variant_count++] = variant;
        kind.radius += variant.extent.radius / count;
    }
    scenery_recipe_free(&recipe);
    return kind;
}

SceneryRecipe recipe_choosing(const char *model, const char *field, const char *choice) {
    SceneryRecipe recipe = scenery_recipe_new(scenery_model_find(model, SCENERY_NEWEST));
    if (field) {
        const Param *param = params_find(recipe.model->params, field);
        int index = 0;
        while (param->choices[index] && strcmp(param->choices[index], choice) != 0) {
            index++;
        }
        assert(param->choices[index]);
        *(int *)param_field(param, recipe.args) = index;
    }
    return recipe;
}

Member member_of(Kind kind, Point at, double turn, double scale, uint64_t *random) {
    turn = round_even(turn * 10);
    return (Member){
        .x = to_hundredths(at.x),
        .y = to_hundredths(at.y),
        .turn = (turn - 3600 * floor(turn / 3600)) / 10,
        .scale = fmax(to_hundredths(scale), 0.01),
        .variant = kind.first + (int)(random_next(random) % (uint64_t)kind.count),
    };
}

Claim group_claim(const Group *group, const Member *member) {
    const Variant *variant = &group->variants[member->variant];
    return claim_of_object(variant->stature, &variant->extent, (Point){member->x, member->y, 0},
                           member->turn, member->scale);
}

bool group_try(Group *group, Member member, double berth) {
    Claim claim = group_claim(group, &member);
    if (!site_allows(group->site, &claim, berth)) {
        return false;
    }
    if (group->count == GROUP_MAX_OBJECTS) {
        return fail(&group->site->error, ERROR_TOO_LARGE,
                    "that is over %d objects in one group; make it smaller or thinner",
                    GROUP_MAX_OBJECTS);
    }
    site_claim(group->site, claim, group->variants[member.variant].extent.top * member.scale);
    group->members = memory_grow(group->members, group->count, sizeof member);
    group->members[group->count++] = member;
    return true;
}

void group_finish(Group *group) {
    Site *site = group->site;
    if (site_is_sound(site) && group->count > 0) {
        site->output->group(site->output, group, &site->error);
    }
    for (int i = 0; i < group->variant_count; i++) {
        scenery_recipe_free(&group->variants[i].recipe);
    }
    text_set_free(&group->former);
    free(group->variants);
    free(group->members);
}
