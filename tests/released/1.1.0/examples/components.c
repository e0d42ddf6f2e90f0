/* Adds, reads and removes data and tags, from C and from a definition. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Poison {
    int stacks;
} Poison;

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    if (kith_load(registry, "game", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, NULL);
    const kith_component poison = kith_bind(registry, &(kith_binding){KITH_STRUCT(Poison)});
    const kith_component enemy = kith_component_find(registry, "Enemy");
    const kith_component slow = kith_component_find(registry, "Slow");

    const kith_entity orc = kith_spawn(world);
    kith_add(world, orc, enemy, NULL);
    for (int hit = 0; hit < 3; hit++) {
        KITH_ENSURE(world, orc, poison, Poison, NULL)->stacks++;
    }
    printf("%d stacks of poison\n", KITH_GET(world, orc, poison, Poison)->stacks);

    /* Slow has no C struct here, so its field is read by name. */
    double factor = 1;
    kith_add_from(world, orc, slow, kith_static_id_find(registry, "frost"));
    kith_value_number(kith_get_field(world, orc, slow, "factor"), &factor);
    printf("slowed to %g\n", factor);

    kith_remove(world, orc, poison);
    printf("%zu components\n", kith_components(world, orc, NULL, 0));

    kith_despawn(world, orc);
    printf("adding to the dead: %s\n", kith_status_text(kith_add(world, orc, poison, NULL)));

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
3 stacks of poison
slowed to 0.5
2 components
adding to the dead: the entity is not alive
*/
