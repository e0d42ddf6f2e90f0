/* Whether stored bytes keep their meaning when a schema changes. */
#ifndef KITH_BINDING_LAYOUT_H
#define KITH_BINDING_LAYOUT_H

#include "binding/component.h"

/* KITH_OK if every instance of `before` is a valid instance of `after` as it stands: nothing has
 * moved or changed type, and enums and variants have only grown at the end. Otherwise
 * KITH_ERROR_BINDING, with the type that differs in `*culprit` (NULL if it is the component's own
 * size or members), or KITH_ERROR_MEMORY. */
kith_status kith_layout_follows(const kith_allocator *allocator, const kith_component_type *before,
                                const kith_component_type *after, const kith_type **culprit);

#endif
