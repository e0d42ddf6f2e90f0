/* Applies a definition as a status effect, and takes it away when its time is up. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Slow {
    float factor;
} Slow;

typedef struct Wearing {
    kith_static_id effect;
    int turns;
} Wearing;

static void pass_turn(kith_query *affected, kith_component wearing) {
    KITH_LOOP(rows, affected) {
        Wearing *effects = KITH_COLUMN(&rows, 0, Wearing);
        for (size_t i = 0; i < rows.count; i++) {
            if (--effects[i].turns == 0) {
                kith_unapply(rows.world, rows.entities[i], effects[i].effect);
                kith_remove(rows.world, rows.entities[i], wearing);
            }
        }
    }
}

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    /* Sparse, because it comes and goes often. */
    const kith_component wearing =
        kith_bind(registry, &(kith_binding){KITH_STRUCT(Wearing), .storage = KITH_STORAGE_SPARSE});
    if (kith_load(registry, "game", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    const kith_component slow = kith_component_find(registry, "Slow");
    const kith_term terms[] = {{.component = wearing}};
    kith_query *affected = kith_query_create(world, &(kith_query_options){KITH_TERMS(terms)});

    const kith_entity goblin = kith_factory_spawn(factory, kith_static_id_find(registry, "goblin"));
    const kith_static_id frost = kith_static_id_find(registry, "frost");
    kith_apply(world, goblin, frost);
    KITH_SET(world, goblin, wearing, Wearing, &(Wearing){frost, 2});

    for (int turn = 1; turn <= 3; turn++) {
        const Slow *slowed = KITH_TRY_GET(world, goblin, slow, Slow);
        printf("turn %d: speed %g\n", turn, slowed ? 10 * slowed->factor : 10);
        pass_turn(affected, wearing);
    }

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
turn 1: speed 5
turn 2: speed 5
turn 3: speed 10
*/
