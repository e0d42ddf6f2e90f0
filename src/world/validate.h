/* Checking that a world keeps its own rules. For tests: it walks everything. */
#ifndef KITH_WORLD_VALIDATE_H
#define KITH_WORLD_VALIDATE_H

#include "world/world.h"

/* The first broken rule, with its place in the source, or NULL. Call it between changes: from a
 * loop or a handler, but not from a hook. */
const char *kith_world_validate(const kith_world *world);

#define KITH_LINE_TEXT(line) #line
#define KITH_PLACE_TEXT(line) __FILE__ ":" KITH_LINE_TEXT(line) ": "

/* For the validating functions: each returns from its caller at the first broken rule. */
#define KITH_RULES(broken_or_null)                                                                 \
    do {                                                                                           \
        const char *const broken = (broken_or_null);                                               \
        if (broken) {                                                                              \
            return broken;                                                                         \
        }                                                                                          \
    } while (0)
#define KITH_RULE(condition) KITH_RULES((condition) ? NULL : KITH_PLACE_TEXT(__LINE__) #condition)

#endif
