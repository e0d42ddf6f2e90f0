/* The component types that C has not bound. */
#ifndef KITH_BINDING_UNBOUND_H
#define KITH_BINDING_UNBOUND_H

#include "binding/component.h"

/* A component in the schema's own layout, or a bare tag if `static_type` is NULL. NULL when memory
 * runs out. */
const kith_component_type *kith_unbound_type(kith_registry *registry, kith_component handle,
                                             const char *name, const kith_type *static_type);

#endif
