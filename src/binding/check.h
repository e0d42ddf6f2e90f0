/* What makes a binding well-formed, whatever the schema. */
#ifndef KITH_BINDING_CHECK_H
#define KITH_BINDING_CHECK_H

#include <kith/binding.h>

/* `first` is the component's first binding, or NULL. Fails
 * as kith_registry_fail does. */
kith_status kith_binding_check(kith_registry *registry, const kith_binding *binding,
                               const kith_binding *first);

#endif
