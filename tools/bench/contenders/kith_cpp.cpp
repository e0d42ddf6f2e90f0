#include <kith/kith.hpp>

extern "C" {
#include "contenders/kith_cpp.h"
}

namespace {

// C++ types are bound in a registry of their own, which gets the game as a pack.
kith::Registry copy_registry(const bench_input &input) {
    const auto name_of = [&](size_t type) {
        return kith_component_describe(input.registry, input.types[type].component)->name;
    };
    kith::Registry registry;
    registry.bind<bench_position>(name_of(BENCH_POSITION));
    registry.bind<bench_velocity>(name_of(BENCH_VELOCITY));
    for (size_t type = BENCH_VELOCITY + 1; type < BENCH_STANDARD_TYPES; type++) {
        kith_binding binding = {};
        binding.name = name_of(type);
        binding.size = input.types[type].size;
        binding.align = input.types[type].align;
        kith_bind(registry, &binding);
    }
    kith::Buffer pack;
    kith_pack_write_memory(input.registry, &pack, nullptr);
    const kith::Outcome loaded = registry.load_pack(pack.bytes, pack.size);
    if (registry.error().status != KITH_OK || !loaded) {
        loaded.print();
        bench_fail("cannot copy the game for C++: %s", registry.error().message);
    }
    return registry;
}

struct state : bench_kith {
    explicit state(const bench_input &given)
        : bench_kith(), registry(copy_registry(given)), typed(registry), copy(given),
          types(given.types, given.types + given.type_count), spawned(given.count),
          movers(typed.query<bench_position, const bench_velocity>()) {
        for (bench_type &type : types) {
            const auto *info = kith_component_describe(given.registry, type.component);
            type.component = kith_component_find(registry, info->name);
        }
        for (size_t i = 0; i < given.definition_count; i++) {
            definitions.push_back(
                registry.find(kith_static_id_name(given.registry, given.definitions[i].id)));
        }
        copy.types = types.data();
        input = &copy;
        world = typed;
        factory = typed.factory();
        moving = movers;
        entities = spawned.data();
        ids = definitions.data();
    }

    kith::Registry registry;
    kith::World typed;
    bench_input copy;
    std::vector<bench_type> types;
    std::vector<kith_entity> spawned;
    std::vector<kith_static_id> definitions;
    kith::Query<bench_position, const bench_velocity> movers;
};

state &state_of(void *opaque) {
    return *static_cast<state *>(static_cast<bench_kith *>(opaque));
}

void *open_world(const bench_input *input) {
    return static_cast<bench_kith *>(new state(*input));
}

bench_engine make_engine() noexcept {
    bench_engine engine = bench_kith_engine;
    engine.open = open_world;
    engine.close = [](void *opaque) { delete &state_of(opaque); };
    return engine;
}

} // namespace

const bench_engine bench_cpp_engine = make_engine();

uint64_t bench_cpp_each(void *opaque) {
    state_of(opaque).movers.each([](bench_position &position, const bench_velocity &velocity) {
        bench_move_one(&position, &velocity);
    });
    return 0;
}

uint64_t bench_cpp_range_for(void *opaque) {
    for (auto [entity, position, velocity] : state_of(opaque).movers) {
        bench_move_one(&position, &velocity);
    }
    return 0;
}

uint64_t bench_cpp_get(void *opaque) {
    const state &self = state_of(opaque);
    const uint32_t *holders = self.input->holders;
    uint64_t sum = 0;
    for (size_t i = 0, count = self.input->holder_count; i < count; i++) {
        sum += bench_peek(self.typed.get<bench_velocity>(self.entities[holders[i]]));
    }
    return sum;
}
