/* Slows a goblin, copies it, and turns the copy into a tank. */
#include <kith/instance.h>
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

static void show(kith_world *world, kith_entity entity, kith_component slow) {
    printf("%s, children: %zu%s\n", kith_static_data_of(world, entity)->name,
           kith_children(world, entity, NULL, 0), kith_has(world, entity, slow) ? ", slowed" : "");
}

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    if (kith_load(registry, "game", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, NULL);
    const kith_component slow = kith_component_find(registry, "Slow");
    const kith_static_id frost = kith_static_id_find(registry, "frost");
    const kith_entity goblin =
        kith_factory_spawn(kith_factory_create(world), kith_static_id_find(registry, "goblin"));

    kith_apply(world, goblin, frost);
    const kith_entity copy = kith_clone(world, goblin);
    kith_become(world, copy, kith_static_id_find(registry, "tank"));
    kith_unapply(world, goblin, frost);
    show(world, goblin, slow);
    show(world, copy, slow);

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
goblin, children: 0
tank, children: 1, slowed
*/
