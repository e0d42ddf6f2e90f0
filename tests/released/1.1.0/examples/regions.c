/* Streams a region out to memory and back in. Its guard finds the hero again by UID. */
#include <kith/kith.h>
#include <stdio.h>

static kith_entity spawn_with_uid(kith_world *world) {
    const kith_entity entity = kith_spawn(world);
    kith_add(world, entity, kith_entity_identifier(), NULL);
    return entity;
}

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    const kith_component hunts =
        kith_bind(registry, &(kith_binding){.name = "Hunts", .kind = KITH_COMPONENT_RELATION});
    kith_world *world = kith_world_create(registry, NULL);

    const kith_entity hero = spawn_with_uid(world);
    const kith_entity cave = kith_spawn(world);
    const kith_entity guard = kith_spawn(world);
    kith_reparent(world, guard, cave);
    kith_relate(world, guard, hunts, hero, NULL);

    kith_buffer region;
    if (kith_save_part_memory(world, &cave, 1, &region, NULL, NULL) == KITH_OK) {
        kith_despawn(world, cave);
    }
    printf("streamed out: %d left\n", (int)kith_world_measure(world).entities);

    const kith_entity map = kith_spawn(world);
    kith_restore_memory(world, region.bytes, region.size, &(kith_restore_options){.parent = map},
                        NULL);
    const kith_entity back = kith_first_child(world, kith_first_child(world, map));
    printf("the guard hunts the hero: %d\n",
           kith_entity_equal(kith_target(world, back, hunts), hero));

    kith_buffer_release(&region);
    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
streamed out: 1 left
the guard hunts the hero: 1
*/
