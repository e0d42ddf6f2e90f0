/* Finding data that a binding never takes. */
#ifndef KITH_BINDING_UNUSED_DATA_H
#define KITH_BINDING_UNUSED_DATA_H

#include "binding/fitting.h"
#include "binding/install.h"

/* Warns of each struct that is bound without fields or a constructor, though a definition sets the
 * fields of its type. */
void kith_check_unused_data(const kith_fitting *fitting, const kith_installation *installation);

#endif
