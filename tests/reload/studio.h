/* A project in a temporary folder, a running game that reloads it, and a clock that only the test
 * moves. Closing it fails the test if anything leaked. */
#ifndef KITH_TESTS_STUDIO_H
#define KITH_TESTS_STUDIO_H

#include "support/tally.h"
#include "support/test.h"

#include <kith/kith.h>
#include <kith/reload.h>
#include <stdlib.h>

typedef struct studio {
    char top[64];     /* holds the project, and room for files outside it */
    char project[80]; /* top/game */
    char path[256];
    tally memory;
    uint64_t now;
    kith_reloader_options options;
    kith_registry *registry;
    kith_world *world;
    kith_factory *factory;
    kith_reloader *reloader;
} studio;

/* Makes the folder, a registry, a world and a factory. Write files and bind, then start. */
void studio_open(studio *game, bool portable_polling);
const kith_reload_report *studio_start(studio *game);
void studio_close(studio *game);

/* Runs a test with an open studio in `*state`: once, or once with each watcher. */
int studio_setup(void **state);
int studio_setup_polling(void **state);
int studio_teardown(void **state);
#define studio_test(test) cmocka_unit_test_setup_teardown(test, studio_setup, studio_teardown)
/* clang-format off */
#define studio_test_both(test) \
    studio_test(test), {#test " (polling)", test, studio_setup_polling, studio_teardown, NULL}
/* clang-format on */

/* Paths are relative to the project. Writing makes the folders on the way; removing takes all
 * beneath a folder. The full path lasts until the next of these calls. */
const char *studio_path(studio *game, const char *path);
void studio_write(studio *game, const char *path, const char *text);
void studio_rename(studio *game, const char *from, const char *to);
void studio_remove(studio *game, const char *path);

/* Checks that every world keeps its rules, as the calls below do after each reload. */
void studio_validate(const studio *game);

/* Reloads now. */
const kith_reload_report *studio_reload(studio *game);

/* Polls every ten milliseconds for that long, and stops at the first report. */
const kith_reload_report *studio_run(studio *game, unsigned milliseconds);

/* Runs until a report, which must come, and must have that outcome. */
const kith_reload_report *studio_await(studio *game, bool ok);

/* Starts on a project of one schema file and one data file, and saves a good edit of either. */
void studio_load(studio *game, const char *schemas, const char *data);
const kith_reload_report *studio_edit(studio *game, const char *schemas_or_null,
                                      const char *data_or_null);

kith_static_id studio_id(studio *game, const char *name);
kith_component studio_component(studio *game, const char *name);
kith_entity studio_spawn(studio *game, const char *name);

/* A field of a live component, to read or write. */
void *studio_field(studio *game, kith_entity entity, const char *component, const char *field);

/* The first diagnostic with that code, which there must be. */
const kith_diagnostic *studio_diagnostic(const kith_reload_report *report, const char *code);

/* Texts to compare, which the caller frees. An entity with all beneath it reads
 * `goblin(Health{max:10} Aims{at:"goblin/dagger"} Wields>goblin/dagger{} dagger=goblin/dagger())`:
 * another entity is named by its definition. */
char *describe_entity(kith_world *world, kith_entity entity);
char *describe_registry(const kith_registry *registry);
char *describe_changes(const kith_registry *registry, const kith_reload_report *report);

/* The texts are too long for cmocka to show, so it gets only the stretch where they part. */
static inline size_t shared_start(const char *left, const char *right) {
    size_t length = 0;
    while (left[length] && left[length] == right[length]) {
        length++;
    }
    return length > 120 ? length - 120 : 0;
}

#define assert_same_text(found, wanted)                                                            \
    do {                                                                                           \
        const char *wanted_text = (wanted);                                                        \
        const size_t skipped = shared_start((found), wanted_text);                                 \
        if (strcmp((found), wanted_text) != 0) {                                                   \
            fail_msg("found  %.300s\n       wanted %.300s", (found) + skipped,                     \
                     wanted_text + skipped);                                                       \
        }                                                                                          \
    } while (0)

#define assert_description(description, expected)                                                  \
    do {                                                                                           \
        char *described = (description);                                                           \
        assert_same_text(described, (expected));                                                   \
        free(described);                                                                           \
    } while (0)

#define assert_looks(game, entity, expected)                                                       \
    assert_description(describe_entity((game)->world, (entity)), (expected))
#define assert_changed(game, report, expected)                                                     \
    assert_description(describe_changes((game)->registry, (report)), (expected))
#define assert_ok(call) assert_int_equal((call), KITH_OK)

#endif
