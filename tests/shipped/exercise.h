/* Puts bytes that may be anything through all that reads a pack or a save, for the fuzz targets and
 * the tests of damage. It needs no test library. */
#ifndef KITH_TESTS_SHIPPED_EXERCISE_H
#define KITH_TESTS_SHIPPED_EXERCISE_H

#include "game.h"
#include "support/tally.h"

typedef struct outcome {
    kith_status status;
    const char *fault; /* the promise that Kith broke; NULL if it kept all */
} outcome;

/* Sets the size and the checksum right, so that the content is read. Too few bytes stay as they
 * are. */
void mend_envelope(uint8_t *bytes, size_t size);

/* The same on a copy, which the caller frees. NULL when memory runs out. */
uint8_t *mended_copy(const uint8_t *bytes, size_t size);

bool inspects(const uint8_t *bytes, size_t size);

/* Whether a save of the world restores, to as many entities. */
bool saves_again(kith_world *world);

/* If it loads, it must also pack again, spawn, save and restore. */
outcome exercise_pack(const uint8_t *bytes, size_t size);

/* Into a new world of a game on a fixture's pack that allocates from `counts`. If it restores, it
 * must also save and restore again. */
outcome exercise_save(game *play, tally *counts, const uint8_t *bytes, size_t size,
                      const kith_restore_options *options);

#endif
