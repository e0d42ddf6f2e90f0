/* Reads a map<Reagent, f32>: one entry by its key's handle, then all in the order of their names. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <kith/record.h>
#include <stdio.h>

typedef struct Flask {
    kith_map holds;
} Flask;

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    const kith_field fields[] = {KITH_FIELD_AS(Flask, holds, "map<Reagent, f32>")};
    const kith_component flask =
        kith_bind(registry, &(kith_binding){KITH_STRUCT(Flask), KITH_FIELDS(fields)});
    if (kith_load(registry, "alchemy", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, NULL);
    const kith_entity potion =
        kith_factory_spawn(kith_factory_create(world), kith_static_id_find(registry, "potion"));
    const kith_map holds = KITH_GET(world, potion, flask, Flask)->holds;

    const kith_record water = kith_record_find(registry, "Reagent", "water");
    const float *amount = kith_map_find_record(registry, holds, water, sizeof *amount);
    printf("water: %g\n", amount ? (double)*amount : 0);

    for (size_t i = 0; i < holds.count; i++) {
        const kith_record key = {kith_map_key_at(holds, i)};
        double boils_at = 0;
        kith_value_number(kith_value_field(kith_record_value(registry, key), "boils_at"), &boils_at);
        printf("%g of %s, which boils at %g\n", (double)((const float *)holds.values)[i], holds.keys[i], boils_at);
    }

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
water: 9
1 of acid, which boils at 80
9 of water, which boils at 100
*/
