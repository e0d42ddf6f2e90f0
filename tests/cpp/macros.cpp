/* Every macro of the C API that a game uses, as C++20. It must compile without a warning. */
#include <kith/kith.h>
#include <kith/reload.h>

#include <type_traits>

/* A game may memset them, keep them in a union or jump over them. */
template <class... Structs>
constexpr bool are_trivial = (std::is_trivially_default_constructible_v<Structs> && ...);
static_assert(are_trivial<kith_binding, kith_field, kith_term, kith_query_options, kith_subscriber,
                          kith_world_options, kith_pool_options, kith_parallel_options>);

struct Health {
    int max, current, spent;
    kith_list drops;
    kith_array scars;
    kith_map resist;
    void *texture;
};

kith_component bind(kith_registry *registry, kith_derive_hook derive, const kith_adapter *adapter) {
    const kith_field fields[] = {
        KITH_FIELD(Health, max),
        KITH_FIELD_AS(Health, drops, "list<i32>"),
        KITH_FIELD_FROM(Health, current, "max"),
        KITH_FIELD_FROM_AS(Health, current, "max", "i32"),
        KITH_FIELD_ADAPTED(Health, drops, "list<i32>", adapter),
        KITH_DERIVED(Health, texture, "path", derive, nullptr),
        KITH_STATE(Health, spent),
        KITH_STATE_AS(Health, scars, "owned list<i32>"),
        KITH_STATE_FORMERLY(Health, spent, "used"),
        KITH_STATE_ADAPTED(Health, drops, "list<i32>", adapter),
    };
    const kith_binding bindings[] = {
        {KITH_STRUCT(Health)},
        {KITH_STRUCT(Health), KITH_FIELDS(fields)},
        {KITH_STRUCT(Health), KITH_FIELDS(fields), .broadcaster = true},
    };
    return kith_bind(registry, &bindings[KITH_COUNT(bindings) - 1]);
}

int use(kith_world *world, kith_entity entity, kith_component health, const Health &value) {
    KITH_ADD(world, entity, health, Health, &value);
    KITH_ADD(world, entity, health, Health, nullptr);
    KITH_SET(world, entity, health, Health, &value);
    KITH_RELATE(world, entity, health, entity, Health, &value);
    Health *own = KITH_ENSURE(world, entity, health, Health, NULL);
    KITH_ARRAY_PUSH(world, &own->scars, int, &value.max);
    return KITH_GET(world, entity, health, Health)->max +
           KITH_TRY_GET(world, entity, health, const Health)->max +
           KITH_RELATION_DATA(world, entity, health, entity, Health)->max +
           *KITH_LIST_ITEMS(own->drops, int) + *KITH_ARRAY_ITEMS(own->scars, int) +
           *KITH_MAP_FIND(own->resist, int, "fire") +
           (kith_get(world, entity, health) == kith_try_get(world, entity, health));
}

kith_entity spawn(kith_factory *factory, kith_component health, const Health *values) {
    const kith_override overrides[] = {
        KITH_OVERRIDE(health, values),
        KITH_OVERRIDE_EACH(health, values),
        KITH_OVERRIDE_FIELD(health, Health, max, &values->max),
        KITH_OVERRIDE_FIELD_EACH(health, Health, max, &values->max),
        KITH_OVERRIDE_EACH_N(health, 2, values),
        KITH_OVERRIDE_FIELD_EACH_N(health, Health, max, 2, &values->max),
        KITH_OVERRIDE_STATIC(health, "max", &values->max),
        KITH_OVERRIDE_STATIC_EACH_N(health, "max", 2, &values->max),
    };
    return kith_factory_spawn_with(factory, {}, overrides, KITH_COUNT(overrides));
}

int loop(kith_world *world, kith_component health) {
    const kith_term terms[] = {{.component = health}, {.component = health, .changed = true}};
    const kith_query_options options = {KITH_TERMS(terms), .parents_first = true};
    int sum = 0;
    KITH_LOOP(rows, kith_query_create(world, &options)) {
        sum += KITH_COLUMN(&rows, 0, Health)->max;
    }
    return sum;
}

bool hear(const kith_message *message) {
    const kith_topic topics[] = {
        KITH_TOPIC_SPAWNED,           KITH_TOPIC_ADDED,          KITH_TOPIC_REMOVED,
        KITH_TOPIC_DESPAWNING,        KITH_TOPIC_ENTITY_IS_NULL, KITH_TOPIC_DEFINITION_CHANGED,
        KITH_TOPIC_CHANGED,           KITH_TOPIC_REMOVING,       KITH_TOPIC_REPARENTED,
        KITH_TOPIC_SNAPSHOT_RESTORED,
    };
    return kith_topic_equal(message->topic, topics[0]) && KITH_PAYLOAD(message, Health);
}
