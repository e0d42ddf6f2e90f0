/* Telling whether a type is declared as another was. */
#ifndef KITH_REGISTRY_SIGNATURE_H
#define KITH_REGISTRY_SIGNATURE_H

#include "base/text/text.h"

#include <kith/schema.h>

/* Appends bytes that are equal for two types exactly if their own declarations are. The types they
 * refer to count by name alone. Only comparable within one registry. */
void kith_type_signature(kith_text *text, const kith_type *type);

#endif
