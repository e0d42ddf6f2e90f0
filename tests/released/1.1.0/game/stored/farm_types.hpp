/* Written by `kith gen` from the project's schemas. Edit those instead. */
#ifndef KITH_GENERATED_schema_H
#define KITH_GENERATED_schema_H

#include <kith/cpp/generated.hpp>

/* clang-format off */
/* NOLINTBEGIN */

struct Drop;
struct Glow;
struct Effect_Heal;
struct Reagent_fields;
struct Soil_fields;
struct Bite;
struct Flask;
struct Health;
struct Item;
struct Loot;
struct Plot;
struct Slow;
struct Speed;
struct Tameable;
struct Holds;
struct Likes;
struct optional_Glow;

/* ---- Types ---- */

typedef kith_variant Effect;

typedef KITH_GEN_ENUM(Effect_case) {
    Effect_is_null = 0,
    Effect_is_Heal = 1,
    Effect_is_Stun = 2,
} Effect_case;

/* What a flask holds. */
using Reagent = kith::Record<struct Reagent_fields>;

typedef KITH_GEN_ENUM(Season) {
    Season_spring = 0,
    Season_summer = 1,
    Season_winter = 2,
} Season;

using Soil = kith::Record<struct Soil_fields>;

typedef struct Drop {
    kith_static_id item;
    float chance; /* default 1 */
} Drop;

typedef struct Glow {
    float power; /* default 2 */
} Glow;

typedef struct Effect_Heal {
    int32_t amount;
    uint8_t turns;
} Effect_Heal;

typedef struct Reagent_fields {
    float boils_at; /* default 100 */
    Reagent decays_to;
    kith_range_u16 price;
} Reagent_fields;

typedef struct Soil_fields {
    int32_t yield; /* default 1 */
} Soil_fields;

typedef struct Bite {
    kith_static_id inflicts;
    kith_entity prey;
} Bite;

typedef struct optional_Glow {
    Glow value;
    bool present;
} optional_Glow;

typedef struct Flask {
    Reagent smell;
    kith::Map<float> holds; /* map<Reagent, f32> */
    kith::Map<int32_t> by_season; /* map<Season, i32> */
    kith::Map<uint8_t> by_kind; /* map<definition, u8> */
    kith::Map<const char *> labels; /* map<string> */
    kith_range_f64 weight;
    kith_optional_i32 seal;
    optional_Glow glow;
} Flask;

typedef struct Health {
    kith_range_i32 roll; /* default [8, 12], min 0 */
    int32_t max; /* drawn from roll */
    int32_t current; /* starts from max, min 0 */
    float cooldown; /* state, default 0.5 */
} Health;

typedef struct Item {
    uint32_t price;
    uint8_t wear;
} Item;

typedef struct Loot {
    kith::List<Drop> drops; /* list<Drop>, by item */
    kith::List<const char *> words; /* list<string>, unique */
    Effect effect;
} Loot;

typedef struct Plot {
    Soil soil;
} Plot;

/* Its storage is sparse. */
typedef struct Slow {
    float factor; /* default 1 */
} Slow;

typedef struct Speed {
    float pace;
    float turn;
} Speed;

typedef struct Tameable {
    const char *becomes; /* mode */
} Tameable;

/* Exclusive: a new pair replaces the old. */
typedef struct Holds {
    uint8_t hand;
} Holds;

typedef struct Likes {
    float much;
} Likes;

/* ---- Typed access ---- */

/* Type_field gives the items of a list or the values of a map, and
 * Type_field_find a map's value, or NULL. Type_field_push adds to an owned list.
 * Variant_as_Case gives the case's fields, or NULL for any other case.
 * Record_get gives the fields of the record that a handle names, or NULL. */

KITH_GEN_FUNCTION Effect_case Effect_which(Effect self) {
    return KITH_GEN_CAST(Effect_case, self.which);
}

