/* Names that may be declared where a mistake hides them. */
#ifndef KITH_LOADER_MODEL_WORDS_H
#define KITH_LOADER_MODEL_WORDS_H

#include "base/dictionary.h"

/* The words in files that do not parse. They are not reported as unknown elsewhere. */
typedef struct kith_words {
    kith_dictionary words;
    bool incomplete; /* any word may be among them */
} kith_words;

static inline bool kith_words_contain(const kith_words *words, const char *name) {
    return words->incomplete || kith_dictionary_find(&words->words, name, strlen(name));
}

#endif
