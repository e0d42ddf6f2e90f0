/* Turning a value from a console or a script into one of a field's type, if nothing is lost. */
#ifndef KITH_WORLD_ENTITY_COERCE_H
#define KITH_WORLD_ENTITY_COERCE_H

#include "world/access/path.h"

typedef struct kith_coercion {
    const kith_field_path *path; /* for the messages */
    kith_value value;
    kith_arena *scratch;
    bool lends_text; /* the result is copied soon, so its text need not be interned */
} kith_coercion;

/* `out` holds a value of the type. Each reports its failure, and has then written nothing. */
kith_status kith_coerce(const kith_coercion *work, const kith_type *type, void *out);

/* To a list that is to be owned: its items lie in the scratch arena. */
kith_status kith_coerce_items(const kith_coercion *work, const kith_type *type, kith_list *out);

/* Reports that the value does not fit. */
kith_status kith_coercion_failed(const kith_coercion *work, const kith_type *type, kith_label hint);

#endif
