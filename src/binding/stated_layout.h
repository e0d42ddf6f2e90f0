/* Checking the layouts that C has stated with kith_bind_layout. */
#ifndef KITH_BINDING_STATED_LAYOUT_H
#define KITH_BINDING_STATED_LAYOUT_H

#include "binding/fitting.h"

/* Reports a schema that differs from a layout which C has stated. */
void kith_check_layout(const kith_fitting *fitting, const kith_kept_layout *layout);

#endif
