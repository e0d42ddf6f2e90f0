/* Carries items as the children of a disabled bag, and wields one of them. */
#include <kith/kith.h>
#include <stdio.h>

typedef struct Item {
    const char *name;
} Item;

static void show_ground(kith_query *items) {
    printf("on the ground:");
    KITH_LOOP(rows, items) {
        for (size_t i = 0; i < rows.count; i++) {
            printf(" %s", KITH_COLUMN(&rows, 0, Item)[i].name);
        }
    }
    printf("\n");
}

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    const kith_component item = kith_bind(registry, &(kith_binding){KITH_STRUCT(Item)});
    const kith_component wields = kith_bind(
        registry, &(kith_binding){.name = "Wields", .kind = KITH_COMPONENT_RELATION, .exclusive = true});
    kith_world *world = kith_world_create(registry, NULL);
    const kith_term terms[] = {{.component = item}};
    kith_query *items = kith_query_create(world, &(kith_query_options){KITH_TERMS(terms)});

    const kith_entity hero = kith_spawn(world);
    const kith_entity bag = kith_spawn(world);
    kith_reparent(world, bag, hero);
    kith_set_enabled(world, bag, false);

    const Item loot[] = {{"sword"}, {"axe"}, {"rock"}};
    kith_entity found[KITH_COUNT(loot)];
    for (size_t i = 0; i < KITH_COUNT(loot); i++) {
        found[i] = kith_spawn(world);
        KITH_SET(world, found[i], item, Item, &loot[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        kith_reparent(world, found[i], bag);
        kith_relate(world, hero, wields, found[i], NULL); /* in place of the last */
    }
    show_ground(items);
    printf("%zu carried, the %s in hand\n", kith_children(world, bag, NULL, 0),
           KITH_GET(world, kith_target(world, hero, wields), item, Item)->name);

    kith_reparent(world, found[0], (kith_entity){0});
    kith_despawn(world, hero); /* with the bag and the axe */
    show_ground(items);

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
on the ground: rock
2 carried, the axe in hand
on the ground: sword rock
*/
