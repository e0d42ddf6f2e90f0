/* Cached queries that hand out contiguous columns.
 *
 *     KITH_LOOP(rows, query) {
 *         Position *positions = KITH_COLUMN(&rows, 0, Position);
 *         for (size_t i = 0; i < rows.count; i++) { ... positions[i] ... rows.entities[i] ... }
 *     }
 *
 * Inside a loop every spawn, despawn, add and remove takes effect at once, but rows move only when
 * the outermost loop ends. So columns stay valid, and no loop visits an entity that came to match
 * meanwhile. Later runs leave out what has died or stopped matching. Within the run in hand, ask
 * kith_rows_valid if the body despawns other entities or removes their components.
 * Pairs move no rows, so a nested loop does find a pair that the outer loop has made.
 *
 * Changes. A query with `changed` terms visits only those of its entities for which one of these
 * components came to exist or was set, marked, enabled or patched: each once, and at first all.
 * An outermost loop that runs to its end uses the changes up, those of entities that do not match
 * included. Nothing else does: no nested loop, `break`, count or change in bulk. The query does not
 * see what is set or marked during its own loop, but sees next time what comes to exist there.
 *
 * Costs. Starting a loop looks at the pages that are new since the last. A loop then costs as much
 * as its runs, and in a page with a disabled entity as much as the rows. These first list their
 * entities, at a constant cost for each one that they look at:
 *   changed terms                    those that changed, and one word for every 1,024 entities
 *   a required target or object      its sources
 *   `instance_of`, a required pair   the matching rows, or the candidates if those are few; the
 *                                    first loop looks at all entities, as does one after a reload
 *                                    or after spawns and new pairs of a quarter of their number
 *   any other order, pair or `from`  the matching rows
 *
 * Errors and threading are as in <kith/world.h>. */
#ifndef KITH_QUERY_H
#define KITH_QUERY_H

#include <kith/world.h>

#define KITH_MAX_TERMS 32

typedef struct kith_query kith_query;

typedef enum kith_match {
    KITH_MATCH_ALL,     /* must have it */
    KITH_MATCH_NONE,    /* must not */
    KITH_MATCH_ANY,     /* must have at least one of the terms marked so */
    KITH_MATCH_OPTIONAL /* its column is NULL where it is absent */
} kith_match;

/* Whose data or tag a term is about. */
typedef enum kith_from {
    KITH_FROM_SELF,
    KITH_FROM_PARENT,
    KITH_FROM_ANCESTOR /* the nearest that has it; costs as much as that is far */
} kith_from;

typedef struct kith_term {
    kith_component component;
    kith_match match;
    kith_entity target; /* of a relation; null: any */
    const void *object; /* of a link; NULL: any */
    bool changed;       /* see "Changes" above; not with KITH_MATCH_NONE, and only from itself */
    kith_from from;     /* other than itself, every run has one row */
} kith_term;

typedef enum kith_disabled {
    KITH_DISABLED_SKIP,
    KITH_DISABLED_INCLUDE,
    KITH_DISABLED_ONLY /* such as the free entities of a pool */
} kith_disabled;

/* Negative if the left comes first, positive if the right does. The values are those of one term,
 * NULL where absent. It may read the world, but not change it. */
typedef int (*kith_compare)(kith_entity left, const void *left_value, kith_entity right,
                            const void *right_value, void *context);

typedef struct kith_query_options {
    const kith_term *terms; /* none: every entity */
    size_t term_count;
    /* Only instances of the definition with this id, or of its descendants. It is a name, so that a
     * misspelt one is KITH_ERROR_UNKNOWN and not a query for everything. */
    const char *instance_of;
    bool exact;             /* with `instance_of`: not of its descendants */
    bool parents_first;     /* an entity comes after all its ancestors */
    kith_disabled disabled; /* those that are disabled, or beneath one that is */
    /* Each loop first sorts its n entities, in n log n comparisons; equal ones keep their order.
     * With `parents_first`, an ancestor is then brought forward to just before its descendant. */
    kith_compare compare;
    size_t compare_term;
    void *compare_context;
} kith_query_options;

/* Fills the first members of the options from an array of terms; in C or C++20. */
#define KITH_TERMS(array) .terms = (array), .term_count = KITH_COUNT(array)