KITH_GEN_FUNCTION const Effect_Heal *Effect_as_Heal(Effect self) {
    return self.which == Effect_is_Heal ? KITH_GEN_CAST(const Effect_Heal *, self.fields) : KITH_GEN_NULL;
}

KITH_GEN_FUNCTION const Reagent_fields *Reagent_get(const kith_registry *registry, Reagent self) {
    return KITH_GEN_CAST(const Reagent_fields *, kith_record_fields(registry, kith_gen_record(self.index)));
}

KITH_GEN_FUNCTION kith_record Reagent_record(Reagent self) {
    return kith_gen_record(self.index);
}

KITH_GEN_FUNCTION Reagent Reagent_find(const kith_registry *registry, const char *key) {
    const Reagent found = {kith_record_find(registry, "Reagent", key).index};
    return found;
}

KITH_GEN_FUNCTION size_t Reagent_count(const kith_registry *registry) {
    return kith_records_of(registry, "Reagent").count;
}

KITH_GEN_FUNCTION Reagent Reagent_at(const kith_registry *registry, size_t item) {
    const Reagent found = {kith_gen_record_at(registry, "Reagent", item)};
    return found;
}

KITH_GEN_FUNCTION const Soil_fields *Soil_get(const kith_registry *registry, Soil self) {
    return KITH_GEN_CAST(const Soil_fields *, kith_record_fields(registry, kith_gen_record(self.index)));
}

KITH_GEN_FUNCTION kith_record Soil_record(Soil self) {
    return kith_gen_record(self.index);
}

KITH_GEN_FUNCTION Soil Soil_find(const kith_registry *registry, const char *key) {
    const Soil found = {kith_record_find(registry, "Soil", key).index};
    return found;
}

KITH_GEN_FUNCTION size_t Soil_count(const kith_registry *registry) {
    return kith_records_of(registry, "Soil").count;
}

KITH_GEN_FUNCTION Soil Soil_at(const kith_registry *registry, size_t item) {
    const Soil found = {kith_gen_record_at(registry, "Soil", item)};
    return found;
}

KITH_GEN_FUNCTION const float *Flask_holds(const Flask *self) {
    return KITH_GEN_CAST(const float *, self->holds.values);
}

KITH_GEN_FUNCTION const float *Flask_holds_find(const kith_registry *registry, const Flask *self, Reagent key) {
    return KITH_GEN_CAST(const float *, kith_map_find_record(registry, self->holds, kith_gen_record(key.index), sizeof(float)));
}

KITH_GEN_FUNCTION Reagent Flask_holds_key(const Flask *self, size_t item) {
    const Reagent key = {kith_map_key_at(self->holds, item)};
    return key;
}

KITH_GEN_FUNCTION const int32_t *Flask_by_season(const Flask *self) {
    return KITH_GEN_CAST(const int32_t *, self->by_season.values);
}

KITH_GEN_FUNCTION const int32_t *Flask_by_season_find(const Flask *self, Season key) {
    return KITH_GEN_CAST(const int32_t *, kith_map_find_enum(self->by_season, KITH_GEN_CAST(uint32_t, key), sizeof(int32_t)));
}

KITH_GEN_FUNCTION Season Flask_by_season_key(const Flask *self, size_t item) {
    return KITH_GEN_CAST(Season, kith_map_key_at(self->by_season, item));
}

KITH_GEN_FUNCTION const uint8_t *Flask_by_kind(const Flask *self) {
    return KITH_GEN_CAST(const uint8_t *, self->by_kind.values);
}

KITH_GEN_FUNCTION const uint8_t *Flask_by_kind_find(const kith_registry *registry, const Flask *self, kith_static_id key) {
    return KITH_GEN_CAST(const uint8_t *, kith_map_find_definition(registry, self->by_kind, key, sizeof(uint8_t)));
}

KITH_GEN_FUNCTION kith_static_id Flask_by_kind_key(const Flask *self, size_t item) {
    const kith_static_id key = {kith_map_key_at(self->by_kind, item)};
    return key;
}

