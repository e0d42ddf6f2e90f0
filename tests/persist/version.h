/* A game that goes through versions of its data and code, and takes one save along. */
#ifndef KITH_TESTS_PERSIST_VERSION_H
#define KITH_TESTS_PERSIST_VERSION_H

#include "shipped/scene.h"

typedef struct version {
    kith_registry *registry;
    kith_world *world;
    kith_entity hero; /* the instance of "hero", or the first that was restored */
    kith_buffer save;
    kith_diagnostics *problems;
    tally counts; /* of the registry and its worlds */
} version;

#define VERSIONS(test) cmocka_unit_test_setup_teardown(test, open_version, close_version)
int open_version(void **state);
int close_version(void **state);

/* Starts over with an empty world. `bindings` is NULL, or ends with one that has no name. */
void load(version *game, const char *schema, const char *data, const kith_binding *bindings);
#define BINDINGS(...) ((const kith_binding[]){__VA_ARGS__, {0}})

/* The same, and spawns "hero". */
void play(version *game, const char *schema, const char *data, const kith_binding *bindings);

void save(version *game, bool everything);

/* Asserts the status and the number of problems. */
void restore(version *game, bool skip_missing, kith_status expected, size_t problems);

/* The same, after each allocation has failed in turn and left the world as it was. */
void restore_surely(version *game, kith_restore_options options, size_t problems);

/* Saves those roots, or for NULL all entities, after each allocation has failed in turn. */
void save_surely(version *game, const kith_entity *roots, size_t count, size_t problems);

/* Changes each byte of the save in turn. Whatever comes of that, the world must stay valid. */
void damage_each_byte(version *game);

/* Asserts that `kith inspect` shows this of the save. */
void expect_inspected(const version *game, const char *part);

kith_entity spawn(const version *game, const char *name);
size_t entities(const version *game);
int32_t number(const version *game, const char *path, const char *type, const char *name);

/* An error that names it and restores nothing; then, when skipped, a warning that names it. */
void restore_skipping(version *game, size_t problems, const char *code, const char *part);

kith_component component(const version *game, const char *name);

/* Paths start at the hero. */
kith_entity at(const version *game, const char *path);
void *field(const version *game, const char *path, const char *type, const char *name);

/* Asserts a field of the hero, as JSON. */
void expect_field(const version *game, const char *type, const char *name, const char *expected);

#endif
