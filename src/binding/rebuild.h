/* The component table under a new schema. A component keeps its handle, also through a rename. */
#ifndef KITH_BINDING_REBUILD_H
#define KITH_BINDING_REBUILD_H

#include "binding/fitting.h"

/* Release `out` whatever was reported. */
void kith_rebuild_table(const kith_fitting *fitting, kith_component_table *out);

#endif
