#include "client-vr/world/scenery/stand_ins.h"

#include "common/base/memory.h"
#include "common/scenery/recipe_text.h"

#include <string.h>

enum {
    MOST_OF_A_LIKENESS = 8
};

typedef struct {
    int kind, uses;
    int family;   // shared by all of its species
    int likeness; // shared by those that differ from it in seed and sizes alone
    int rank;     // the lowest get cards first
} Candidate;

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

// Numbers a recipe by these fields of it. Of a colour, only each channel's first digit counts.
static int number_by(TextSet *numbers, const char *text, const char *const *fields) {
    Buffer name = {0};
    for (RecipeField field; recipe_field_next(&text, &field);) {
        if (is_among(field.name, fields)) {
            buffer_append(&name, field.name, strlen(field.name));
            for (size_t i = 0; i < field.length; i += strstr(field.name, "colour") ? 2 : 1) {
                buffer_append(&name, &field.value[i], 1);
            }
        }
    }
    buffer_append(&name, "", 1);
    int number = text_set_add(numbers, (const char *)name.bytes);
    buffer_free(&name);
    return number;
}

static int list_candidates(const Census *census, Candidate *candidates) {
    static const char *const family[] = {"model", "species", "kind", NULL};
    static const char *const likeness[] = {"model",  "species",     "kind", "season",
                                           "colour", "roof_colour", NULL};
    TextSet families = {0}, likenesses = {0};
    int count = 0;
    for (int kind = 0; kind < census->recipes.count; kind++) {
        const char *text = census->recipes.items[kind].text;
        if (census->kinds[kind].is_known) {
            candidates[count++] = (Candidate){.kind = kind,
                                              .uses = census->kinds[kind].uses,
                                              .family = number_by(&families, text, family),
                                              .likeness = number_by(&likenesses, text, likeness)};
        }
    }
    text_set_free(&families);
    text_set_free(&likenesses);
    return count;
}

static int fittest_first(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->rank != second->rank) {
        return first->rank - second->rank;
    }
    return first->uses != second->uses ? second->uses - first->uses : first->kind - second->kind;
}

// One of each family, then of each likeness, then seconds. Returns how many get cards.
static int rank(Candidate *candidates, int count) {
    qsort(candidates, count, sizeof *candidates, fittest_first);
    int *of_family = memory_new(count + 1, sizeof *of_family);
    int *of_likeness = memory_new(count + 1, sizeof *of_likeness);
    int fit = 0;
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        int place = ++of_likeness[candidate->likeness];
        candidate->rank = ++of_family[candidate->family] == 1 ? 0 : place;
        fit += place <= MOST_OF_A_LIKENESS;
    }
    free(of_family);
    free(of_likeness);
    qsort(candidates, count, sizeof *candidates, fittest_first);
    return int_min(fit, CARD_SLOTS);
}

static void take_slot(StandIns *stand_ins, Census *census, int kind, int slot) {
    stand_ins->taken |= UINT64_C(1) << slot;
    stand_ins->recipes[slot] = census->recipes.items[kind].hash;
    stand_ins->kinds[slot] = kind;
    census->kinds[kind].stand_in = kind;
    census->kinds[kind].card = slot;
}

static void give_slots(StandIns *stand_ins, Census *census, const Candidate *chosen, int count) {
    stand_ins->taken = 0;
    for (int i = 0; i < count; i++) {
        census->kinds[chosen[i].kind].card = NO_CARD;
        for (int slot = 0; slot < CARD_SLOTS; slot++) {
            if (stand_ins->recipes[slot] == census->recipes.items[chosen[i].kind].hash) {
                take_slot(stand_ins, census, chosen[i].kind, slot);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        if (census->kinds[chosen[i].kind].card == NO_CARD) {
            int slot = __builtin_ctzll(~stand_ins->taken);
            take_slot(stand_ins, census, chosen[i].kind, slot);
            stand_ins->ready &= ~(UINT64_C(1) << slot);
        }
    }
}

// Of several that are as like, each borrower takes its own pick.
static int most_like(const Candidate *borrower, uint64_t pick, const Candidate *chosen, int count) {
    int best = chosen[0].kind;
    uint64_t best_score = 0;
    for (int i = 0; i < count; i++) {
        uint64_t shared =
            (chosen[i].family == borrower->family) + (chosen[i].likeness == borrower->likeness);
        uint64_t score = shared << 32 | (uint32_t)mix64(pick + i);
        if (score > best_score) {
            best = chosen[i].kind;
            best_score = score;
        }
    }
    return best;
}

void stand_ins_choose(StandIns *stand_ins, Census *census) {
    Candidate *candidates = memory_new(census->recipes.count + 1, sizeof *candidates);
    int count = list_candidates(census, candidates);
    int chosen = rank(candidates, count);
    give_slots(stand_ins, census, candidates, chosen);
    for (int i = chosen; i < count; i++) {
        Kind *kind = &census->kinds[candidates[i].kind];
        uint64_t pick = census->recipes.items[candidates[i].kind].hash;
        kind->stand_in = most_like(&candidates[i], pick, candidates, chosen);
        kind->card = census->kinds[kind->stand_in].card;
    }
    for (int i = 0; i < census->object_count; i++) {
        census->objects[i].card = (float)census->kinds[census->kind_of[i]].card;
    }
    free(candidates);
}
