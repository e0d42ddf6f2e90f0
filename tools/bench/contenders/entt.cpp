// EnTT, with entities written out by hand and pools looked up once. Types that are known only from
// data get named pools of the next size up.
#include <cstdio>
#include <kith/registry.h>

extern "C" {
#include "contenders/contender.h"
#include "inputs/frame.h"
}

#include <algorithm>
#include <array>
#include <entt/config/version.h>
#include <entt/entity/registry.hpp>
#include <memory>
#include <vector>

namespace {

template <size_t Size>
struct blob {
    std::array<uint32_t, Size / 4> words;
};

struct tag {};

template <typename Type>
using pool_of = entt::storage_for_t<Type>;

struct any_pool {
    entt::sparse_set *set;
    void (*emplace)(entt::sparse_set &, entt::entity, const void *);
};

template <typename Type>
any_pool make_pool(entt::registry &registry, entt::id_type id = entt::type_hash<Type>::value()) {
    return {&registry.storage<Type>(id),
            [](entt::sparse_set &set, entt::entity entity, [[maybe_unused]] const void *value) {
                auto &pool = static_cast<pool_of<Type> &>(set);
                if constexpr (std::is_empty_v<Type>) {
                    pool.emplace(entity);
                } else {
                    pool.emplace(entity, *static_cast<const Type *>(value));
                }
            }};
}

constexpr size_t next_size(size_t size) {
    return size < 64 ? size + 4 : size < 256 ? size + 32 : size * 4;
}

template <size_t Size = 4>
any_pool make_sized_pool(entt::registry &registry, entt::id_type id, size_t size) {
    if constexpr (Size < 65536) {
        if (size > Size) {
            return make_sized_pool<next_size(Size)>(registry, id, size);
        }
    }
    return make_pool<blob<Size>>(registry, id);
}

struct step {
    any_pool pool;
    const void *value;
};

struct state {
    const bench_input &input;
    entt::registry registry;
    std::vector<entt::entity> entities;
    std::vector<any_pool> pools;
    std::vector<std::vector<step>> recipes;
    std::vector<uint64_t> values; // padded, so that a blob may be read from any of them
    std::unique_ptr<bench_frame, void (*)(bench_frame *)> frame{nullptr, bench_frame_destroy};

    explicit state(const bench_input &given) : input(given), entities(given.count) {
        make_pools();
        make_recipes();
    }

    void make_pools() {
        if (input.standard) {
            pools = {make_pool<bench_position>(registry), make_pool<bench_velocity>(registry),
                     make_pool<bench_health>(registry),   make_pool<bench_tint>(registry),
                     make_pool<bench_bounds>(registry),   make_pool<bench_mass>(registry),
                     make_pool<bench_burning>(registry)};
        }
        for (auto type = static_cast<uint32_t>(pools.size()); type < input.type_count; type++) {
            const size_t size = input.types[type].size;
            pools.push_back(size == 0 ? make_pool<tag>(registry, type)
                                      : make_sized_pool(registry, type, size));
        }
    }

    size_t words_of(const bench_entry &entry) const {
        return (input.types[entry.type].size + 7) / 8;
    }

    void make_recipes() {
        size_t words = 65536 / 8;
        for (size_t index = 0; index < input.definition_count; index++) {
            for (size_t i = 0; i < input.definitions[index].count; i++) {
                words += words_of(input.definitions[index].entries[i]);
            }
        }
        values.resize(words);
        uint64_t *next = values.data();
        for (size_t index = 0; index < input.definition_count; index++) {
            auto &recipe = recipes.emplace_back();
            for (size_t i = 0; i < input.definitions[index].count; i++) {
                const bench_entry &entry = input.definitions[index].entries[i];
                if (input.standard_only && entry.type >= BENCH_STANDARD_TYPES) {
                    continue;
                }
                memcpy(next, entry.value, input.types[entry.type].size);
                recipe.push_back({pools[entry.type], next});
                next += words_of(entry);
            }
        }
    }

