/* Runs a loop on several threads, and queues the changes that it cannot make at once. */
#include <kith/kith.h>
#include <stdio.h>

typedef struct Fuse {
    int ticks;
} Fuse;

static void burn(const kith_rows *rows, kith_queue *queue, void *context) {
    (void)context;
    Fuse *fuses = KITH_COLUMN(rows, 0, Fuse);
    for (size_t i = 0; i < rows->count; i++) {
        if (--fuses[i].ticks == 0) {
            kith_queue_despawn(queue, rows->entities[i]);
        }
    }
}

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    kith_world *world = kith_world_create(registry, NULL);
    const kith_component fuse = kith_bind(registry, &(kith_binding){KITH_STRUCT(Fuse)});
    for (int i = 0; i < 9000; i++) {
        kith_add(world, kith_spawn(world), fuse, &(Fuse){.ticks = 1 + i % 3});
    }

    /* A game with a job system fills a kith_jobs with two callbacks instead. */
    kith_pool *pool = kith_pool_create(NULL);
    const kith_parallel_options options = {.jobs = kith_pool_jobs(pool)};
    const kith_term terms[] = {{.component = fuse}};
    kith_query *burning = kith_query_create(world, &(kith_query_options){KITH_TERMS(terms)});
    for (int tick = 1; tick <= 3; tick++) {
        kith_query_parallel(burning, burn, NULL, &options);
        printf("tick %d: %zu burning\n", tick, kith_query_count(burning));
    }
    kith_pool_destroy(pool);

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
tick 1: 6000 burning
tick 2: 3000 burning
tick 3: 0 burning
*/
