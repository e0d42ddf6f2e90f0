/* Loops over columns, changes the world from inside the loop, and changes entities in bulk. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Position {
    float x, y;
} Position;

typedef struct Slow {
    float factor;
} Slow;

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    if (kith_load(registry, "game", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    const kith_component slow = kith_component_find(registry, "Slow");
    kith_entity goblins[5];
    kith_factory_spawn_many(factory, kith_static_id_find(registry, "goblin"), 5, goblins);
    kith_add_from(world, goblins[0], slow, kith_static_id_find(registry, "frost"));

    const kith_term terms[] = {
        {.component = kith_component_find(registry, "Position")},
        {.component = slow, .match = KITH_MATCH_OPTIONAL},
    };
    kith_query *monsters = kith_query_create(
        world, &(kith_query_options){KITH_TERMS(terms), .instance_of = "monster"});
    printf("%zu monsters set out\n", kith_query_count(monsters));

    KITH_LOOP(rows, monsters) {
        Position *positions = KITH_COLUMN(&rows, 0, Position);
        const Slow *slows = KITH_COLUMN(&rows, 1, Slow);
        for (size_t i = 0; i < rows.count; i++) {
            positions[i].x += 10 * (slows ? slows[i].factor : 1);
            if (positions[i].x >= 10) {
                kith_despawn(world, rows.entities[i]);
            }
        }
    }
    printf("%zu is still on the road\n", kith_query_count(monsters));

    kith_query_despawn(monsters);
    printf("%zu are left\n", kith_query_count(monsters));

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
5 monsters set out
1 is still on the road
0 are left
*/
