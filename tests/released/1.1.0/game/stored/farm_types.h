/* Written by `kith gen` from the project's schemas. Edit those instead. */
#ifndef KITH_GENERATED_farm_H
#define KITH_GENERATED_farm_H

#include <kith/generated.h>
#include <kith/kith.h>

/* clang-format off */
/* NOLINTBEGIN */

/* ---- Types ---- */

typedef kith_variant farm_Effect;

typedef KITH_GEN_ENUM(farm_Effect_case) {
    farm_Effect_is_null = 0,
    farm_Effect_is_Heal = 1,
    farm_Effect_is_Stun = 2,
} farm_Effect_case;

/* What a flask holds. */
typedef struct farm_Reagent {
    uint32_t index; /* 0 is null */
} farm_Reagent;

typedef KITH_GEN_ENUM(farm_Season) {
    farm_Season_spring = 0,
    farm_Season_summer = 1,
    farm_Season_winter = 2,
} farm_Season;

typedef struct farm_Soil {
    uint32_t index; /* 0 is null */
} farm_Soil;

typedef struct farm_Drop {
    kith_static_id item;
    float chance; /* default 1 */
} farm_Drop;

typedef struct farm_Glow {
    float power; /* default 2 */
} farm_Glow;

typedef struct farm_Effect_Heal {
    int32_t amount;
    uint8_t turns;
} farm_Effect_Heal;

typedef struct farm_Reagent_fields {
    float boils_at; /* default 100 */
    farm_Reagent decays_to;
    kith_range_u16 price;
} farm_Reagent_fields;

typedef struct farm_Soil_fields {
    int32_t yield; /* default 1 */
} farm_Soil_fields;

typedef struct farm_Bite {
    kith_static_id inflicts;
    kith_entity prey;
} farm_Bite;

typedef struct farm_optional_Glow {
    farm_Glow value;
    bool present;
} farm_optional_Glow;

typedef struct farm_Flask {
    farm_Reagent smell;
    kith_map holds; /* map<Reagent, f32> */
    kith_map by_season; /* map<Season, i32> */
    kith_map by_kind; /* map<definition, u8> */
    kith_map labels; /* map<string> */
    kith_range_f64 weight;
    kith_optional_i32 seal;
    farm_optional_Glow glow;
} farm_Flask;

typedef struct farm_Health {
    kith_range_i32 roll; /* default [8, 12], min 0 */
    int32_t max; /* drawn from roll */
    int32_t current; /* starts from max, min 0 */
    float cooldown; /* state, default 0.5 */
} farm_Health;

typedef struct farm_Item {
    uint32_t price;
    uint8_t wear;
} farm_Item;

typedef struct farm_Loot {
    kith_list drops; /* list<Drop>, by item */
    kith_list words; /* list<string>, unique */
    farm_Effect effect;
} farm_Loot;

typedef struct farm_Plot {
    farm_Soil soil;
} farm_Plot;

/* Its storage is sparse. */
typedef struct farm_Slow {
    float factor; /* default 1 */
} farm_Slow;

typedef struct farm_Speed {
    float pace;
    float turn;
} farm_Speed;

typedef struct farm_Tameable {
    const char *becomes; /* mode */
} farm_Tameable;

/* Exclusive: a new pair replaces the old. */
typedef struct farm_Holds {
    uint8_t hand;
} farm_Holds;

typedef struct farm_Likes {
    float much;
} farm_Likes;

/* ---- Typed access ---- */

/* Type_field gives the items of a list or the values of a map, and
 * Type_field_find a map's value, or NULL. Type_field_push adds to an owned list.
 * Variant_as_Case gives the case's fields, or NULL for any other case.
 * Record_get gives the fields of the record that a handle names, or NULL. */

KITH_GEN_FUNCTION farm_Effect_case farm_Effect_which(farm_Effect self) {
    return KITH_GEN_CAST(farm_Effect_case, self.which);
}

KITH_GEN_FUNCTION const farm_Effect_Heal *farm_Effect_as_Heal(farm_Effect self) {
    return self.which == farm_Effect_is_Heal ? KITH_GEN_CAST(const farm_Effect_Heal *, self.fields) : KITH_GEN_NULL;
}

KITH_GEN_FUNCTION const farm_Reagent_fields *farm_Reagent_get(const kith_registry *registry, farm_Reagent self) {
    return KITH_GEN_CAST(const farm_Reagent_fields *, kith_record_fields(registry, kith_gen_record(self.index)));
}

