#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

typedef struct {
    int32_t max, current;
    float cooldown;
} Health;

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    const kith_field fields[] = {
        KITH_FIELD(Health, max),                 /* starts as the static field of the same name */
        KITH_FIELD_FROM(Health, current, "max"), /* starts as another one */
        KITH_STATE(Health, cooldown),            /* never set from data, but saved */
    };
    kith_component health =
        kith_bind(registry, &(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(fields)});

    kith_diagnostics *problems = NULL;
    kith_status loaded = kith_load(registry, ".", &problems);
    kith_diagnostics_print(problems, stderr);
    kith_diagnostics_destroy(problems);

    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    kith_entity goblin = kith_factory_spawn(factory, kith_static_id_find(registry, "goblin"));
    Health *hit_points = KITH_GET(world, goblin, health, Health);
    if (hit_points) {
        printf("goblin: %d/%d\n", hit_points->current, hit_points->max); /* goblin: 15/15 */
    }

    kith_factory_destroy(factory);
    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return loaded == KITH_OK && hit_points ? 0 : 1;
}
