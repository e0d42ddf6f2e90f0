/* A component that points into itself, as a std::string does, and fails the test if it is ever
 * found anywhere else than where its hooks put it. */
#ifndef KITH_TESTS_ANCHOR_H
#define KITH_TESTS_ANCHOR_H

#include "support/stage.h"

typedef struct Anchor {
    int64_t *here; /* at `number` */
    int64_t number;
    kith_array items; /* of int32_t */
} Anchor;

/* Its live values count in the stage's `voices`. It is sparse if Sound is. */
kith_component anchor_bind(stage *game, const char *name, kith_component_kind kind, bool copyable);

/* Makes a value of the game's own in place, and ends one. */
Anchor *anchor_make(stage *game, Anchor *room, int64_t number);
void anchor_end(stage *game, Anchor *anchor);

int64_t anchor_number(const Anchor *anchor);

#endif
