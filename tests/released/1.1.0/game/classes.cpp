/* The farm through a generated C++ header, with a save that C wrote. */
#include <farm_types.hpp>

#include <cstdio>

int main() {
    kith::Registry registry;
    if (schema_bind(registry) != KITH_OK || !registry.load("farm").print()) return 1;
    kith::World world(registry);
    const Flask flask = *world.get<Flask>(world.spawn("potion"));
    const Reagent water = registry.find<Reagent>("water");
    std::printf("%g %g %d %s %g\n", registry.record(flask.smell)->boils_at, *flask.holds.find(registry, water),
                *flask.by_season.find(Season_winter), *flask.labels.find("front"), flask.glow.value.power);

    const kith_entity wolf = world.spawn("wolf", kith::with(&Speed::pace, 9),
                                         kith::with_static<Health>("roll", kith_range_i32{30, 30}));
    std::printf("%g %d\n", world.get<Speed>(wolf)->pace, world.get<Health>(wolf)->max);
    for (const Drop &drop : world.get<Loot>(wolf)->drops) std::printf("drop %g\n", drop.chance);
    world.mode_enter(wolf, "tame");
    world.apply(wolf, "frost");
    std::printf("%d %d %g %d\n", world.has<Follow>(wolf), world.has<Wander>(wolf), world.get<Slow>(wolf)->factor,
                world.relation_data<Holds>(wolf, world.target<Holds>(wolf))->hand);

    kith::World loaded(registry);
    if (!loaded.restore("stored/farm.save").print()) return 1;
    int health = 0;
    loaded.query<const Health, kith::Without<Wander>>().each([&](const Health &it) { health += it.current; });
    std::printf("%d\n", health);
}