KITH_GEN_FUNCTION const char *const *Flask_labels(const Flask *self) {
    return KITH_GEN_CAST(const char *const *, self->labels.values);
}

KITH_GEN_FUNCTION const char *const *Flask_labels_find(const Flask *self, const char *key) {
    return KITH_GEN_CAST(const char *const *, kith_map_find(self->labels, key, sizeof(const char *)));
}

KITH_GEN_FUNCTION const Drop *Loot_drops(const Loot *self) {
    return KITH_GEN_CAST(const Drop *, self->drops.items);
}

KITH_GEN_FUNCTION const char *const *Loot_words(const Loot *self) {
    return KITH_GEN_CAST(const char *const *, self->words.items);
}

/* ---- The layout is the schemas' own ---- */

KITH_GEN_ASSERT(sizeof(Season) == 4);
KITH_GEN_FIRST(Drop, item, kith_static_id);
KITH_GEN_NEXT(Drop, chance, float, item);
KITH_GEN_LAST(Drop, chance);
KITH_GEN_FIRST(Glow, power, float);
KITH_GEN_LAST(Glow, power);
KITH_GEN_FIRST(Effect_Heal, amount, int32_t);
KITH_GEN_NEXT(Effect_Heal, turns, uint8_t, amount);
KITH_GEN_LAST(Effect_Heal, turns);
KITH_GEN_FIRST(Reagent_fields, boils_at, float);
KITH_GEN_NEXT(Reagent_fields, decays_to, Reagent, boils_at);
KITH_GEN_NEXT(Reagent_fields, price, kith_range_u16, decays_to);
KITH_GEN_LAST(Reagent_fields, price);
KITH_GEN_FIRST(Soil_fields, yield, int32_t);
KITH_GEN_LAST(Soil_fields, yield);
KITH_GEN_FIRST(Bite, inflicts, kith_static_id);
KITH_GEN_NEXT(Bite, prey, kith_entity, inflicts);
KITH_GEN_LAST(Bite, prey);
KITH_GEN_FIRST(Flask, smell, Reagent);
KITH_GEN_NEXT(Flask, holds, kith::Map<float>, smell);
KITH_GEN_NEXT(Flask, by_season, kith::Map<int32_t>, holds);
KITH_GEN_NEXT(Flask, by_kind, kith::Map<uint8_t>, by_season);
KITH_GEN_NEXT(Flask, labels, kith::Map<const char *>, by_kind);
KITH_GEN_NEXT(Flask, weight, kith_range_f64, labels);
KITH_GEN_NEXT(Flask, seal, kith_optional_i32, weight);
KITH_GEN_NEXT(Flask, glow, optional_Glow, seal);
KITH_GEN_LAST(Flask, glow);
KITH_GEN_FIRST(Health, roll, kith_range_i32);
KITH_GEN_NEXT(Health, max, int32_t, roll);
KITH_GEN_NEXT(Health, current, int32_t, max);
KITH_GEN_NEXT(Health, cooldown, float, current);
KITH_GEN_LAST(Health, cooldown);
KITH_GEN_FIRST(Item, price, uint32_t);
KITH_GEN_NEXT(Item, wear, uint8_t, price);
KITH_GEN_LAST(Item, wear);
KITH_GEN_FIRST(Loot, drops, kith::List<Drop>);
KITH_GEN_NEXT(Loot, words, kith::List<const char *>, drops);
KITH_GEN_NEXT(Loot, effect, Effect, words);
KITH_GEN_LAST(Loot, effect);
KITH_GEN_FIRST(Plot, soil, Soil);
KITH_GEN_LAST(Plot, soil);
KITH_GEN_FIRST(Slow, factor, float);
KITH_GEN_LAST(Slow, factor);
KITH_GEN_FIRST(Speed, pace, float);
KITH_GEN_NEXT(Speed, turn, float, pace);
KITH_GEN_LAST(Speed, turn);
KITH_GEN_FIRST(Tameable, becomes, const char *);
KITH_GEN_LAST(Tameable, becomes);
KITH_GEN_FIRST(Holds, hand, uint8_t);
KITH_GEN_LAST(Holds, hand);
KITH_GEN_FIRST(Likes, much, float);
KITH_GEN_LAST(Likes, much);