    template <typename Type>
    Type value(size_t type) const {
        Type copy;
        memcpy(&copy, input.definitions[0].entries[type].value, sizeof copy);
        return copy;
    }
};

state &self_of(void *opaque) {
    return *static_cast<state *>(opaque);
}

void *open_registry(const bench_input *input) {
    return new state(*input);
}

void close_registry(void *opaque) {
    delete &self_of(opaque);
}

void clear(void *opaque) {
    state &self = self_of(opaque);
    for (const any_pool &pool : self.pools) {
        pool.set->clear();
    }
    std::for_each(self.entities.rbegin(), self.entities.rend(), [&](entt::entity entity) {
        if (self.registry.valid(entity)) {
            self.registry.storage<entt::entity>().erase(entity);
        }
    });
}

void spawn(state &self, size_t number) {
    const entt::entity entity = self.entities[number] = self.registry.create();
    for (const step &next : self.recipes[self.input.picks[number]]) {
        next.pool.emplace(*next.pool.set, entity, next.value);
    }
}

uint64_t spawn_mix(void *opaque) {
    state &self = self_of(opaque);
    for (size_t i = 0; i < self.input.count; i++) {
        spawn(self, i);
    }
    return 0;
}

uint64_t spawn_in_laps(void *opaque) {
    state &self = self_of(opaque);
    for (size_t i = 0; i < self.input.count; bench_end_lap()) {
        for (const size_t end = std::min<size_t>(i + BENCH_LAP, self.input.count); i < end; i++) {
            spawn(self, i);
        }
    }
    return 0;
}

void populate(void *opaque) {
    spawn_mix(opaque);
}

void scramble(void *opaque) {
    state &self = self_of(opaque);
    self.registry.create(self.entities.begin(), self.entities.end());
    for (size_t i = 0; i < self.input.count; i++) {
        self.registry.storage<entt::entity>().erase(self.entities[self.input.order[i]]);
    }
}

size_t living(void *opaque) {
    return self_of(opaque).registry.storage<entt::entity>().free_list();
}

bool has(void *opaque, size_t entity, uint32_t type) {
    const state &self = self_of(opaque);
    return self.pools[type].set->contains(self.entities[entity]);
}

void *get(void *opaque, size_t entity, uint32_t type) {
    const state &self = self_of(opaque);
    return self.pools[type].set->value(self.entities[entity]);
}

// Calls `use` with a pool and a value for each of the six types.
template <typename Use>
void with_six(state &self, Use use) {
    auto part = [&](auto value) {
        return std::pair{&self.registry.storage<decltype(value)>(), value};
    };
    use(part(self.value<bench_position>(BENCH_POSITION)),
        part(self.value<bench_velocity>(BENCH_VELOCITY)),
        part(self.value<bench_health>(BENCH_HEALTH)), part(self.value<bench_tint>(BENCH_TINT)),
        part(self.value<bench_bounds>(BENCH_BOUNDS)), part(self.value<bench_mass>(BENCH_MASS)));
}

uint64_t spawn_six(void *opaque) {
    state &self = self_of(opaque);
    with_six(self, [&](const auto... parts) {
        for (entt::entity &entity : self.entities) {
            entity = self.registry.create();
            (parts.first->emplace(entity, parts.second), ...);
        }
    });
    return 0;
}

uint64_t spawn_bulk(void *opaque) {
    state &self = self_of(opaque);
    self.registry.create(self.entities.begin(), self.entities.end());
    with_six(self, [&](const auto... parts) {
        (parts.first->insert(self.entities.begin(), self.entities.end(), parts.second), ...);
    });
    return 0;
}

uint64_t spawn_sixteen(void *opaque) {
    using part = blob<sizeof(bench_tint)>;
    state &self = self_of(opaque);
    std::array<std::pair<pool_of<part> *, part>, BENCH_SIXTEEN> parts{};
    for (uint32_t type = 0; type < BENCH_SIXTEEN; type++) {
        parts[type] = {&self.registry.storage<part>(type), self.value<part>(type)};
    }
    for (entt::entity &entity : self.entities) {
        entity = self.registry.create();
        for (const auto &[pool, value] : parts) {
            pool->emplace(entity, value);
        }
    }
    return 0;
}

uint64_t despawn(void *opaque) {
    state &self = self_of(opaque);
    for (size_t i = 0; i < self.input.count; i++) {
        self.registry.destroy(self.entities[self.input.order[i]]);
    }
    return 0;
}

uint64_t iterate_view(void *opaque) {
    self_of(opaque).registry.view<bench_position, const bench_velocity>().each(
        [](auto &position, const auto &velocity) { bench_move_one(&position, &velocity); });
    return 0;
}

void make_group(void *opaque) {
    static_cast<void>(self_of(opaque).registry.group<bench_position, bench_velocity>());
}

// An owning group keeps both pools in one order, so their pages are plain arrays.
uint64_t iterate_group(void *opaque) {
    constexpr size_t page = entt::component_traits<bench_position>::page_size;
    const auto group = self_of(opaque).registry.group<bench_position, bench_velocity>();
    auto *const *positions = group.storage<bench_position>()->raw();
    auto *const *velocities = group.storage<bench_velocity>()->raw();
    for (size_t first = 0, count = group.size(); first < count; first += page) {
        bench_move(positions[first / page], velocities[first / page],
                   std::min(page, count - first));
    }
    return 0;
}

uint64_t get_from_registry(void *opaque) {
    state &self = self_of(opaque);
    uint64_t sum = 0;
    for (size_t i = 0; i < self.input.count; i++) {
        const auto *found =
            self.registry.try_get<bench_velocity>(self.entities[self.input.order[i]]);
        sum += found != nullptr ? bench_peek(found) : 0;
    }
    return sum;
}

uint64_t get_from_pool(void *opaque) {
    state &self = self_of(opaque);
    const auto &pool = self.registry.storage<bench_velocity>();
    uint64_t sum = 0;
    for (size_t i = 0; i < self.input.count; i++) {
        const entt::entity entity = self.entities[self.input.order[i]];
        sum += pool.contains(entity) ? bench_peek(&pool.get(entity)) : 0;
    }
    return sum;
}

uint64_t add_remove(void *opaque) {
    state &self = self_of(opaque);
    auto &pool = self.registry.storage<bench_burning>();
    const size_t count = self.input.count;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        pool.emplace(self.entities[i], bench_burning_of(i));
    }
    for (size_t i = 0; i < count; i += BENCH_PEEK_STRIDE) {
        sum += bench_peek(&pool.get(self.entities[count - 1 - i]));
    }
    for (const entt::entity entity : self.entities) {
        pool.erase(entity);
    }
    return sum;
}

