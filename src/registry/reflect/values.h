/* Work on whole values, by their type. */
#ifndef KITH_REGISTRY_REFLECT_VALUES_H
#define KITH_REGISTRY_REFLECT_VALUES_H

#include "base/text/number.h"
#include "registry/reflect/json.h"

#include <kith/registry.h>

/* An integer of any kind, and back. Storing returns false, and writes nothing, if it does not fit.
 */
kith_integer kith_integer_load(kith_kind kind, const void *data);
bool kith_integer_store(kith_kind kind, kith_integer integer, void *data);

/* Whether two values of one type are the same. Numbers compare by their bits and padding is
 * ignored; what the game has not interned compares by content. */
bool kith_values_equal(const kith_type *type, const void *left, const void *right);

/* Calls `visit` for each `entity` in a value, those beneath lists included. Only an owned list can
 * hold one, so in a live component they may be written to. */
typedef void (*kith_entity_visitor)(kith_entity *entity, void *context);
void kith_visit_entities(const kith_type *type, void *data, kith_entity_visitor visit,
                         void *context);

#endif
