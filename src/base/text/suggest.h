/* Finds the name that a typo was meant to be. Needs no memory. */
#ifndef KITH_BASE_TEXT_SUGGEST_H
#define KITH_BASE_TEXT_SUGGEST_H

#include <kith/types.h>

/* Start with {.typed = name}, offer each candidate, then read `best`: NULL if none is near. The
 * result does not depend on the order of the offers. */
typedef struct kith_suggestion {
    const char *typed;
    const char *best;
    size_t distance;
} kith_suggestion;

void kith_suggest(kith_suggestion *suggestion, const char *candidate);

#endif
