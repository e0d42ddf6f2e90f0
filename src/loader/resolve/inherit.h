/* Inheritance: applying bodies in order. The first parent is taken as it is, since its
 * bodies come first; only the ancestors that later parents add are applied again. */
#ifndef KITH_LOADER_RESOLVE_INHERIT_H
#define KITH_LOADER_RESOLVE_INHERIT_H

#include "loader/model/resolved.h"

/* Sets `resolved` of a declared definition whose parents are done. */
void kith_inherit_definition(kith_project *project, kith_definition *definition);

/* An entity of the definition with a mode's bodies applied, in scratch memory. Its remarks are
 * those of these bodies alone. */
kith_resolved kith_apply_mode(kith_project *project, const kith_definition *definition,
                              const kith_resolved *entity, const kith_mode *mode);

/* Makes the components of a definition that has no parents as soon as it is compiled: its edits
 * are then in the cache, and other threads are still busy parsing. */
void kith_inherit_early(kith_project *project, kith_item *item, kith_arena *arena);

#endif
