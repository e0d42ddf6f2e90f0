/* Turns local positions into world positions with one query, parents first. */
#include <kith/kith.h>
#include <stdio.h>

typedef struct Transform {
    float local, global;
} Transform;

static void propagate(kith_query *query) {
    KITH_LOOP(rows, query) {
        Transform *own = KITH_COLUMN(&rows, 0, Transform);
        const Transform *above = KITH_COLUMN(&rows, 1, Transform); /* NULL for a root */
        for (size_t i = 0; i < rows.count; i++) {
            own[i].global = own[i].local + (above ? above[i].global : 0);
        }
    }
}

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    const kith_component transform = kith_bind(registry, &(kith_binding){KITH_STRUCT(Transform)});
    kith_world *world = kith_world_create(registry, NULL);
    const kith_term terms[] = {
        {.component = transform},
        {.component = transform, .match = KITH_MATCH_OPTIONAL, .from = KITH_FROM_ANCESTOR},
    };
    kith_query *query =
        kith_query_create(world, &(kith_query_options){KITH_TERMS(terms), .parents_first = true});

    const kith_entity gun = kith_spawn(world);
    const kith_entity weapons = kith_spawn(world); /* only groups its children */
    const kith_entity tank = kith_spawn(world);
    KITH_SET(world, gun, transform, Transform, &(Transform){.local = 1});
    KITH_SET(world, tank, transform, Transform, &(Transform){.local = 100});
    kith_reparent(world, gun, weapons);
    kith_reparent(world, weapons, tank);

    propagate(query);
    printf("the gun is at %g\n", KITH_GET(world, gun, transform, Transform)->global);
    KITH_GET(world, tank, transform, Transform)->local = 200;
    propagate(query);
    printf("the gun is at %g\n", KITH_GET(world, gun, transform, Transform)->global);

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
the gun is at 101
the gun is at 201
*/
