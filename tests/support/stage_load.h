/* A project of two YAML texts. Inline, because the support library links no loader.
 *
 * For tools/portable, a build with the loader also writes each project's pack to the folder
 * STAGE_PACKS, and a build without one loads that pack in its place. */
#ifndef KITH_TESTS_STAGE_LOAD_H
#define KITH_TESTS_STAGE_LOAD_H

#include "persist/codec/checksum.h"
#include "support/stage.h"

#include <kith/loader.h>

static inline kith_status stage_try_load(stage *game, const char *schemas, const char *data,
                                         kith_diagnostics **problems) {
    const kith_memory_file files[] = {{"schemas/all.yaml", schemas, strlen(schemas)},
                                      {"data/all.yaml", data, strlen(data)}};
#ifdef STAGE_PACKS
    char pack[sizeof STAGE_PACKS + 48];
    snprintf(pack, sizeof pack, "%s/%llx-%llx.pack", STAGE_PACKS,
             (unsigned long long)kith_checksum(files[0].bytes, files[0].size),
             (unsigned long long)kith_checksum(files[1].bytes, files[1].size));
#endif
#ifdef STAGE_WRITES_PACKS
    kith_registry *unbound = kith_registry_create(NULL);
    assert_ok(kith_load_memory(unbound, files, KITH_COUNT(files), NULL));
    assert_ok(kith_pack_write(unbound, pack, NULL));
    kith_registry_destroy(unbound);
#endif
#if defined(STAGE_PACKS) && !defined(STAGE_WRITES_PACKS)
    return kith_pack_load(game->registry, pack, problems);
#else
    return kith_load_memory(game->registry, files, KITH_COUNT(files), problems);
#endif
}

static inline void stage_load(stage *game, const char *schemas, const char *data) {
    kith_diagnostics *problems = NULL;
    const kith_status status = stage_try_load(game, schemas, data, &problems);
    kith_diagnostics_print(problems, stderr);
    kith_diagnostics_destroy(problems);
    assert_ok(status);
}

static inline kith_static_id stage_id(stage *game, const char *name) {
    const kith_static_id id = kith_static_id_find(game->registry, name);
    assert_true(id.index);
    return id;
}

static inline kith_component stage_component(stage *game, const char *name) {
    const kith_component component = kith_component_find(game->registry, name);
    assert_true(component.index);
    return component;
}

static inline kith_entity stage_spawn(stage *game, const char *name) {
    const kith_entity entity = kith_factory_spawn(game->factory, stage_id(game, name));
    if (kith_entity_is_null(entity)) {
        fail_msg("%s", kith_world_error(game->world).message);
    }
    return entity;
}

/* A number in a live component, by the names of both. */
static inline double stage_number(stage *game, kith_entity entity, const char *component,
                                  const char *field) {
    double number = 0;
    assert_true(kith_value_number(
        kith_get_field(game->world, entity, stage_component(game, component), field), &number));
    return number;
}

#endif
