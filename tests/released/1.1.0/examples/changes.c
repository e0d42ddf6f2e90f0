/* Redraws only the health bars whose values have changed. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Health {
    int32_t max;
} Health;

static void redraw(kith_query *changed, const char *when) {
    printf("%s:", when);
    KITH_LOOP(rows, changed) {
        const Health *healths = KITH_COLUMN(&rows, 0, Health);
        for (size_t i = 0; i < rows.count; i++) {
            printf(" %d", (int)healths[i].max);
        }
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
    const kith_component health = kith_component_find(registry, "Health");
    const kith_term terms[] = {{.component = health, .changed = true}};
    kith_query *changed = kith_query_create(world, &(kith_query_options){KITH_TERMS(terms)});

    kith_entity goblins[4];
    kith_factory_spawn_many(factory, kith_static_id_find(registry, "goblin"), 4, goblins);
    redraw(changed, "spawned");
    redraw(changed, "idle");

    KITH_SET(world, goblins[0], health, Health, &(Health){20});
    KITH_GET(world, goblins[1], health, Health)->max += 10;
    kith_mark_changed(world, goblins[1], health); /* a write through a pointer needs this */
    kith_set_field_text(world, goblins[2], health, "max", "30"); /* as typed into a console */
    redraw(changed, "changed");
    printf("%s\n", kith_query_why_not(changed, goblins[3]));

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
spawned: 15 15 15 15
idle:
changed: 20 25 30
entity 3 ('goblin') has no unseen change of 'Health'
*/
