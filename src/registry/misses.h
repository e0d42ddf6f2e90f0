/* The last name that a game looked up in vain, so that the error which its null handle later causes
 * can name it. Any thread; nothing here needs memory. */
#ifndef KITH_REGISTRY_MISSES_H
#define KITH_REGISTRY_MISSES_H

#include "base/os/thread.h"
#include "base/text/text.h"

typedef enum kith_miss_sort {
    KITH_MISS_DEFINITION,
    KITH_MISS_COMPONENT,
    KITH_MISS_SORTS
} kith_miss_sort;

enum {
    KITH_MISS_SIZE = 128 /* a longer name is cut */
};

typedef struct kith_misses {
    kith_mutex mutex;
    char names[KITH_MISS_SORTS][KITH_MISS_SIZE];
} kith_misses;

void kith_registry_note_miss(const kith_registry *registry, kith_miss_sort sort, const char *name);

/* Adds nothing if there was none. The name may have come to exist since. */
void kith_registry_last_miss(const kith_registry *registry, kith_miss_sort sort, kith_text *out);

#endif
