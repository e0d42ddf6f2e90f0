/* Which entities mean the same child or mode by one name: those that inherit it from one another,
 * and those that some entity inherits from together. */
#ifndef KITH_EDIT_FAMILIES_H
#define KITH_EDIT_FAMILIES_H

#include "base/arena.h"
#include "base/dictionary.h"

#include <kith/registry.h>

typedef struct kith_family_member {
    uint32_t leader;   /* the position of another in its family, or its own */
    kith_names family; /* in a leader */
} kith_family_member;

/* Valid with all but the first four members zeroed. */
typedef struct kith_families {
    const kith_registry *registry;
    kith_arena *arena; /* holds the results */
    const char *name;
    bool is_mode;
    kith_dictionary ids;
    KITH_VECTOR(kith_family_member) members;
    uint32_t joining;
    bool failed;
} kith_families;

/* An entity that names it, whether or not it has it. The id must outlast the families. */
void kith_families_add(kith_families *families, const char *id);

/* Takes time that follows the entities and their ancestors. False if memory ran out. */
bool kith_families_join(kith_families *families);

/* The ids in an added entity's family. The first inherits it from none of the others, if any is so.
 */
kith_names kith_family_of(kith_families *families, const char *id);

void kith_families_release(kith_families *families);

/* Whether the entity has a child, or a mode, of that present name. */
bool kith_entity_holds(const kith_entity_static_data *entity, const char *name, bool is_mode);

/* Whether something that it draws on does. */
bool kith_entity_inherits(const kith_entity_static_data *entity, const char *name, bool is_mode);

#endif
