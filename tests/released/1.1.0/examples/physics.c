/* Gives each entity a body in a physics engine through hooks, and keeps the two in step. */
#include <kith/kith.h>
#include <stdio.h>

/* A stand-in for the engine. */
typedef struct Engine {
    struct {
        bool used;
        float height;
        kith_entity owner; /* its user data, for reporting collisions */
    } bodies[8];
} Engine;

typedef struct Body {
    size_t id;
} Body;

typedef struct Place {
    float height;
} Place;

static bool create_body(void *component, const kith_setup *setup) {
    Engine *engine = setup->context;
    for (size_t id = 0; id < KITH_COUNT(engine->bodies); id++) {
        if (!engine->bodies[id].used) {
            engine->bodies[id].used = true;
            engine->bodies[id].owner = setup->entity;
            ((Body *)component)->id = id;
            printf("body %zu is made\n", id);
            return true;
        }
    }
    return kith_fail(setup, "the engine is full");
}

/* A clone gets a body of its own. */
static bool copy_body(void *to, const void *from, const kith_setup *setup) {
    (void)from;
    return create_body(to, setup);
}

static void destroy_body(void *component, kith_entity entity, void *context) {
    (void)entity;
    const Body *body = component;
    ((Engine *)context)->bodies[body->id].used = false;
    printf("body %zu is freed\n", body->id);
}

/* What the game has placed goes to the engine, and then the engine's results come back. Those are
 * not marked, so they do not count as placed. */
static void step(Engine *engine, kith_query *placed, kith_query *simulated) {
    KITH_LOOP(rows, placed) {
        for (size_t i = 0; i < rows.count; i++) {
            engine->bodies[KITH_COLUMN(&rows, 1, Body)[i].id].height =
                KITH_COLUMN(&rows, 0, Place)[i].height;
        }
    }
    for (size_t id = 0; id < KITH_COUNT(engine->bodies); id++) {
        engine->bodies[id].height -= 1;
    }
    KITH_LOOP(rows, simulated) {
        for (size_t i = 0; i < rows.count; i++) {
            KITH_COLUMN(&rows, 0, Place)[i].height =
                engine->bodies[KITH_COLUMN(&rows, 1, Body)[i].id].height;
        }
    }
}

int main(void) {
    Engine engine = {0};
    kith_registry *registry = kith_registry_create(NULL);
    const kith_component place = kith_bind(registry, &(kith_binding){KITH_STRUCT(Place)});
    const kith_component body =
        kith_bind(registry, &(kith_binding){KITH_STRUCT(Body), .construct = create_body,
                                            .copy = copy_body, .destroy = destroy_body, .context = &engine});
    kith_world *world = kith_world_create(registry, NULL);
    const kith_term fresh[] = {{.component = place, .changed = true}, {.component = body, .changed = true}};
    const kith_term all[] = {{.component = place}, {.component = body}};
    kith_query *placed = kith_query_create(world, &(kith_query_options){KITH_TERMS(fresh)});
    kith_query *simulated = kith_query_create(world, &(kith_query_options){KITH_TERMS(all)});

    const kith_entity crate = kith_spawn(world);
    KITH_SET(world, crate, place, Place, &(Place){10});
    kith_add(world, crate, body, NULL);
    step(&engine, placed, simulated);
    const kith_entity twin = kith_clone(world, crate);
    KITH_SET(world, crate, place, Place, &(Place){50});
    step(&engine, placed, simulated);
    printf("the crate is at %g, its twin at %g\n", KITH_GET(world, crate, place, Place)->height,
           KITH_GET(world, twin, place, Place)->height);
    kith_despawn(world, crate);

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
body 0 is made
body 1 is made
the crate is at 49, its twin at 8
body 0 is freed
body 1 is freed
*/
