/* What definitions, records, patches and children are made of. */
#ifndef KITH_LOADER_COMPILE_BODIES_H
#define KITH_LOADER_COMPILE_BODIES_H

#include "loader/read/reading.h"

/* The keys of an item, a child or a mode. Each of these has some of them. */
enum {
    KITH_KEY_ID,
    KITH_KEY_PATCH,
    KITH_KEY_EXTENDS,
    KITH_KEY_COMPONENTS,
    KITH_KEY_ABSTRACT,
    KITH_KEY_CHILDREN,
    KITH_KEY_RELATIONS,
    KITH_KEY_DOC,
    KITH_KEY_FORMERLY,
    KITH_KEY_OPTIONAL,
    KITH_KEY_MODES,
    KITH_KEY_GROUP,
    KITH_KEY_RECORD,
    KITH_KEY_FIELDS,
    KITH_KEY_COUNT
};

#define KITH_BODY_KEYS                                                                             \
    [KITH_KEY_COMPONENTS] = "components", [KITH_KEY_CHILDREN] = "children",                        \
    [KITH_KEY_RELATIONS] = "relations", [KITH_KEY_MODES] = "modes", [KITH_KEY_DOC] = "doc"

/* From the value of each key, or NULL. */
void kith_read_body(kith_reading *reading, const kith_node *const *values, kith_body *body);

#endif
