/* The way to one value of a definition or a record, as people type it:
 *
 *     Health.max           Health.resist.fire    a map's entry
 *     Transform.position.x Use.effect.Heal.by    a field of a variant's case
 *     Wields(gun).grip     Loot.drops.0.odds     a list's element, by position or by its `key`
 *
 * A record's starts with the field. Where names have dots, the longest that fits is meant. What
 * keys mean depends on the entity: those that it has come first, and else the shortest that fits.
 */
#ifndef KITH_EDIT_DATA_PATH_H
#define KITH_EDIT_DATA_PATH_H

#include "base/arena.h"
#include "base/diagnostics/diagnostics.h"

#include <kith/registry.h>
#include <string.h>

typedef struct kith_data_step {
    const char *name;
    const kith_type *from, *to;   /* never optional, but for the last `to` */
    const kith_type_field *field; /* if it leads to one */
    const char *key;              /* in a keyed list: the field that `name` is a value of */
    size_t index;                 /* in a list or a vector */
    bool by_position;             /* in a keyed list: `index` says which element it is */
} kith_data_step;

typedef struct kith_data_path {
    const kith_type *holder; /* the component, the relation or a record type's row */
    const char *target;      /* of a relation, else NULL */
    const kith_data_step *steps;
    size_t count; /* 0 for the whole of the holder */
    const char *text;
    bool fitted;    /* to one entity, so that following it does not read the text again */
    bool ambiguous; /* it could also mean another value of that entity */
} kith_data_path;

/* `row` is a record type's, or NULL. The path lives in the arena. KITH_ERROR_UNKNOWN is reported,
 * without a place; KITH_ERROR_MEMORY is not. */
kith_status kith_data_path_read(kith_arena *arena, const kith_registry *registry,
                                const kith_type *row, const char *text,
                                kith_diagnostics *diagnostics, kith_data_path *out);

/* Adds the text with today's name for each component, field, case and key that it has a former name
 * of. Says whether it is a path then; if not, it is added as it is. The arena is for scratch. */
bool kith_data_path_renew(kith_arena *arena, const kith_registry *registry, const kith_type *row,
                          const char *text, kith_text *out);

static inline const kith_type *kith_data_path_type(const kith_data_path *path) {
    return path->count ? path->steps[path->count - 1].to : path->holder;
}

/* The path as it reads for one entity, which may lead to another type. Each element of a keyed list
 * that the entity has is then known by its position. False when memory runs out. */
bool kith_data_path_fit(kith_arena *arena, const kith_data_path *path,
                        const kith_entity_static_data *entity, kith_data_path *out);

/* Of two paths that are fitted to one entity: whether the first leads to the second's value, or to
 * one that holds it. */
bool kith_data_path_holds(const kith_data_path *whole, const kith_data_path *part);

/* Whether the path goes from this step's element to its key. */
static inline bool kith_data_path_leads_to_key(const kith_data_path *path,
                                               const kith_data_step *step) {
    return step->key && step + 1 < path->steps + path->count &&
           strcmp(step[1].name, step->key) == 0;
}

/* What follows the component or the relation in the text. */
const char *kith_data_path_field(const kith_data_path *path);

/* The element of a list in which the field `key` is typed so; the list's count if there is none. */
size_t kith_position_of_key(const kith_registry *registry, kith_value list, const char *key,
                            const char *text);

/* No value if the entity has none there. It may be of another schema than the path's. */
kith_value kith_data_path_follow(const kith_data_path *path, const kith_entity_static_data *entity);

#endif
