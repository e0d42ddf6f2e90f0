/* Keeps spent bolts disabled, and fires them again. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Position {
    float x, y;
} Position;

enum {
    BOLTS = 3
};

typedef struct Pool {
    kith_entity free[BOLTS];
    size_t count;
} Pool;

static void put_back(kith_world *world, Pool *pool, kith_entity bolt) {
    kith_set_enabled(world, bolt, false);
    pool->free[pool->count++] = bolt;
}

static void fire(kith_world *world, Pool *pool, kith_component position, float x) {
    if (pool->count > 0) {
        const kith_entity bolt = pool->free[--pool->count];
        KITH_SET(world, bolt, position, Position, &(Position){x, 0});
        kith_set_enabled(world, bolt, true);
    }
}

static void fly(kith_query *flying, Pool *pool) {
    KITH_LOOP(rows, flying) {
        Position *positions = KITH_COLUMN(&rows, 0, Position);
        for (size_t i = 0; i < rows.count; i++) {
            positions[i].x += 10;
            if (positions[i].x > 50) {
                put_back(rows.world, pool, rows.entities[i]);
            }
        }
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
    const kith_component position = kith_component_find(registry, "Position");
    const kith_term terms[] = {{.component = position}};
    kith_query *flying = kith_query_create(world, &(kith_query_options){KITH_TERMS(terms)});

    Pool pool = {.count = 0};
    for (int i = 0; i < BOLTS; i++) {
        put_back(world, &pool, kith_factory_spawn(factory, kith_static_id_find(registry, "bolt")));
    }
    fire(world, &pool, position, 0);
    fire(world, &pool, position, 45);
    printf("%zu flying, %zu free\n", kith_query_count(flying), pool.count);
    fly(flying, &pool);
    printf("%zu flying, %zu free\n", kith_query_count(flying), pool.count);

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
2 flying, 1 free
1 flying, 2 free
*/
