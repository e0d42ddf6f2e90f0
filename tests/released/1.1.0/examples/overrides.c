/* Spawns with a component or a field replaced, for one entity and for many. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Position {
    float x, y;
} Position;

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    if (kith_load(registry, "game", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    const kith_component position = kith_component_find(registry, "Position");
    const kith_static_id bolt = kith_static_id_find(registry, "bolt");

    const Position muzzle = {3, 4};
    const kith_override at_muzzle = KITH_OVERRIDE(position, &muzzle);
    const kith_entity shot = kith_factory_spawn_with(factory, bolt, &at_muzzle, 1);
    const Position *place = KITH_GET(world, shot, position, Position);
    printf("shot at %g, %g\n", place->x, place->y);

    /* Whole components apply first, then fields. */
    const float heights[] = {10, 20, 30};
    const kith_override spread[] = {at_muzzle,
                                    KITH_OVERRIDE_FIELD_EACH(position, Position, y, heights)};
    kith_entity volley[KITH_COUNT(heights)];
    kith_factory_spawn_many_with(factory, bolt, KITH_COUNT(volley), spread, KITH_COUNT(spread),
                                 volley);
    for (size_t i = 0; i < KITH_COUNT(volley); i++) {
        place = KITH_GET(world, volley[i], position, Position);
        printf("volley at %g, %g\n", place->x, place->y);
    }

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
shot at 3, 4
volley at 3, 10
volley at 3, 20
volley at 3, 30
*/
