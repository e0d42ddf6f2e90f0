/* "Did you mean" among many names, for many typos, in time that follows the input. */
#ifndef KITH_LOADER_MODEL_SPELLER_H
#define KITH_LOADER_MODEL_SPELLER_H

#include "base/arena.h"
#include "base/dictionary.h"

/* Valid when zeroed. Fill in the names before the first question. */
typedef struct kith_speller {
    KITH_VECTOR(const char *) names;
    kith_table near; /* each name under its hash, and that of it with any one letter left out */
    kith_dictionary asked; /* one typo tends to come many times */
    KITH_VECTOR(const char *) answers;
    kith_arena arena;
} kith_speller;

/* Takes `cost` comparisons from a budget, if it has that many left. */
static inline bool kith_budget_spend(size_t *budget, size_t cost) {
    const bool enough = cost <= *budget;
    *budget -= enough ? cost : 0;
    return enough;
}

/* Stores the nearest name, or NULL. Compares with every name while the budget lasts, and from then
 * on only with those about one typo away. False when memory runs out. */
bool kith_speller_find(const kith_allocator *allocator, kith_speller *speller, const char *typed,
                       size_t *budget, const char **out);

void kith_speller_release(const kith_allocator *allocator, kith_speller *speller);

/* The second of the pair whose first is `typed` in any letter case, or NULL. */
const char *kith_translate(const char *const (*pairs)[2], size_t count, const char *typed);

#endif