/* ---- Bindings ---- */

/* To give a type hooks, add them to its binding and pass that to kith_bind first. */

KITH_GEN_BEGIN_LONG_STRINGS

KITH_GEN_FUNCTION kith_binding Bite_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Bite, inflicts, "inflicts", "definition", KITH_GEN_NULL),
        KITH_GEN_FIELD(Bite, prey, "prey", "entity", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Bite", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Bite, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Flask_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Flask, smell, "smell", "Reagent", KITH_GEN_NULL),
        KITH_GEN_FIELD(Flask, holds, "holds", "map<Reagent, f32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Flask, by_season, "by_season", "map<Season, i32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Flask, by_kind, "by_kind", "map<definition, u8>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Flask, labels, "labels", "map<string>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Flask, weight, "weight", "range<f64>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Flask, seal, "seal", "optional<i32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Flask, glow, "glow", "optional<Glow>", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Flask", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Flask, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Follow_binding(void) {
    return kith_gen_binding("Follow", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding Health_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Health, roll, "roll", "range<i32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Health, max, "max", "i32", KITH_GEN_NULL),
        KITH_GEN_FIELD(Health, current, "current", "i32", KITH_GEN_NULL),
        KITH_GEN_FIELD(Health, cooldown, "cooldown", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Health", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Health, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Holds_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Holds, hand, "hand", "u8", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Holds", KITH_COMPONENT_RELATION, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Holds, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Item_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Item, price, "price", "u32", KITH_GEN_NULL),
        KITH_GEN_FIELD(Item, wear, "wear", "u8", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Item", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Item, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Likes_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Likes, much, "much", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Likes", KITH_COMPONENT_RELATION, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Likes, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Loot_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Loot, drops, "drops", "list<Drop>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Loot, words, "words", "list<string>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Loot, effect, "effect", "Effect", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Loot", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Loot, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Orbits_binding(void) {
    return kith_gen_binding("Orbits", KITH_COMPONENT_RELATION, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding Plot_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Plot, soil, "soil", "Soil", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Plot", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Plot, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Slow_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Slow, factor, "factor", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Slow", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Slow, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Speed_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Speed, pace, "pace", "f32", "rate"),
        KITH_GEN_FIELD(Speed, turn, "turn", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Speed", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Speed, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Tameable_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Tameable, becomes, "becomes", "mode", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Tameable", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Tameable, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Wander_binding(void) {
    return kith_gen_binding("Wander", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

/* The handle of each component and relation in one registry. */
typedef struct schema_components {
    kith_component Bite;
    /* Gives each instance a persistent UID. */
    kith_component EntityIdentifier;
    kith_component Flask;
    kith_component Follow;
    kith_component Health;
    kith_component Holds;
    kith_component Item;
    kith_component Likes;
    kith_component Loot;
    /* Its holder despawns with the target. */
    kith_component Orbits;
    kith_component Plot;
    kith_component Slow;
    kith_component Speed;
    kith_component Tameable;
    /* Its storage is sparse. */
    kith_component Wander;
} schema_components;

/* Binds every type that the game has not bound already, and fills in `out` unless it is
 * NULL. Call it before loading, with the registry's worlds idle. It stops at the first
 * failure, which kith_registry_error explains, and then leaves `out` alone. */
KITH_GEN_FUNCTION kith_status schema_bind(kith_registry *registry, schema_components *out) {
    kith_gen_binder binder = {registry, registry ? KITH_OK : KITH_ERROR_ARGUMENT};
    schema_components found;
    kith_gen_layout(&binder, "Drop", "item:definition chance:f32");
    kith_gen_layout(&binder, "Effect", "Heal Stun");
    kith_gen_layout(&binder, "Effect.Heal", "amount:i32 turns:u8");
    kith_gen_layout(&binder, "Effect.Stun", "");
    kith_gen_layout(&binder, "Glow", "power:f32");
    kith_gen_layout(&binder, "Reagent", "boils_at:f32 decays_to:Reagent price:range<u16>");
    kith_gen_layout(&binder, "Season", "spring summer winter");
    kith_gen_layout(&binder, "Soil", "yield:i32");
    kith_gen_bind(&binder, &found.Bite, Bite_binding);
    found.EntityIdentifier = kith_entity_identifier();
    kith_gen_bind(&binder, &found.Flask, Flask_binding);
    kith_gen_bind(&binder, &found.Follow, Follow_binding);
    kith_gen_bind(&binder, &found.Health, Health_binding);
    kith_gen_bind(&binder, &found.Holds, Holds_binding);
    kith_gen_bind(&binder, &found.Item, Item_binding);
    kith_gen_bind(&binder, &found.Likes, Likes_binding);
    kith_gen_bind(&binder, &found.Loot, Loot_binding);
    kith_gen_bind(&binder, &found.Orbits, Orbits_binding);
    kith_gen_bind(&binder, &found.Plot, Plot_binding);
    kith_gen_bind(&binder, &found.Slow, Slow_binding);
    kith_gen_bind(&binder, &found.Speed, Speed_binding);
    kith_gen_bind(&binder, &found.Tameable, Tameable_binding);
    kith_gen_bind(&binder, &found.Wander, Wander_binding);
    if (out && binder.status == KITH_OK) {
        *out = found;
    }
    return binder.status;
}

KITH_GEN_END_LONG_STRINGS

/* ---- C++ ---- */

struct Follow {};

/* Its holder despawns with the target. */
struct Orbits {};

/* Its storage is sparse. */
struct Wander {};

template <> inline constexpr const char *kith::schema_name<Drop> = "Drop";
template <> inline constexpr const char *kith::schema_name<Glow> = "Glow";
template <> inline constexpr const char *kith::schema_name<Reagent> = "Reagent";
template <> inline constexpr const char *kith::schema_name<Season> = "Season";
template <> inline constexpr const char *kith::schema_name<Soil> = "Soil";
template <> inline constexpr const char *kith::schema_name<optional_Glow> = "optional<Glow>";

/* Binds every type that the game has not bound already, so that worlds know each by its
 * struct. It stops at the first failure, which registry.error() explains. */
KITH_GEN_FUNCTION kith_status schema_bind(kith::Registry &registry) {
    kith_gen_binder binder = {registry, KITH_OK};
    kith::detail::bind_generated<Bite>(binder, registry, Bite_binding());
    kith::detail::bind_generated<Flask>(binder, registry, Flask_binding());
    kith::detail::bind_generated<Follow>(binder, registry, Follow_binding());
    kith::detail::bind_generated<Health>(binder, registry, Health_binding());
    kith::detail::bind_generated<Holds>(binder, registry, Holds_binding());
    kith::detail::bind_generated<Item>(binder, registry, Item_binding());
    kith::detail::bind_generated<Likes>(binder, registry, Likes_binding());
    kith::detail::bind_generated<Loot>(binder, registry, Loot_binding());
    kith::detail::bind_generated<Orbits>(binder, registry, Orbits_binding());
    kith::detail::bind_generated<Plot>(binder, registry, Plot_binding());
    kith::detail::bind_generated<Slow>(binder, registry, Slow_binding());
    kith::detail::bind_generated<Speed>(binder, registry, Speed_binding());
    kith::detail::bind_generated<Tameable>(binder, registry, Tameable_binding());
    kith::detail::bind_generated<Wander>(binder, registry, Wander_binding());
    return binder.status == KITH_OK ? schema_bind(registry, nullptr) : binder.status;
}

/* NOLINTEND */
/* clang-format on */

#endif
