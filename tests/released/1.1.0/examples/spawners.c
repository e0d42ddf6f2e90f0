/* Builds a reusable recipe from a definition and spawns a wave from it. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Health {
    int32_t max;
} Health;

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    if (kith_load(registry, "game", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    const kith_component health = kith_component_find(registry, "Health");
    const kith_component enemy = kith_component_find(registry, "Enemy");

    kith_spawner *allies =
        kith_spawner_create_from(factory, kith_static_id_find(registry, "goblin"));
    kith_spawner_remove(allies, enemy);
    kith_spawner_set(allies, health, &(Health){.max = 40});
    kith_spawner_set(allies, kith_entity_identifier(), NULL);

    kith_spawner_spawn_many(allies, 99, NULL);
    const kith_entity ally = kith_spawner_spawn(allies);
    printf("%zu of %s with %d health, enemy: %d\n", kith_world_measure(world).entities,
           kith_static_data_of(world, ally)->name, KITH_GET(world, ally, health, Health)->max,
           kith_has(world, ally, enemy));
    kith_spawner_destroy(allies);

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
100 of goblin with 40 health, enemy: 0
*/
