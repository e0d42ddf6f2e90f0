/* Reading and writing a member as a value of its type, whether or not it has an adapter. */
#ifndef KITH_BINDING_MEMBER_H
#define KITH_BINDING_MEMBER_H

#include "base/arena.h"
#include "registry/reflect/values.h"

#include <kith/binding.h>

/* The member's value, which lasts until the member changes or the arena is reset. Only an adapted
 * member uses the arena, and its value is not interned. No data if memory runs out. */
kith_value kith_member_view(const kith_member *member, const void *component, kith_arena *scratch);

/* The same for one that lies at `place`, in a component or as a spare. */
kith_value kith_member_view_at(const kith_member *member, const void *place, kith_arena *scratch);

/* Visits the entities in a member, which may be written to. Needs no memory. */
void kith_member_visit_entities(const kith_member *member, void *component,
                                kith_entity_visitor visit, void *context);

/* The rest are for adapted members, and `value` is of the member's type. */

/* Replaces the member. False, with nothing changed, if memory runs out. */
bool kith_member_assign(const kith_member *member, void *component, const void *value);

/* The same in steps. A spare is made in the arena, or is NULL if memory runs out. Trading cannot
 * fail, and leaves the old member as the spare. Discard it, traded or not. */
void *kith_spare_make(const kith_member *member, const void *value, kith_arena *arena);
void kith_spare_trade(const kith_member *member, void *component, void *spare);
void kith_spare_discard(const kith_member *member, void *spare);

#endif