KITH_GEN_FUNCTION kith_record farm_Reagent_record(farm_Reagent self) {
    return kith_gen_record(self.index);
}

KITH_GEN_FUNCTION farm_Reagent farm_Reagent_find(const kith_registry *registry, const char *key) {
    const farm_Reagent found = {kith_record_find(registry, "Reagent", key).index};
    return found;
}

KITH_GEN_FUNCTION size_t farm_Reagent_count(const kith_registry *registry) {
    return kith_records_of(registry, "Reagent").count;
}

KITH_GEN_FUNCTION farm_Reagent farm_Reagent_at(const kith_registry *registry, size_t item) {
    const farm_Reagent found = {kith_gen_record_at(registry, "Reagent", item)};
    return found;
}

KITH_GEN_FUNCTION const farm_Soil_fields *farm_Soil_get(const kith_registry *registry, farm_Soil self) {
    return KITH_GEN_CAST(const farm_Soil_fields *, kith_record_fields(registry, kith_gen_record(self.index)));
}

KITH_GEN_FUNCTION kith_record farm_Soil_record(farm_Soil self) {
    return kith_gen_record(self.index);
}

KITH_GEN_FUNCTION farm_Soil farm_Soil_find(const kith_registry *registry, const char *key) {
    const farm_Soil found = {kith_record_find(registry, "Soil", key).index};
    return found;
}

KITH_GEN_FUNCTION size_t farm_Soil_count(const kith_registry *registry) {
    return kith_records_of(registry, "Soil").count;
}

KITH_GEN_FUNCTION farm_Soil farm_Soil_at(const kith_registry *registry, size_t item) {
    const farm_Soil found = {kith_gen_record_at(registry, "Soil", item)};
    return found;
}

KITH_GEN_FUNCTION const float *farm_Flask_holds(const farm_Flask *self) {
    return KITH_GEN_CAST(const float *, self->holds.values);
}

KITH_GEN_FUNCTION const float *farm_Flask_holds_find(const kith_registry *registry, const farm_Flask *self, farm_Reagent key) {
    return KITH_GEN_CAST(const float *, kith_map_find_record(registry, self->holds, kith_gen_record(key.index), sizeof(float)));
}

KITH_GEN_FUNCTION farm_Reagent farm_Flask_holds_key(const farm_Flask *self, size_t item) {
    const farm_Reagent key = {kith_map_key_at(self->holds, item)};
    return key;
}

KITH_GEN_FUNCTION const int32_t *farm_Flask_by_season(const farm_Flask *self) {
    return KITH_GEN_CAST(const int32_t *, self->by_season.values);
}

KITH_GEN_FUNCTION const int32_t *farm_Flask_by_season_find(const farm_Flask *self, farm_Season key) {
    return KITH_GEN_CAST(const int32_t *, kith_map_find_enum(self->by_season, KITH_GEN_CAST(uint32_t, key), sizeof(int32_t)));
}

KITH_GEN_FUNCTION farm_Season farm_Flask_by_season_key(const farm_Flask *self, size_t item) {
    return KITH_GEN_CAST(farm_Season, kith_map_key_at(self->by_season, item));
}

KITH_GEN_FUNCTION const uint8_t *farm_Flask_by_kind(const farm_Flask *self) {
    return KITH_GEN_CAST(const uint8_t *, self->by_kind.values);
}

KITH_GEN_FUNCTION const uint8_t *farm_Flask_by_kind_find(const kith_registry *registry, const farm_Flask *self, kith_static_id key) {
    return KITH_GEN_CAST(const uint8_t *, kith_map_find_definition(registry, self->by_kind, key, sizeof(uint8_t)));
}

KITH_GEN_FUNCTION kith_static_id farm_Flask_by_kind_key(const farm_Flask *self, size_t item) {
    const kith_static_id key = {kith_map_key_at(self->by_kind, item)};
    return key;
}

KITH_GEN_FUNCTION const char *const *farm_Flask_labels(const farm_Flask *self) {
    return KITH_GEN_CAST(const char *const *, self->labels.values);
}

KITH_GEN_FUNCTION const char *const *farm_Flask_labels_find(const farm_Flask *self, const char *key) {
    return KITH_GEN_CAST(const char *const *, kith_map_find(self->labels, key, sizeof(const char *)));
}

KITH_GEN_FUNCTION const farm_Drop *farm_Loot_drops(const farm_Loot *self) {
    return KITH_GEN_CAST(const farm_Drop *, self->drops.items);
}

KITH_GEN_FUNCTION const char *const *farm_Loot_words(const farm_Loot *self) {
    return KITH_GEN_CAST(const char *const *, self->words.items);
}

