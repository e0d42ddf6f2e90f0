/* A world's errors, and the checks that every call starts with. */
#ifndef KITH_WORLD_CHECKS_H
#define KITH_WORLD_CHECKS_H

#include "base/compiler.h"
#include "base/text/suggest.h"
#include "binding/component.h"

#include <kith/world.h>

/* Records an error, tells the game's callback, and returns the status. Any thread. */
kith_status kith_world_fail(kith_world *world, kith_status status, const char *format, ...)
    KITH_PRINTF(3, 4);
kith_status kith_world_no_memory(kith_world *world);
kith_status kith_world_full(kith_world *world);

/* Each check reports its failure; `action` completes "cannot ...", as in "add a component". */

/* That the world exists and may change now. */
kith_status kith_check_unlocked(kith_world *world, const char *action);

/* That the entity is alive in this world. */
kith_status kith_check_alive(kith_world *world, kith_entity entity, const char *action);

/* Both of these. */
kith_status kith_check_changeable(kith_world *world, kith_entity entity, const char *action);

/* That the component exists and is of that kind, where KITH_COMPONENT_DATA takes in tags. */
kith_status kith_check_kind(kith_world *world, kith_component component, kith_component_kind kind,
                            const kith_component_type **type);

/* KITH_ERROR_UNKNOWN; `role` starts the sentence, as in "the component". */
void kith_report_unknown_component(kith_world *world, kith_component component, const char *role);

/* The definition behind an id, followed through a rename; NULL after KITH_ERROR_UNKNOWN. */
const kith_entity_static_data *kith_world_definition(kith_world *world, kith_static_id id);

/* That a C type of that size can be the component. */
kith_status kith_check_size(kith_world *world, const kith_component_type *type, size_t size);

/* Reports that a live entity lacks the component. */
kith_status kith_report_absent(kith_world *world, kith_entity entity,
                               const kith_component_type *type);

/* An entity or a hint in a message, such as "entity 12 ('goblin')". */
typedef struct kith_label {
    char text[96];
} kith_label;
kith_label kith_entity_label(const kith_world *world, kith_entity entity);

/* "; did you mean 'goblin'?", or nothing if no definition's name is near. */
kith_label kith_definition_hint(const kith_world *world, const char *name_or_null);

/* The same among the components. */
kith_label kith_component_hint(const kith_world *world, const char *name);

/* The same, once a suggestion has had its offers. */
kith_label kith_hint_from(const kith_suggestion *suggestion);

#endif
