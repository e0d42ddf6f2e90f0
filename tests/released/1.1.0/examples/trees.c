/* Spawns a tree, walks it parents first, and takes a part off before it despawns. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Position {
    float x, y;
} Position;

typedef struct Weapon {
    kith_entity muzzle;
} Weapon;

/* Turns local positions into world positions. */
static void add_parent_position(const kith_rows *rows, void *context) {
    const kith_component *position = context;
    for (size_t i = 0; i < rows->count; i++) {
        const kith_entity parent = kith_parent(rows->world, rows->entities[i]);
        const Position *origin = KITH_TRY_GET(rows->world, parent, *position, Position);
        KITH_COLUMN(rows, 0, Position)[i].x += origin ? origin->x : 0;
    }
}

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    if (kith_load(registry, "game", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    kith_component position = kith_component_find(registry, "Position");
    const kith_component weapon = kith_component_find(registry, "Weapon");

    const kith_entity tank = kith_factory_spawn(factory, kith_static_id_find(registry, "tank"));
    const kith_entity turret = kith_child(world, tank, "turret");
    const kith_entity gun = KITH_GET(world, tank, weapon, Weapon)->muzzle;

    const kith_term terms[] = {{.component = position}};
    kith_query *placed =
        kith_query_create(world, &(kith_query_options){KITH_TERMS(terms), .parents_first = true});
    kith_query_each(placed, add_parent_position, &position);
    printf("the %s is at %g\n", kith_child_name(world, gun),
           KITH_GET(world, gun, position, Position)->x);

    kith_reparent(world, gun, (kith_entity){0});
    kith_despawn(world, tank);
    printf("turret alive: %d, gun alive: %d\n", kith_alive(world, turret), kith_alive(world, gun));

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
the gun is at 111
turret alive: 0, gun alive: 1
*/
