/* What the tests of packs and saves share: a world to save, and a way to compare worlds. */
#ifndef KITH_TESTS_SHIPPED_SCENE_H
#define KITH_TESTS_SHIPPED_SCENE_H

#include "game.h"
#include "support/tally.h"
#include "support/test.h"

/* Opens the game on v2.pack, with an empty world. `counts` may be NULL. */
void scene_open(game *play, tally *counts);
void scene_open_with(game *play, tally *counts, const char *pack, kith_storage_kind storage);

/* Closes it, and asserts that nothing is left. */
void scene_close(game *play, const tally *counts);

/* Makes the world of v2.save, which has one of each change that play can bring. */
void scene_stage(game *play);

/* Makes the world of v2-farm.save, and returns the root of the part that it holds. */
kith_entity scene_stage_farm(game *play);

/* All that the API tells about every live entity, as sorted lines that do not depend on handles.
 * A root needs a UID or a Label. The caller frees the text. */
char *scene_describe(const game *play);

/* Asserts that the description is `expected`. */
void scene_expect(const game *play, const char *expected);

/* Saves, asserting success. */
kith_buffer scene_save(const game *play, const kith_save_options *options);

/* As the API's, and each asserts that the world is valid afterwards, whatever the result. */
kith_status scene_restore(kith_world *world, const char *path, const kith_restore_options *options,
                          kith_diagnostics **problems);
kith_status scene_restore_memory(kith_world *world, const void *bytes, size_t size,
                                 const kith_restore_options *options, kith_diagnostics **problems);

/* A whole file. */
kith_buffer read_whole(const char *path);

/* Asserts that some diagnostic has this severity and code, and `part` in its message. */
void expect_problem(const kith_diagnostics *problems, kith_severity severity, const char *code,
                    const char *part);

/* Asserts the status, printing the problems if it is another. */
void expect_status(kith_status status, kith_status expected, kith_diagnostics *const *problems);

#endif