/* A run of matching entities. */
typedef struct kith_rows {
    size_t count;
    const kith_entity *entities;
    /* One for each term, NULL where absent. A tag's and a link's is not NULL and holds nothing. A
     * relation with data gives runs of one row, with the data for the term's target, or else for
     * the one that kith_target gives. A column is aligned as its component is, and to 64 bytes in a
     * plain loop that changes no entity's components: no order, no disabled entity, and no term
     * that is sparse, changed, a relation, a link or another entity's. */
    void *columns[KITH_MAX_TERMS];
    kith_world *world;
    kith_status status; /* not KITH_OK if the loop could not start */
    struct {
        kith_query *query;
        void *order;
        size_t position, end;
        uint32_t row;
        bool uses_up;
    } cursor; /* private */
    /* Private too. While this count stands, kith_rows_valid does not change for any row. Its type
     * is none that a component is likely to have, so a compiler may keep it in a register. */
    const unsigned long long *disturbances;
} kith_rows;

/* The query belongs to its world and stays current as archetypes come and go. */
KITH_API kith_query *kith_query_create(kith_world *world, const kith_query_options *options);

/* Refused while one of its loops is running. */
KITH_API void kith_query_destroy(kith_query *query);

/* Aims a relation or link term elsewhere. No entity has a pair with a null target or object, so the
 * result of a failed search matches nothing; kith_query_set_any takes any again. KITH_ERROR_BUSY
 * while one of its loops is running. */
KITH_API kith_status kith_query_set_target(kith_query *query, size_t term, kith_entity target);
KITH_API kith_status kith_query_set_object(kith_query *query, size_t term, const void *object);
KITH_API kith_status kith_query_set_any(kith_query *query, size_t term);

/* Runs the statement after it for each run of rows, with a kith_rows of that name. It is safe to
 * leave with `break`. Before a `return` or a `goto` out of it, call kith_query_end. */
#define KITH_LOOP(rows, query)                                                                     \
    for (kith_rows rows = kith_query_begin(query), *rows##_open = &(rows); rows##_open;            \
         kith_query_end(rows##_open), rows##_open = NULL)                                          \
        while (kith_query_next(rows##_open))

/* The same by hand. A loop lasts until kith_query_next returns false. To leave it early, call
 * kith_query_end, which is harmless on a loop that has ended. Loops may nest, over the same query
 * too. */
KITH_API kith_rows kith_query_begin(kith_query *query);
KITH_API bool kith_query_next(kith_rows *rows);
KITH_API void kith_query_end(kith_rows *rows);

/* A term's column as `Type *`. NULL and an error if the type's size is not the component's. */
#define KITH_COLUMN(rows, term, Type) ((Type *)kith_column((rows), (term), sizeof(Type)))
KITH_API void *kith_column(const kith_rows *rows, size_t term, size_t size);

/* Whether the run's entity at `index` still matches, with its components in the run's columns. If
 * not, their destructors may have run. */
KITH_API bool kith_rows_valid(const kith_rows *rows, size_t index);

/* Whether that entity still matches. If so, `values` gets where its components are now: a pointer
 * for each term, as in the columns of a run of one. */
KITH_API bool kith_rows_fetch(const kith_rows *rows, size_t index, void **values);

/* The loop as a call. */
typedef void (*kith_query_body)(const kith_rows *rows, void *context);
KITH_API kith_status kith_query_each(kith_query *query, kith_query_body body, void *context);

/* How many entities a loop would visit now. Inside a loop, this and the calls below leave out those
 * that were spawned in it. Each costs as much as a loop. There, asking again for the count or the
 * first takes constant time, unless the query has `changed`, `from` or `compare`. */
KITH_API size_t kith_query_count(kith_query *query);

/* The first entity that a loop would visit now, or null: for what there is only one of. */
KITH_API kith_entity kith_query_first(kith_query *query);

/* NULL if a loop would visit the entity now. Otherwise the reason, such as "entity 4 ('orc') lacks
 * 'Health'", which lasts until the next call into the world. */
KITH_API const char *kith_query_why_not(kith_query *query, kith_entity entity);

/* Changes every entity that a loop would visit now, or on failure none. Adding skips those that
 * have the component, and removing those that lack it. Messages follow the whole change. */
KITH_API kith_status kith_query_add(kith_query *query, kith_component component,
                                    const void *value_or_null);
KITH_API kith_status kith_query_remove(kith_query *query, kith_component component);

/* Despawns every entity that a loop would visit now, one after another. */
KITH_API kith_status kith_query_despawn(kith_query *query);

#endif
