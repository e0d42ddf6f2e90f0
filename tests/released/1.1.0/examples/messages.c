/* Broadcasts on a topic of the game's own, and follows a despawn through the built-in ones. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Health {
    int32_t max;
} Health;

typedef struct Hit {
    int damage;
} Hit;

static void take_hit(kith_world *world, const kith_message *message, void *context) {
    (void)context;
    const int damage = KITH_PAYLOAD(message, Hit)->damage;
    printf("hit for %d\n", damage);
    if (damage >= KITH_GET(world, message->entity, message->component, Health)->max) {
        kith_despawn(world, message->entity);
    }
}

static void drop_loot(kith_world *world, const kith_message *message, void *context) {
    const kith_component *health = context;
    printf("dropping %d coins\n", KITH_GET(world, message->entity, *health, Health)->max);
}

static void mourn(kith_world *world, const kith_message *message, void *context) {
    (void)context;
    printf("a %s is gone\n", kith_static_id_name(kith_world_registry(world), message->static_id));
}

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    if (kith_load(registry, "game", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    kith_component health = kith_component_find(registry, "Health");
    const kith_entity goblin = kith_factory_spawn(factory, kith_static_id_find(registry, "goblin"));

    const kith_topic hit = kith_topic_register(world, "Hit", sizeof(Hit));
    kith_subscribe(world,
                   &(kith_subscriber){
                       .topic = hit, .handler = take_hit, .entity = goblin, .component = health});
    kith_subscribe(world, &(kith_subscriber){.topic = KITH_TOPIC_DESPAWNING,
                                             .handler = drop_loot,
                                             .context = &health});
    kith_subscribe(world, &(kith_subscriber){.topic = KITH_TOPIC_ENTITY_IS_NULL, .handler = mourn});

    kith_register_broadcaster(world, goblin, health);
    kith_broadcast(world, hit, goblin, health, &(Hit){.damage = 3}, sizeof(Hit));
    kith_broadcast(world, hit, goblin, health, &(Hit){.damage = 20}, sizeof(Hit));

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
hit for 3
hit for 20
dropping 15 coins
a goblin is gone
*/
