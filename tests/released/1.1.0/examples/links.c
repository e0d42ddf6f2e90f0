/* Links an entity to an object that the game owns, and finds the entity from the object. */
#include <kith/kith.h>
#include <stdio.h>

typedef struct physics_body {
    int references;
} physics_body;

static void retain_body(void *object, void *context) {
    (void)context;
    ((physics_body *)object)->references++;
}

static void release_body(void *object, void *context) {
    (void)context;
    ((physics_body *)object)->references--;
}

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    kith_world *world = kith_world_create(registry, NULL);
    const kith_component body = kith_bind(registry, &(kith_binding){.name = "Body",
                                                                    .kind = KITH_COMPONENT_LINK,
                                                                    .retain = retain_body,
                                                                    .release = release_body});

    physics_body hull = {0};
    kith_link(world, kith_spawn(world), body, &hull);
    printf("references: %d\n", hull.references);

    /* A physics engine reports a collision by its own pointer. */
    kith_entity hit;
    if (kith_linked_entities(world, body, &hull, &hit, 1) > 0) {
        kith_despawn(world, hit);
    }
    printf("references after the crash: %d\n", hull.references);

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
references: 1
references after the crash: 0
*/