/* ---- The layout is the schemas' own ---- */

KITH_GEN_ASSERT(sizeof(farm_Season) == 4);
KITH_GEN_FIRST(farm_Drop, item, kith_static_id);
KITH_GEN_NEXT(farm_Drop, chance, float, item);
KITH_GEN_LAST(farm_Drop, chance);
KITH_GEN_FIRST(farm_Glow, power, float);
KITH_GEN_LAST(farm_Glow, power);
KITH_GEN_FIRST(farm_Effect_Heal, amount, int32_t);
KITH_GEN_NEXT(farm_Effect_Heal, turns, uint8_t, amount);
KITH_GEN_LAST(farm_Effect_Heal, turns);
KITH_GEN_FIRST(farm_Reagent_fields, boils_at, float);
KITH_GEN_NEXT(farm_Reagent_fields, decays_to, farm_Reagent, boils_at);
KITH_GEN_NEXT(farm_Reagent_fields, price, kith_range_u16, decays_to);
KITH_GEN_LAST(farm_Reagent_fields, price);
KITH_GEN_FIRST(farm_Soil_fields, yield, int32_t);
KITH_GEN_LAST(farm_Soil_fields, yield);
KITH_GEN_FIRST(farm_Bite, inflicts, kith_static_id);
KITH_GEN_NEXT(farm_Bite, prey, kith_entity, inflicts);
KITH_GEN_LAST(farm_Bite, prey);
KITH_GEN_FIRST(farm_Flask, smell, farm_Reagent);
KITH_GEN_NEXT(farm_Flask, holds, kith_map, smell);
KITH_GEN_NEXT(farm_Flask, by_season, kith_map, holds);
KITH_GEN_NEXT(farm_Flask, by_kind, kith_map, by_season);
KITH_GEN_NEXT(farm_Flask, labels, kith_map, by_kind);
KITH_GEN_NEXT(farm_Flask, weight, kith_range_f64, labels);
KITH_GEN_NEXT(farm_Flask, seal, kith_optional_i32, weight);
KITH_GEN_NEXT(farm_Flask, glow, farm_optional_Glow, seal);
KITH_GEN_LAST(farm_Flask, glow);
KITH_GEN_FIRST(farm_Health, roll, kith_range_i32);
KITH_GEN_NEXT(farm_Health, max, int32_t, roll);
KITH_GEN_NEXT(farm_Health, current, int32_t, max);
KITH_GEN_NEXT(farm_Health, cooldown, float, current);
KITH_GEN_LAST(farm_Health, cooldown);
KITH_GEN_FIRST(farm_Item, price, uint32_t);
KITH_GEN_NEXT(farm_Item, wear, uint8_t, price);
KITH_GEN_LAST(farm_Item, wear);
KITH_GEN_FIRST(farm_Loot, drops, kith_list);
KITH_GEN_NEXT(farm_Loot, words, kith_list, drops);
KITH_GEN_NEXT(farm_Loot, effect, farm_Effect, words);
KITH_GEN_LAST(farm_Loot, effect);
KITH_GEN_FIRST(farm_Plot, soil, farm_Soil);
KITH_GEN_LAST(farm_Plot, soil);
KITH_GEN_FIRST(farm_Slow, factor, float);
KITH_GEN_LAST(farm_Slow, factor);
KITH_GEN_FIRST(farm_Speed, pace, float);
KITH_GEN_NEXT(farm_Speed, turn, float, pace);
KITH_GEN_LAST(farm_Speed, turn);
KITH_GEN_FIRST(farm_Tameable, becomes, const char *);
KITH_GEN_LAST(farm_Tameable, becomes);
KITH_GEN_FIRST(farm_Holds, hand, uint8_t);
KITH_GEN_LAST(farm_Holds, hand);
KITH_GEN_FIRST(farm_Likes, much, float);
KITH_GEN_LAST(farm_Likes, much);

/* ---- Bindings ---- */

/* To give a type hooks, add them to its binding and pass that to kith_bind first. */

KITH_GEN_BEGIN_LONG_STRINGS

