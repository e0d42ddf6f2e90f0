/* How queries keep up with changes that no archetype shows, without looking at every entity. */
#ifndef KITH_WORLD_OBSERVERS_H
#define KITH_WORLD_OBSERVERS_H

#include "base/compiler.h"
#include "base/memory.h"

#include <kith/types.h>

/* The latest entities that came to exist, changed their definition or gained a pair. It is a ring,
 * so adding never fails, and a reader that falls behind starts over from the whole world. */
typedef struct kith_news {
    kith_entity *ring; /* NULL until a query has need of it */
    uint64_t mask;
    uint64_t total; /* ever added */
} kith_news;

static KITH_INLINE void kith_news_add(kith_news *news, kith_entity entity) {
    if (KITH_UNLIKELY(news->ring)) {
        news->ring[news->total++ & news->mask] = entity;
    }
}

/* Has every reader start over. */
static inline void kith_news_lose(kith_news *news) {
    news->total += news->mask + 2;
}

typedef KITH_VECTOR(kith_entity) kith_entities;

/* Who wants to know of the changes to one component. */
typedef struct kith_watched {
    struct kith_tracker_link *first;
    kith_entity only; /* what kith_only found, unless some entity has gained it since */
    bool wanted;      /* by a query or by kith_only, now or once */
} kith_watched;

typedef struct kith_mark {
    kith_entity entity;
    kith_component component;
} kith_mark;

typedef KITH_VECTOR(kith_mark) kith_marks;

typedef struct kith_watchers {
    KITH_VECTOR(kith_watched) watched; /* by component, as far as any is wanted */
    struct kith_tracker *trackers;
    kith_marks parallel_marks; /* whose messages wait for the bodies to end */
} kith_watchers;

/* What a query has worked out inside a loop, kept right through each change until the outermost
 * loop ends. */
typedef struct kith_tally {
    struct kith_tally *next;
    bool (*visits)(const struct kith_tally *tally, kith_entity entity);
    bool listed;
    bool has_count, has_first; /* the first is forgotten when one may have come before it */
    bool visited;              /* the entity that is changing, before its change */
    size_t count;
} kith_tally;

/* Around any change to whether a loop would visit the entity. */
static inline void kith_tallies_before(kith_tally *first, kith_entity entity) {
    for (kith_tally *tally = first; KITH_UNLIKELY(tally); tally = tally->next) {
        tally->visited = tally->visits(tally, entity);
    }
}

static inline void kith_tallies_after(kith_tally *first, kith_entity entity) {
    for (kith_tally *tally = first; KITH_UNLIKELY(tally); tally = tally->next) {
        const bool visited = tally->visits(tally, entity);
        tally->count += (size_t)visited - tally->visited;
        tally->has_first = tally->has_first && (tally->visited || !visited);
    }
}

/* Takes it from the list, if it is in it. */
static inline void kith_tally_end(kith_tally **first, kith_tally *tally) {
    while (tally->listed && *first != tally) {
        first = &(*first)->next;
    }
    if (tally->listed) {
        *first = tally->next;
        tally->listed = tally->has_count = tally->has_first = false;
    }
}

#endif
