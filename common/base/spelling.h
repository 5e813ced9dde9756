// Finds the name that a misspelt one was meant to be.
#pragma once

#include "common/base/error.h"

// Start with all but `typed` zeroed.
typedef struct {
    const char *typed;
    char best[64]; // empty until a name is near enough
    int mistakes;
} Spelling;

void spelling_offer(Spelling *spelling, const char *name);

// Ends the error's message with "; did you mean ...?", if there is a name to suggest.
bool spelling_advise(const Spelling *spelling, Error *error);

// Offers a list that ends with NULL, and advises; with nothing to suggest, it gives the list.
void spelling_advise_among(Spelling *spelling, const char *const *names, Error *error);
