#include "loader/model/speller.h"

#include "base/text/suggest.h"
#include "loader/model/path.h"

enum {
    LONGEST_INDEXED = 96
};

/* Leaving out position `length` leaves out nothing. */
static uint32_t hash_without(const char *name, size_t length, size_t left_out) {
    char folded[LONGEST_INDEXED];
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        if (i != left_out) {
            folded[count++] = kith_lower(name[i]);
        }
    }
    return kith_hash_bytes(folded, count);
}

static bool index_names(const kith_allocator *allocator, kith_speller *speller) {
    for (size_t i = 0; i < speller->names.count; i++) {
        const char *name = speller->names.items[i];
        const size_t length = strlen(name);
        if (length > LONGEST_INDEXED) {
            continue;
        }
        if (!kith_table_reserve(allocator, &speller->near, length + 1)) {
            kith_table_release(allocator, &speller->near);
            return false;
        }
        for (size_t at = 0; at <= length; at++) {
            kith_table_insert(&speller->near, hash_without(name, length, at), (uint32_t)i + 1);
        }
    }
    return true;
}

static void offer_near(const kith_speller *speller, kith_suggestion *suggestion) {
    const size_t length = strlen(suggestion->typed);
    for (size_t at = 0; length <= LONGEST_INDEXED && at <= length; at++) {
        kith_probe probe =
            kith_table_probe(&speller->near, hash_without(suggestion->typed, length, at));
        for (uint32_t number; (number = kith_table_next(&speller->near, &probe));) {
            kith_suggest(suggestion, speller->names.items[number - 1]);
        }
    }
}

static bool offer_all(const kith_allocator *allocator, kith_speller *speller,
                      kith_suggestion *suggestion, const char **out) {
    const size_t length = strlen(suggestion->typed);
    const uint32_t known = kith_dictionary_find(&speller->asked, suggestion->typed, length);
    if (known) {
        *out = speller->answers.items[known - 1];
        return true;
    }
    for (size_t i = 0; i < speller->names.count; i++) {
        kith_suggest(suggestion, speller->names.items[i]);
    }
    *out = suggestion->best;
    speller->arena.allocator = allocator;
    const char *kept = kith_arena_string(&speller->arena, suggestion->typed, length);
    return kept && KITH_RESERVE(allocator, &speller->answers, 1) &&
           kith_dictionary_add(allocator, &speller->asked, kept, length) &&
           KITH_PUSH(allocator, &speller->answers, suggestion->best);
}

bool kith_speller_find(const kith_allocator *allocator, kith_speller *speller, const char *typed,
                       size_t *budget, const char **out) {
    kith_suggestion suggestion = {.typed = typed};
    *out = NULL;
    if (kith_budget_spend(budget, speller->names.count)) {
        return offer_all(allocator, speller, &suggestion, out);
    }
    if (!speller->near.count && !index_names(allocator, speller)) {
        return false;
    }
    offer_near(speller, &suggestion);
    *out = suggestion.best;
    return true;
}

void kith_speller_release(const kith_allocator *allocator, kith_speller *speller) {
    KITH_VECTOR_RELEASE(allocator, &speller->names);
    kith_table_release(allocator, &speller->near);
    kith_dictionary_release(allocator, &speller->asked);
    KITH_VECTOR_RELEASE(allocator, &speller->answers);
    kith_arena_release(&speller->arena);
}

const char *kith_translate(const char *const (*pairs)[2], size_t count, const char *typed) {
    for (size_t i = 0; i < count; i++) {
        if (kith_same_letters(typed, pairs[i][0])) {
            return pairs[i][1];
        }
    }
    return NULL;
}