// A game's frame and its parts go through the registry.

uint64_t follow_script(state &self) {
    const bench_frame frame = *self.frame;
    entt::registry &registry = self.registry;
    const entt::entity *entities = self.entities.data();
    for (size_t i = 0; i < frame.spawned.count; i++) {
        spawn(self, frame.spawned.entities[i]);
    }
    for (size_t i = 0; i < frame.despawned.count; i++) {
        registry.destroy(entities[frame.despawned.entities[i]]);
    }
    for (size_t i = 0; i < frame.ignited.count; i++) {
        registry.emplace<bench_burning>(entities[frame.ignited.entities[i]], bench_burning_of(i));
    }
    for (size_t i = 0; i < frame.doused.count; i++) {
        registry.erase<bench_burning>(entities[frame.doused.entities[i]]);
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < frame.read.count; i++) {
        sum += bench_peek(&registry.get<bench_velocity>(entities[frame.read.entities[i]]));
    }
    return sum;
}

void prepare_frame(void *opaque) {
    state &self = self_of(opaque);
    if (!self.frame) {
        self.frame.reset(bench_frame_create(&self.input));
        follow_script(self);
    }
    bench_frame_advance(self.frame.get());
}

void prepare_grouped_frame(void *opaque) {
    make_group(opaque);
    prepare_frame(opaque);
}

