/* Carrying a value from its type in one schema to its type in the next: fields, enum values and
 * cases, records and keys by name or `formerly`, and numbers by what they are worth. A value goes
 * into a range or an optional, and comes out of one. */
#ifndef KITH_REGISTRY_REFLECT_CONVERT_H
#define KITH_REGISTRY_REFLECT_CONVERT_H

#include "base/arena.h"
#include "registry/reflect/kind.h"

#include <kith/registry.h>

/* What to do where the new type cannot hold a value as it is. */
typedef enum kith_convert_policy {
    /* A restore's: refuses 2.5 as an integer, and to cut parts that are not zero off a vector. Of
     * fields that became one, takes the first in `formerly`. Its reader also reports a field that
     * is gone, and loses a struct with its `required` field. */
    KITH_CONVERT_EXACTLY,
    /* A reload's: rounds, cuts, and takes the last declared of such fields. */
    KITH_CONVERT_NEARLY
} kith_convert_policy;

/* The rules, for whatever walks a value or its bytes. `from` needs no layout to be matched. */

/* What the field or the case at a position of `from` becomes in `to`; NULL if nothing. */
const kith_type_field *kith_convert_match_field(kith_convert_policy policy, const kith_type *from,
                                                size_t position, const kith_type *to);
const kith_type_case *kith_convert_match_case(const kith_type *from, size_t position,
                                              const kith_type *to);

/* What an enum's value or a record's id, old or not, is today in `to`, an enum or a record type.
 * Gives its name, which is interned for an enum only, and its handle; NULL if there is none that a
 * field may hold. */
const char *kith_convert_match_name(const kith_registry *registry, const kith_type *to,
                                    const char *name, uint32_t *handle);

/* Whether the field of `from` that has one of today's `formerly` has a rival there: the present
 * name, or a former one that is listed earlier. Only one can fill today's field. */
bool kith_former_name_gives_way(const kith_type *from, const char *former, const char *present,
                                kith_names formerly);

/* Whether a value comes out of its range or optional before it goes on to `to`. */
static inline bool kith_convert_unwraps(const kith_type *from, const kith_type *to) {
    return kith_kind_is(from->kind, KITH_TRAIT_INLINE) && from->kind != to->kind &&
           to->kind != KITH_KIND_OPTIONAL;
}

/* Between primitive types of one family. A longer vector keeps its further parts. False, with
 * nothing written, if the value does not fit. */
bool kith_convert_scalar(kith_convert_policy policy, kith_value value, const kith_type *to,
                         void *out);

/* Converting whole values in memory, by KITH_CONVERT_NEARLY. */
typedef struct kith_migration {
    kith_registry *registry; /* interns the new lists, maps and variants */
    kith_arena *scratch;
    size_t lost;    /* counts the values that the new types cannot hold */
    size_t altered; /* those that were rounded or cut, or whose field is gone */
    bool failed;    /* memory ran out */
    /* Optional: what a `definition` key becomes, or null. With it, keys follow their renames even
     * in a value whose type is unchanged. */
    kith_static_id (*successor)(kith_static_id id, void *context);
    void *context;
    size_t renamed; /* counts the records that came out with another handle */
} kith_migration;

/* `out` holds a value of `type`, and keeps those parts that `value` has nothing for or does not
 * fit. An element or an entry that does not fit is left out. False if none of the value fits. */
bool kith_migrate(kith_migration *migration, kith_value value, const kith_type *type, void *out);

/* The same from a list to a list that is to be owned: its items lie in the scratch arena. */
bool kith_migrate_items(kith_migration *migration, kith_value value, const kith_type *type,
                        kith_list *out);

#endif
