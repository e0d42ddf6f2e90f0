/* Each slime draws its `max` from the range `roll`, and its `current` starts from that. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct Health {
    kith_range_i32 roll;
    int32_t max, current;
    kith_optional_i32 shield;
} Health;

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    const kith_field fields[] = {KITH_FIELD(Health, roll), KITH_FIELD(Health, max),
                                 KITH_FIELD(Health, current), KITH_FIELD(Health, shield)};
    const kith_component health =
        kith_bind(registry, &(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(fields)});
    if (kith_load(registry, "alchemy", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, &(kith_world_options){.range_seed = 7});
    kith_factory *factory = kith_factory_create(world);
    for (int i = 0; i < 3; i++) {
        const kith_entity slime = kith_factory_spawn(factory, kith_static_id_find(registry, "slime"));
        const Health *value = KITH_GET(world, slime, health, Health);
        printf("%d/%d, from %d to %d, %s\n", value->current, value->max, value->roll.low, value->roll.high,
               value->shield.present ? "shielded" : "no shield");
    }

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
11/11, from 8 to 12, no shield
12/12, from 8 to 12, no shield
11/11, from 8 to 12, no shield
*/
