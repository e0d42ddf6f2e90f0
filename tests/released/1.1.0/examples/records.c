/* Lists a record type's rows, and follows a reference from one to another. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <kith/record.h>
#include <stdio.h>

typedef struct Reagent {
    float boils_at;
    kith_record decays_to;
} Reagent;

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    kith_bind_layout(registry, "Reagent", "boils_at:f32 decays_to:Reagent");
    if (kith_load(registry, "alchemy", NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    const kith_records reagents = kith_records_of(registry, "Reagent");
    for (size_t i = 0; i < reagents.count; i++) {
        kith_record_info info;
        if (kith_record_describe(registry, reagents.items[i], &info) && !info.abstract) {
            const Reagent *reagent = kith_record_fields(registry, reagents.items[i]);
            printf("%s boils at %g\n", info.name, (double)reagent->boils_at);
        }
    }

    const Reagent *acid = kith_record_fields(registry, kith_record_find(registry, "Reagent", "acid"));
    printf("acid decays to %s\n", kith_record_name(registry, acid->decays_to));

    kith_registry_destroy(registry);
    return 0;
}

/* Output:
acid boils at 80
water boils at 100
acid decays to water
*/
