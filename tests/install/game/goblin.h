/* Valid as C and as C++. */
#ifndef GAME_GOBLIN_H
#define GAME_GOBLIN_H

#include <kith/kith.h>
#include <string.h>

typedef struct Vitality {
    int32_t max;
} Vitality;

static inline kith_component bind_health(kith_registry *registry) {
    const kith_field fields[] = {KITH_FIELD(Vitality, max)};
    kith_binding binding;
    memset(&binding, 0, sizeof binding);
    binding.name = "Health";
    binding.size = sizeof(Vitality);
    binding.align = KITH_ALIGNOF(Vitality);
    binding.fields = fields;
    binding.field_count = KITH_COUNT(fields);
    return kith_bind(registry, &binding);
}

static inline void print_goblin(kith_registry *registry, kith_component health) {
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    const kith_entity goblin = kith_factory_spawn(factory, kith_static_id_find(registry, "goblin"));
    const Vitality *vitality = (const Vitality *)kith_get(world, goblin, health);
    printf("goblin %d\n", vitality ? (int)vitality->max : -1);
    kith_factory_destroy(factory);
    kith_world_destroy(world);
}

#endif
