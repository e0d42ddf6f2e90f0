/* Gives an entity a persistent id, writes it as text and finds the entity again. */
#include <kith/kith.h>
#include <stdio.h>

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    kith_world *world = kith_world_create(registry, NULL);
    const kith_entity hero = kith_spawn(world);
    kith_add(world, hero, kith_entity_identifier(), NULL);

    char text[KITH_UID_TEXT_SIZE];
    kith_uid_format(kith_uid_of(world, hero), text);
    const kith_uid uid = kith_uid_parse(text);
    printf("found the hero: %d\n", kith_entity_equal(kith_uid_find(world, uid), hero));

    kith_despawn(world, hero);
    printf("found after the despawn: %d\n", !kith_entity_is_null(kith_uid_find(world, uid)));

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
found the hero: 1
found after the despawn: 0
*/
