/* Relates entities, with data, and finds the pairs from either end. */
#include <kith/kith.h>
#include <stdio.h>

typedef struct Guards {
    float radius;
} Guards;

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    kith_world *world = kith_world_create(registry, NULL);
    const kith_component guards =
        kith_bind(registry, &(kith_binding){KITH_STRUCT(Guards), .kind = KITH_COMPONENT_RELATION});

    const kith_entity knight = kith_spawn(world);
    const kith_entity gate = kith_spawn(world);
    const kith_entity king = kith_spawn(world);
    kith_relate(world, knight, guards, gate, &(Guards){.radius = 20});
    kith_relate(world, knight, guards, king, &(Guards){.radius = 2});
    kith_relate(world, kith_spawn(world), guards, king, NULL);

    kith_entity posts[8];
    const size_t count = kith_targets(world, knight, guards, posts, KITH_COUNT(posts));
    for (size_t i = 0; i < count && i < KITH_COUNT(posts); i++) {
        const Guards *duty = kith_relation_data(world, knight, guards, posts[i]);
        printf("the knight guards a post within %g\n", duty->radius);
    }
    printf("the king has %zu guards\n", kith_sources(world, guards, king, NULL, 0));

    kith_despawn(world, king);
    printf("the knight has %zu post left\n", kith_targets(world, knight, guards, NULL, 0));

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
the knight guards a post within 20
the knight guards a post within 2
the king has 2 guards
the knight has 1 post left
*/
