/* Pairs: a relation from one node to another, a link from a node to an object's, or, without a
 * target, a note about one of the entity's own data or tags. Each is in a list at either end, and
 * known by number, 0 being none. Nothing here sends a message.
 *
 * Within a list, the pairs of one component make a group, oldest first. The two ends of a group
 * name each other, so a search steps over it however long it is. */
#ifndef KITH_WORLD_GRAPH_PAIRS_H
#define KITH_WORLD_GRAPH_PAIRS_H

#include "world/component/build.h"
#include "world/graph/node.h"

typedef struct kith_pair_note {
    kith_static_id source; /* of kith_add_from */
    bool flipped;          /* a broadcaster if its binding says not, and the other way round */
} kith_pair_note;

/* A pair in one of its lists. */
typedef struct kith_pair_place {
    uint32_t next, previous; /* as in a kith_chain */
    uint32_t other_end;      /* of its group; 0 if it is at neither end */
} kith_pair_place;

typedef struct kith_pair {
    uint32_t source, target;
    kith_component component; /* null in a free pair */
    bool indexed;
    kith_pair_place out, in;
    union {
        void *data; /* of a relation, from kith_pair_data_allocate; NULL if it has none */
        kith_pair_note note;
    } as;
} kith_pair;

static inline kith_pair *kith_pair_at(const kith_world *world, uint32_t number) {
    return (kith_pair *)(void *)world->graph.pairs.items + (number - 1);
}

/* A source of 0 has none. */
uint32_t kith_pair_find(const kith_world *world, uint32_t source, kith_component component,
                        uint32_t target);

/* A relation's or a link's pair from an entity to a node. */
static inline uint32_t kith_pair_to(const kith_world *world, kith_entity source,
                                    kith_component component, uint32_t target_or_0) {
    return target_or_0 ? kith_pair_find(world, kith_node_of(world, source), component, target_or_0)
                       : 0;
}

/* The source's first pair of a relation or link, to any target. */
uint32_t kith_pair_first(const kith_world *world, uint32_t source, kith_component component);

/* The same to a target, from any source. */
uint32_t kith_pair_first_to(const kith_world *world, uint32_t target, kith_component component);

static inline uint32_t kith_pair_if_alike(const kith_world *world, const kith_pair *pair,
                                          uint32_t number) {
    return number && kith_component_equal(kith_pair_at(world, number)->component, pair->component)
               ? number
               : 0;
}

/* The next of the same component from the same source, or to the same target; 0 after the last. */
static inline uint32_t kith_pair_next(const kith_world *world, uint32_t number) {
    const kith_pair *pair = kith_pair_at(world, number);
    return kith_pair_if_alike(world, pair, pair->out.next);
}

static inline uint32_t kith_pair_next_to(const kith_world *world, uint32_t number) {
    const kith_pair *pair = kith_pair_at(world, number);
    return kith_pair_if_alike(world, pair, pair->in.next);
}

/* From the first of a source's group, the first of its next group. */
static inline uint32_t kith_pair_next_group(const kith_world *world, uint32_t number) {
    return kith_pair_at(world, kith_pair_at(world, number)->out.other_end)->out.next;
}

/* A relation's value; the world's `nothing` if it has none. */
static inline void *kith_pair_value(const kith_world *world, uint32_t number) {
    void *data = kith_pair_at(world, number)->as.data;
    return data ? data : world->nothing;
}

/* Makes room, so that `count` pairs can be inserted, whatever their source. Reports its failure. */
kith_status kith_pairs_reserve(kith_world *world, size_t count);

/* For a pair that does not exist; needs reserved room. It takes over `data`. */
uint32_t kith_pair_insert(kith_world *world, uint32_t source, kith_component component,
                          uint32_t target, void *data);

/* Builds a new relation's value and inserts the pair, between live or pending entities. Reports its
 * failure. */
kith_status kith_pair_relate(kith_world *world, const kith_build *build, kith_entity target);

/* The same but for inserting, which has its nodes and its room, and takes `*out` as its data. */
kith_status kith_pair_build(kith_world *world, const kith_build *build, kith_entity target,
                            void **out);

/* Inserts a new link of a live or pending entity, and retains the object. Reports its failure. */
kith_status kith_pair_link(kith_world *world, kith_entity entity, const kith_component_type *type,
                           void *object);

/* Also destroys a relation's value, or releases a link's object. Needs no memory. */
void kith_pair_remove(kith_world *world, uint32_t number);
void kith_pairs_drop_outgoing(kith_world *world, uint32_t node);
void kith_pairs_release(kith_world *world);

/* The first group of those that point at an entity's node, all at once: for values that need no
 * cleaning up, while no query keeps a tally. */
void kith_pairs_drop_first_group(kith_world *world, uint32_t node);

/* Before removing the pairs that point at a node. Each lies somewhere else, so this walks them from
 * both ends, which halves the wait, and fetches their sources meanwhile. */
void kith_pairs_prefetch_incoming(const kith_world *world, uint32_t node);

enum {
    KITH_PAIR_DERIVATION =
        2 * sizeof(uint64_t) /* how far before the data, if its type `releases` */
};

/* A relation's value has memory of its own, which stays readable while deferring. */
void *kith_pair_data_allocate(kith_world *world, const kith_component_type *type);
void kith_pair_data_free(kith_world *world, void *data_or_null);

/* The note about an entity's component; zeroed if there is none. */
kith_pair_note kith_note_of(const kith_world *world, kith_entity entity, kith_component component);

/* Of a live or pending entity. Reports its failure. */
kith_status kith_note_set(kith_world *world, kith_entity entity, kith_component component,
                          kith_pair_note note);
void kith_note_drop(kith_world *world, uint32_t node, kith_component component);

/* Drops what hangs on data or a tag that is going: its note, and for Identifier the UID. */
void kith_component_untie(kith_world *world, kith_entity entity, kith_component component);

#endif