template <uint64_t (*Move)(void *)>
uint64_t run_frame(void *opaque) {
    entt::registry &registry = self_of(opaque).registry;
    const uint64_t sum = follow_script(self_of(opaque));
    Move(opaque);
    registry.view<bench_health>().each([](auto &health) { bench_heal(&health); });
    registry.view<bench_tint>().each([](auto &tint) { bench_fade(&tint); });
    registry.view<bench_bounds, const bench_position>().each(
        [](auto &bounds, const auto &position) { bench_fit(&bounds, &position); });
    registry.view<bench_health, bench_burning>().each(
        [](auto &health, auto &burning) { bench_burn(&health, &burning); });
    return sum;
}

uint64_t toggle_status(void *opaque) {
    state &self = self_of(opaque);
    const entt::entity *entities = self.entities.data();
    const uint32_t *order = self.input.order;
    const size_t count = bench_status_count(&self.input);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        self.registry.emplace<bench_burning>(entities[order[i]], bench_burning_of(i));
    }
    for (size_t i = count; i > 0; i -= bench_least(i, BENCH_PEEK_STRIDE)) {
        sum += bench_peek(&self.registry.get<bench_burning>(entities[order[i - 1]]));
    }
    for (size_t i = 0; i < count; i++) {
        self.registry.erase<bench_burning>(entities[order[i]]);
    }
    return sum;
}

uint64_t get_present(void *opaque) {
    state &self = self_of(opaque);
    const entt::entity *entities = self.entities.data();
    const uint32_t *holders = self.input.holders;
    uint64_t sum = 0;
    for (size_t i = 0, count = self.input.holder_count; i < count; i++) {
        sum += bench_peek(&self.registry.get<bench_velocity>(entities[holders[i]]));
    }
    return sum;
}

uint64_t shrink(void *opaque) {
    state &self = self_of(opaque);
    self.registry.storage<entt::entity>().shrink_to_fit();
    for (const any_pool &pool : self.pools) {
        pool.set->shrink_to_fit();
    }
    return 0;
}

constexpr size_t most_entities = entt::entt_traits<entt::entity>::entity_mask;

const bench_engine engine = {open_registry, close_registry, clear, populate,
                             scramble,      living,         has,   get,
                             nullptr,       most_entities};

} // namespace

const bench_task bench_entt_tasks[] = {
    {BENCH_FRAME, "entt", &engine, run_frame<iterate_view>, prepare_frame, nullptr},
    {BENCH_FRAME, "entt/group", &engine, run_frame<iterate_group>, prepare_grouped_frame, nullptr},
    {BENCH_SPARSE_STATUS, "entt", &engine, toggle_status, nullptr, nullptr},
    {BENCH_ORDINARY_STATUS, "entt", &engine, toggle_status, nullptr, nullptr},
    {BENCH_GET_PRESENT, "entt", &engine, get_present, nullptr, nullptr},
    {BENCH_SPAWN_LAPS, "entt", &engine, spawn_in_laps, nullptr, nullptr},
    {BENCH_ITERATE_MIX, "entt", &engine, iterate_view, nullptr, nullptr},
    {BENCH_ITERATE_MIX, "entt/group", &engine, iterate_group, make_group, nullptr},
    {BENCH_SPAWN_SIX, "entt", &engine, spawn_six, nullptr, nullptr},
    {BENCH_SPAWN_SIXTEEN, "entt", &engine, spawn_sixteen, nullptr, nullptr},
    {BENCH_SPAWN_MIX, "entt", &engine, spawn_mix, nullptr, nullptr},
    {BENCH_SPAWN_BULK, "entt", &engine, spawn_bulk, nullptr, nullptr},
    {BENCH_DESPAWN, "entt", &engine, despawn, nullptr, nullptr},
    {BENCH_ITERATE, "entt", &engine, iterate_view, nullptr, nullptr},
    {BENCH_ITERATE, "entt/group", &engine, iterate_group, make_group, nullptr},
    {BENCH_GET, "entt", &engine, get_from_registry, nullptr, nullptr},
    {BENCH_GET, "entt/pool", &engine, get_from_pool, nullptr, nullptr},
    {BENCH_ADD_REMOVE, "entt", &engine, add_remove, nullptr, nullptr},
    {BENCH_OVERHEAD, "entt", &engine, spawn_six, nullptr, shrink},
    {}};

const char *bench_entt_version() {
    return ENTT_VERSION;
}
