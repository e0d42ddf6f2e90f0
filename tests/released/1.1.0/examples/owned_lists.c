/* Changes one instance's copy of an `owned` list. Kith frees it with the entity. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Route {
    kith_array stops;
} Route;

static void print_route(const char *name, const Route *route) {
    printf("%s:", name);
    for (uint32_t i = 0; i < route->stops.count; i++) {
        printf(" %d", KITH_ARRAY_ITEMS(route->stops, int32_t)[i]);
    }
    printf("\n");
}

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    if (kith_load(registry, "game", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    const kith_component route = kith_component_find(registry, "Route");
    kith_entity goblins[2];
    kith_factory_spawn_many(factory, kith_static_id_find(registry, "goblin"), 2, goblins);

    Route *detour = KITH_GET(world, goblins[0], route, Route);
    const int32_t stop = 9;
    KITH_ARRAY_PUSH(world, &detour->stops, int32_t, &stop);
    kith_array_remove(world, &detour->stops, 0, sizeof stop);
    print_route("first", detour);
    print_route("second", KITH_GET(world, goblins[1], route, Route));

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
first: 1 4 9
second: 3 1 4
*/
