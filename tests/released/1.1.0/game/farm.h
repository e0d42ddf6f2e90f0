/* The farm's bindings, and a print of its world with modes, origins and what is disabled. */
#include "game.h"
#include <farm_types.h>

static farm_components farm;

/* From a pack, or with NULL from the folder with the mod of hats. */
static inline Game open_farm(const char *pack) {
    const char *const mods[] = {"mods/hats"};
    Game game = {.registry = kith_registry_create(NULL)};
    OK(farm_bind(game.registry, &farm));
    kith_diagnostics *problems = NULL;
    const kith_load_options options = {.folder = "farm", .mods = mods, .mod_count = 1};
    expect_success(pack ? kith_pack_load(game.registry, pack, &problems)
                        : kith_load_with(game.registry, &options, &problems), &problems);
    return game;
}

static inline kith_static_id id(kith_world *world, const char *name) {
    return kith_static_id_find(kith_world_registry(world), name);
}

static inline kith_entity spawn_as(kith_world *world, const char *definition, const char *name) {
    kith_factory *factory = kith_factory_create(world);
    const kith_entity entity = kith_factory_spawn(factory, id(world, definition));
    kith_factory_destroy(factory);
    OK(kith_set_child_name(world, entity, name));
    return entity;
}

static inline void print_state(Game *game, kith_world *world, kith_entity entity) {
    const char *modes[MOST];
    const size_t mode_count = kith_modes(world, entity, modes, MOST);
    print_path(world, entity);
    printf(": enabled %d, itself disabled %d, modes", kith_enabled(world, entity), kith_disabled_itself(world, entity));
    for (size_t i = 0; i < mode_count; i++) printf(" %s", modes[i]);
    printf(", changed in play:");
    for (size_t i = 0; i < kith_type_count(game->registry); i++) {
        const kith_type *type = kith_type_at(game->registry, i);
        const kith_component component = kith_component_find(game->registry, type->name);
        if (type->kind != KITH_KIND_COMPONENT || !kith_has(world, entity, component)) continue;
        for (size_t j = 0; j < type->field_count; j++) {
            if (kith_field_origin_of(world, entity, component, type->fields[j].name) == KITH_ORIGIN_PLAY) {
                printf(" %s.%s", type->name, type->fields[j].name);
            }
        }
    }
    printf("\n");
    for (kith_entity child = kith_first_child(world, entity); !kith_entity_is_null(child);
         child = kith_next_sibling(world, child)) {
        print_state(game, world, child);
    }
}

static inline int by_name(kith_entity left, const void *left_value, kith_entity right, const void *right_value,
                          void *world) {
    (void)left_value, (void)right_value;
    return strcmp(kith_child_name(world, left), kith_child_name(world, right));
}

static inline void print_farm(Game *game, kith_world *world, bool uids) {
    const kith_term terms[] = {{.component = kith_entity_identifier()}};
    kith_query *query = kith_query_create(world, &(kith_query_options){
        KITH_TERMS(terms), .disabled = KITH_DISABLED_INCLUDE, .compare = by_name, .compare_context = world});
    KITH_LOOP(rows, query) {
        for (size_t i = 0; i < rows.count; i++) {
            if (!kith_entity_is_null(kith_parent(world, rows.entities[i]))) continue;
            print_tree(game, world, rows.entities[i], uids);
            print_state(game, world, rows.entities[i]);
        }
    }
    kith_query_destroy(query);
}

static inline void restore_into(kith_world *world, const char *path) {
    kith_diagnostics *problems = NULL;
    expect_success(kith_restore(world, path, NULL, &problems), &problems);
}
