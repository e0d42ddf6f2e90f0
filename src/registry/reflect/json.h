/* Values as JSON. */
#ifndef KITH_REGISTRY_REFLECT_JSON_H
#define KITH_REGISTRY_REFLECT_JSON_H

#include "base/text/text.h"

#include <kith/registry.h>

typedef struct kith_json_style {
    const kith_registry *registry;
    /* Writes a live entity that is not null. NULL: as its handle's number. */
    void (*write_entity)(kith_text *text, kith_entity entity, void *context);
    void *context;
} kith_json_style;

/* One line of JSON, in the form that `kith show` prints. */
void kith_write_json(kith_text *text, kith_value value, const kith_json_style *style);

#endif
