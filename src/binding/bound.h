/* The component type that a set of bindings makes under a schema. */
#ifndef KITH_BINDING_BOUND_H
#define KITH_BINDING_BOUND_H

#include "binding/fitting.h"

/* The component of the kept binding `first` and those after it. NULL after a report. */
const kith_component_type *kith_bound_type(const kith_fitting *fitting, kith_component handle,
                                           uint32_t first);

#endif
