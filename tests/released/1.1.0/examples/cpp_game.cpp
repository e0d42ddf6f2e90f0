/* Binds C++ types to the data, then spawns, loops, listens, rolls back and saves. */
#include <kith/kith.hpp>

#include <cstdio>

struct Position {
    float x, y;
};
struct Health {
    int max, current;
};
struct Sprite {
    std::string path;
};
struct Route {
    std::vector<int> stops;
};
struct Enemy {};

struct Hit {
    int damage;
};

int main() {
    using kith::field;
    kith::Registry registry;
    registry.bind<Position>("Position", field("x", &Position::x), field("y", &Position::y));
    registry.bind<Health>("Health", field("max", &Health::max),
                          field("current", &Health::current).from("max"));
    registry.bind<Sprite>("Sprite", field("path", &Sprite::path));
    registry.bind<Route>("Route", field("stops", &Route::stops));
    registry.bind<Enemy>("Enemy");
    if (!registry.load("game").print()) {
        return 1;
    }

    kith::World world(registry);
    const kith_entity goblin = world.spawn("goblin", Position{4, 0});
    world.add<kith::EntityIdentifier>(goblin);
    std::printf("%s\n", world.get<Sprite>(goblin)->path.c_str());

    auto walkers = world.query<Position, Route, Enemy>();
    walkers.each([](Position &position, Route &route) {
        position.x += static_cast<float>(route.stops.back());
        route.stops.pop_back();
    });

    const auto hit = world.topic<Hit>("Hit");
    const kith::Subscription wounds = world.on(hit, [&](const kith_message &message, Hit blow) {
        if ((world.get<Health>(message.entity)->current -= blow.damage) <= 0) {
            world.despawn(message.entity);
        }
    });
    const kith::Snapshot before = world.snapshot();
    world.broadcast(hit, {99}, goblin);
    std::printf("alive after the hit: %d\n", world.alive(goblin));
    world.restore(before);
    std::printf("alive after the rollback: %d\n", world.alive(goblin));

    kith::Buffer save;
    kith::World loaded(registry);
    if (!world.save(save).print() || !loaded.restore(save).print()) {
        return 1;
    }
    for (auto [entity, position, route] : loaded.query<const Position, const Route>()) {
        std::printf("at %g with %zu stops to go\n", position.x, route.stops.size());
    }
}

/* Output:
goblin.png
alive after the hit: 0
alive after the rollback: 1
at 8 with 2 stops to go
*/
