/* Reads every kind of field through a generated header alone. */
#include <kith/kith.h>
#include <kith/loader.h>
#include <prefixed.h>
#include <stdio.h>

int main(void) {
    kith_registry *registry = kith_registry_create(NULL);
    const kith_binding health = my_Health_binding();
    kith_bind(registry, &health);
    my_components is;
    if (my_bind(registry, &is) != KITH_OK || kith_load(registry, "project", NULL) != KITH_OK) return 1;
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);

    const kith_entity full = kith_factory_spawn(factory, kith_static_id_find(registry, "full"));
    const my_Every *it = KITH_GET(world, full, is.Every, my_Every);
    printf("%d %d %d %d %lld\n", it->flag, it->i8, it->i16, it->i32, (long long)it->i64);
    printf("%u %u %u %llu %g %g\n", it->u8, it->u16, it->u32, (unsigned long long)it->u64, it->f32, it->f64);
    printf("%s\n%g %g %g %d %s\n", it->text, it->v2.y, it->v3.z, it->v4.w, it->tint.g, it->image);
    printf("%s %d %d\n", kith_static_id_name(registry, it->kind), kith_entity_equal(it->who, full),
           it->faction == my_Faction_player);
    printf("%s %s\n", it->tree.label, my_Node_children(&it->tree)[0].label);
    const my_Effect_Chain *chain = my_Effect_as_Chain(it->effect);
    printf("%d %d %d\n", chain->times, my_Effect_as_Heal(chain->next)->amount, !my_Effect_as_Heal(it->effect));
    printf("%d %d\n", my_Effect_which(my_Every_effects(it)[0]) == my_Effect_is_Stun,
           my_Effect_which(my_Every_effects(it)[2]) == my_Effect_is_null);
    for (uint32_t i = 0; i < it->numbers.count; i++) printf("number %d\n", my_Every_numbers(it)[i]);
    for (size_t i = 0; i < it->resist.count; i++) printf("%s %g\n", it->resist.keys[i], my_Every_resist(it)[i]);
    printf("%g %d\n", *my_Every_resist_find(it, "fire"), !my_Every_resist_find(it, "none"));
    printf("%d %g %d\n", KITH_LIST_ITEMS(my_Every_grid(it)[2], uint8_t)[0], it->mix_x, it->default_);
    const kith_any *const *z = kith_any_find(it->extra, "z")->as.items;
    printf("%lld %g %d %d %s\n", (long long)z[0]->as.integer, z[1]->as.number, z[2]->as.boolean, !z[3], z[4]->as.string);
    printf("%s %llu\n", it->extra->keys[1], (unsigned long long)it->extra->as.items[1]->as.large);

    const kith_entity goblin = kith_factory_spawn(factory, kith_static_id_find(registry, "goblin"));
    my_Route *route = KITH_GET(world, goblin, is.Route, my_Route);
    my_Route_stops_push(world, route, (kith_vec2){7, 8});
    my_Route_stops(route)[0].x = 1;
    for (uint32_t i = 0; i < route->stops.count; i++) {
        printf("stop %g %g\n", my_Route_stops(route)[i].x, my_Route_stops(route)[i].y);
    }
    printf("health %d, ball %g, collider %d\n", KITH_GET(world, goblin, is.Health, my_Health)->max,
           KITH_GET(world, goblin, is.Ball, my_Ball)->radius,
           kith_has(world, goblin, kith_component_find(registry, "Collider")));
    const kith_entity bomb = kith_factory_spawn(factory, kith_static_id_find(registry, "bomb"));
    printf("fuse %d\n", KITH_GET(world, bomb, is.Fuse, my_Fuse)->ticks);
    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}
