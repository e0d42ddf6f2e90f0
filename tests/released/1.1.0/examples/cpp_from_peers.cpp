/* Kith used as flecs or EnTT would be: all in code, with no data files. */
#include <kith/kith.hpp>

#include <cstdio>

struct Position {
    float x, y;
};
struct Velocity {
    float x, y;
};
struct Name {
    std::string text;
};
struct Frozen {};
struct Likes {};

int main() {
    kith::Registry registry;
    registry.bind<Position>("Position");
    registry.bind<Velocity>("Velocity");
    registry.bind<Name>("Name");
    registry.bind<Frozen>("Frozen", kith::sparse);
    registry.bind<Likes>("Likes", kith::relation);
    kith::World world(registry);

    const auto greeting = world.on<Name>(KITH_TOPIC_ADDED, [&](const kith_message &message) {
        std::printf("hello, %s\n", world.get<Name>(message.entity)->text.c_str());
    });

    const kith_entity ship = world.spawn();
    world.set(ship, Name{"Argo"});
    world.set(ship, Position{0, 0});
    world.set(ship, Velocity{3, 1});
    const kith_entity wreck = world.clone(ship);
    world.add<Frozen>(wreck);
    world.relate<Likes>(wreck, ship);

    auto moving = world.query<Position, const Velocity, kith::Without<Frozen>>();
    auto moved = world.query<kith::Changed<const Position>>();
    moved.each([](const Position &) {}); /* at first, all count as changed */

    moving.each([&](kith_entity entity, Position &position, const Velocity &velocity) {
        position.x += velocity.x;
        position.y += velocity.y;
        world.mark_changed<Position>(entity);
    });
    for (auto [entity, position] : moved) {
        std::printf("moved to %g, %g, liked by %zu\n", position.x, position.y,
                    world.sources<Likes>(entity).size());
    }
}

/* Output:
hello, Argo
moved to 3, 1, liked by 1
*/