KITH_GEN_FUNCTION kith_binding farm_Bite_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(farm_Bite, inflicts, "inflicts", "definition", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Bite, prey, "prey", "entity", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Bite", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, farm_Bite, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding farm_Flask_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(farm_Flask, smell, "smell", "Reagent", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Flask, holds, "holds", "map<Reagent, f32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Flask, by_season, "by_season", "map<Season, i32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Flask, by_kind, "by_kind", "map<definition, u8>", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Flask, labels, "labels", "map<string>", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Flask, weight, "weight", "range<f64>", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Flask, seal, "seal", "optional<i32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Flask, glow, "glow", "optional<Glow>", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Flask", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, farm_Flask, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding farm_Follow_binding(void) {
    return kith_gen_binding("Follow", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding farm_Health_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(farm_Health, roll, "roll", "range<i32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Health, max, "max", "i32", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Health, current, "current", "i32", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Health, cooldown, "cooldown", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Health", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, farm_Health, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding farm_Holds_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(farm_Holds, hand, "hand", "u8", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Holds", KITH_COMPONENT_RELATION, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, farm_Holds, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding farm_Item_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(farm_Item, price, "price", "u32", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Item, wear, "wear", "u8", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Item", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, farm_Item, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding farm_Likes_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(farm_Likes, much, "much", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Likes", KITH_COMPONENT_RELATION, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, farm_Likes, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding farm_Loot_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(farm_Loot, drops, "drops", "list<Drop>", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Loot, words, "words", "list<string>", KITH_GEN_NULL),
        KITH_GEN_FIELD(farm_Loot, effect, "effect", "Effect", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Loot", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, farm_Loot, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding farm_Orbits_binding(void) {
    return kith_gen_binding("Orbits", KITH_COMPONENT_RELATION, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding farm_Plot_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(farm_Plot, soil, "soil", "Soil", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Plot", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, farm_Plot, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding farm_Slow_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(farm_Slow, factor, "factor", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Slow", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, farm_Slow, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding farm_Speed_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(farm_Speed, pace, "pace", "f32", "rate"),
        KITH_GEN_FIELD(farm_Speed, turn, "turn", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Speed", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, farm_Speed, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding farm_Tameable_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(farm_Tameable, becomes, "becomes", "mode", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Tameable", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, farm_Tameable, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding farm_Wander_binding(void) {
    return kith_gen_binding("Wander", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

/* The handle of each component and relation in one registry. */
typedef struct farm_components {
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
} farm_components;

/* Binds every type that the game has not bound already, and fills in `out` unless it is
 * NULL. Call it before loading, with the registry's worlds idle. It stops at the first
 * failure, which kith_registry_error explains, and then leaves `out` alone. */
KITH_GEN_FUNCTION kith_status farm_bind(kith_registry *registry, farm_components *out) {
    kith_gen_binder binder = {registry, registry ? KITH_OK : KITH_ERROR_ARGUMENT};
    farm_components found;
    kith_gen_layout(&binder, "Drop", "item:definition chance:f32");
    kith_gen_layout(&binder, "Effect", "Heal Stun");
    kith_gen_layout(&binder, "Effect.Heal", "amount:i32 turns:u8");
    kith_gen_layout(&binder, "Effect.Stun", "");
    kith_gen_layout(&binder, "Glow", "power:f32");
    kith_gen_layout(&binder, "Reagent", "boils_at:f32 decays_to:Reagent price:range<u16>");
    kith_gen_layout(&binder, "Season", "spring summer winter");
    kith_gen_layout(&binder, "Soil", "yield:i32");
    kith_gen_bind(&binder, &found.Bite, farm_Bite_binding);
    found.EntityIdentifier = kith_entity_identifier();
    kith_gen_bind(&binder, &found.Flask, farm_Flask_binding);
    kith_gen_bind(&binder, &found.Follow, farm_Follow_binding);
    kith_gen_bind(&binder, &found.Health, farm_Health_binding);
    kith_gen_bind(&binder, &found.Holds, farm_Holds_binding);
    kith_gen_bind(&binder, &found.Item, farm_Item_binding);
    kith_gen_bind(&binder, &found.Likes, farm_Likes_binding);
    kith_gen_bind(&binder, &found.Loot, farm_Loot_binding);
    kith_gen_bind(&binder, &found.Orbits, farm_Orbits_binding);
    kith_gen_bind(&binder, &found.Plot, farm_Plot_binding);
    kith_gen_bind(&binder, &found.Slow, farm_Slow_binding);
    kith_gen_bind(&binder, &found.Speed, farm_Speed_binding);
    kith_gen_bind(&binder, &found.Tameable, farm_Tameable_binding);
    kith_gen_bind(&binder, &found.Wander, farm_Wander_binding);
    if (out && binder.status == KITH_OK) {
        *out = found;
    }
    return binder.status;
}

KITH_GEN_END_LONG_STRINGS

/* NOLINTEND */
/* clang-format on */

#endif
