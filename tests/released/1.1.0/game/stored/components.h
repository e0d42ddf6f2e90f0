/* Written by `kith gen` from the project's schemas. Edit those instead. */
#ifndef KITH_GENERATED_schema_H
#define KITH_GENERATED_schema_H

#include <kith/generated.h>
#include <kith/kith.h>

/* clang-format off */
/* NOLINTBEGIN */

/* ---- Types ---- */

/* What it does. */
typedef kith_variant Effect;

typedef KITH_GEN_ENUM(Effect_case) {
    Effect_is_null = 0,
    Effect_is_Heal = 1,
    /* Skips a turn. */
    Effect_is_Stun = 2,
    Effect_is_Chain = 3,
} Effect_case;

/* Whose side. */
typedef KITH_GEN_ENUM(Faction) {
    Faction_neutral = 0,
    Faction_player = 1,
    /* Attacks on sight. */
    Faction_monster = 2,
} Faction;

/* One thing left behind. */
typedef struct Drop {
    kith_static_id item; /* required */
    float chance; /* default 1, min 0, max 1 */
} Drop;

typedef struct Grudge {
    kith_entity against;
    uint8_t heat;
} Grudge;

typedef struct Node {
    const char *label;
    kith_list children; /* list<Node> */
} Node;

typedef struct Effect_Heal {
    int32_t amount; /* default 2 */
} Effect_Heal;

typedef struct Effect_Chain {
    Effect next;
    uint8_t times;
} Effect_Chain;

typedef struct Ball {
    float radius;
} Ball;

typedef struct Box {
    float side;
} Box;

/* A field of every type. */
typedef struct Every {
    bool flag;
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
    const char *text;
    kith_vec2 v2; /* default [1, 2] */
    kith_vec3 v3; /* min -100, max 100 */
    kith_vec4 v4;
    kith_color tint;
    const char *image; /* asset */
    kith_static_id kind;
    kith_entity who;
    Faction faction;
    Node tree; /* default {"label": "root", "children": []} */
    Effect effect;
    kith_list flags; /* list<bool> */
    kith_list numbers; /* list<i32>, default [1, 2, 2, 3], min 0 */
    kith_list words; /* list<string> */
    kith_list tints; /* list<color> */
    kith_list kinds; /* list<definition> */
    kith_list effects; /* list<Effect> */
    kith_list grid; /* list<list<u8>> */
    kith_map resist; /* map<f32>, max 10 */
    kith_map tables; /* map<list<Drop>> */
    kith_map nodes; /* map<Node> */
    const kith_any *extra;
    float mix_x; /* 'mix-x' in the data */
    int32_t default_; /* 'default' in the data */
} Every;

typedef struct Item {
    uint32_t price; /* required */
    uint8_t wear;
} Item;

typedef struct Loot {
    kith_list drops; /* list<Drop> */
} Loot;

typedef struct Mood {
    int32_t level;
    Faction side;
    Effect effect;
} Mood;

typedef struct Position {
    float x;
    float y;
} Position;

typedef struct Route {
    kith_array stops; /* owned list<vec2> */
    kith_array grudges; /* owned list<Grudge> */
} Route;

typedef struct Slow {
    float factor; /* default 1 */
    int32_t turns;
} Slow;

/* Stays near. */
typedef struct Guards {
    float radius; /* default 3 */
    uint8_t shift;
} Guards;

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

KITH_GEN_FUNCTION const Effect_Chain *Effect_as_Chain(Effect self) {
    return self.which == Effect_is_Chain ? KITH_GEN_CAST(const Effect_Chain *, self.fields) : KITH_GEN_NULL;
}

KITH_GEN_FUNCTION const Node *Node_children(const Node *self) {
    return KITH_GEN_CAST(const Node *, self->children.items);
}

KITH_GEN_FUNCTION const bool *Every_flags(const Every *self) {
    return KITH_GEN_CAST(const bool *, self->flags.items);
}

KITH_GEN_FUNCTION const int32_t *Every_numbers(const Every *self) {
    return KITH_GEN_CAST(const int32_t *, self->numbers.items);
}

KITH_GEN_FUNCTION const char *const *Every_words(const Every *self) {
    return KITH_GEN_CAST(const char *const *, self->words.items);
}

KITH_GEN_FUNCTION const kith_color *Every_tints(const Every *self) {
    return KITH_GEN_CAST(const kith_color *, self->tints.items);
}

KITH_GEN_FUNCTION const kith_static_id *Every_kinds(const Every *self) {
    return KITH_GEN_CAST(const kith_static_id *, self->kinds.items);
}

KITH_GEN_FUNCTION const Effect *Every_effects(const Every *self) {
    return KITH_GEN_CAST(const Effect *, self->effects.items);
}

KITH_GEN_FUNCTION const kith_list *Every_grid(const Every *self) {
    return KITH_GEN_CAST(const kith_list *, self->grid.items);
}

KITH_GEN_FUNCTION const float *Every_resist(const Every *self) {
    return KITH_GEN_CAST(const float *, self->resist.values);
}

KITH_GEN_FUNCTION const float *Every_resist_find(const Every *self, const char *key) {
    return KITH_GEN_CAST(const float *, kith_map_find(self->resist, key, sizeof(float)));
}

KITH_GEN_FUNCTION const kith_list *Every_tables(const Every *self) {
    return KITH_GEN_CAST(const kith_list *, self->tables.values);
}

KITH_GEN_FUNCTION const kith_list *Every_tables_find(const Every *self, const char *key) {
    return KITH_GEN_CAST(const kith_list *, kith_map_find(self->tables, key, sizeof(kith_list)));
}

KITH_GEN_FUNCTION const Node *Every_nodes(const Every *self) {
    return KITH_GEN_CAST(const Node *, self->nodes.values);
}

KITH_GEN_FUNCTION const Node *Every_nodes_find(const Every *self, const char *key) {
    return KITH_GEN_CAST(const Node *, kith_map_find(self->nodes, key, sizeof(Node)));
}

KITH_GEN_FUNCTION const Drop *Loot_drops(const Loot *self) {
    return KITH_GEN_CAST(const Drop *, self->drops.items);
}

KITH_GEN_FUNCTION kith_vec2 *Route_stops(const Route *self) {
    return KITH_GEN_CAST(kith_vec2 *, self->stops.items);
}

KITH_GEN_FUNCTION kith_status Route_stops_push(kith_world *world, Route *self, kith_vec2 item) {
    return kith_array_push(world, &self->stops, &item, sizeof(kith_vec2));
}

KITH_GEN_FUNCTION Grudge *Route_grudges(const Route *self) {
    return KITH_GEN_CAST(Grudge *, self->grudges.items);
}

KITH_GEN_FUNCTION kith_status Route_grudges_push(kith_world *world, Route *self, Grudge item) {
    return kith_array_push(world, &self->grudges, &item, sizeof(Grudge));
}

/* ---- The layout is the schemas' own ---- */

KITH_GEN_ASSERT(sizeof(Faction) == 4);
KITH_GEN_FIRST(Drop, item, kith_static_id);
KITH_GEN_NEXT(Drop, chance, float, item);
KITH_GEN_LAST(Drop, chance);
KITH_GEN_FIRST(Grudge, against, kith_entity);
KITH_GEN_NEXT(Grudge, heat, uint8_t, against);
KITH_GEN_LAST(Grudge, heat);
KITH_GEN_FIRST(Node, label, const char *);
KITH_GEN_NEXT(Node, children, kith_list, label);
KITH_GEN_LAST(Node, children);
KITH_GEN_FIRST(Effect_Heal, amount, int32_t);
KITH_GEN_LAST(Effect_Heal, amount);
KITH_GEN_FIRST(Effect_Chain, next, Effect);
KITH_GEN_NEXT(Effect_Chain, times, uint8_t, next);
KITH_GEN_LAST(Effect_Chain, times);
KITH_GEN_FIRST(Ball, radius, float);
KITH_GEN_LAST(Ball, radius);
KITH_GEN_FIRST(Box, side, float);
KITH_GEN_LAST(Box, side);
KITH_GEN_FIRST(Every, flag, bool);
KITH_GEN_NEXT(Every, i8, int8_t, flag);
KITH_GEN_NEXT(Every, i16, int16_t, i8);
KITH_GEN_NEXT(Every, i32, int32_t, i16);
KITH_GEN_NEXT(Every, i64, int64_t, i32);
KITH_GEN_NEXT(Every, u8, uint8_t, i64);
KITH_GEN_NEXT(Every, u16, uint16_t, u8);
KITH_GEN_NEXT(Every, u32, uint32_t, u16);
KITH_GEN_NEXT(Every, u64, uint64_t, u32);
KITH_GEN_NEXT(Every, f32, float, u64);
KITH_GEN_NEXT(Every, f64, double, f32);
KITH_GEN_NEXT(Every, text, const char *, f64);
KITH_GEN_NEXT(Every, v2, kith_vec2, text);
KITH_GEN_NEXT(Every, v3, kith_vec3, v2);
KITH_GEN_NEXT(Every, v4, kith_vec4, v3);
KITH_GEN_NEXT(Every, tint, kith_color, v4);
KITH_GEN_NEXT(Every, image, const char *, tint);
KITH_GEN_NEXT(Every, kind, kith_static_id, image);
KITH_GEN_NEXT(Every, who, kith_entity, kind);
KITH_GEN_NEXT(Every, faction, Faction, who);
KITH_GEN_NEXT(Every, tree, Node, faction);
KITH_GEN_NEXT(Every, effect, Effect, tree);
KITH_GEN_NEXT(Every, flags, kith_list, effect);
KITH_GEN_NEXT(Every, numbers, kith_list, flags);
KITH_GEN_NEXT(Every, words, kith_list, numbers);
KITH_GEN_NEXT(Every, tints, kith_list, words);
KITH_GEN_NEXT(Every, kinds, kith_list, tints);
KITH_GEN_NEXT(Every, effects, kith_list, kinds);
KITH_GEN_NEXT(Every, grid, kith_list, effects);
KITH_GEN_NEXT(Every, resist, kith_map, grid);
KITH_GEN_NEXT(Every, tables, kith_map, resist);
KITH_GEN_NEXT(Every, nodes, kith_map, tables);
KITH_GEN_NEXT(Every, extra, const kith_any *, nodes);
KITH_GEN_NEXT(Every, mix_x, float, extra);
KITH_GEN_NEXT(Every, default_, int32_t, mix_x);
KITH_GEN_LAST(Every, default_);
KITH_GEN_FIRST(Item, price, uint32_t);
KITH_GEN_NEXT(Item, wear, uint8_t, price);
KITH_GEN_LAST(Item, wear);
KITH_GEN_FIRST(Loot, drops, kith_list);
KITH_GEN_LAST(Loot, drops);
KITH_GEN_FIRST(Mood, level, int32_t);
KITH_GEN_NEXT(Mood, side, Faction, level);
KITH_GEN_NEXT(Mood, effect, Effect, side);
KITH_GEN_LAST(Mood, effect);
KITH_GEN_FIRST(Position, x, float);
KITH_GEN_NEXT(Position, y, float, x);
KITH_GEN_LAST(Position, y);
KITH_GEN_FIRST(Route, stops, kith_array);
KITH_GEN_NEXT(Route, grudges, kith_array, stops);
KITH_GEN_LAST(Route, grudges);
KITH_GEN_FIRST(Slow, factor, float);
KITH_GEN_NEXT(Slow, turns, int32_t, factor);
KITH_GEN_LAST(Slow, turns);
KITH_GEN_FIRST(Guards, radius, float);
KITH_GEN_NEXT(Guards, shift, uint8_t, radius);
KITH_GEN_LAST(Guards, shift);

/* ---- Bindings ---- */

/* To give a type hooks, add them to its binding and pass that to kith_bind first. */

KITH_GEN_BEGIN_LONG_STRINGS

KITH_GEN_FUNCTION kith_binding Ball_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Ball, radius, "radius", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Ball", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Ball, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Box_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Box, side, "side", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Box", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Box, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Enemy_binding(void) {
    return kith_gen_binding("Enemy", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding Every_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Every, flag, "flag", "bool", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, i8, "i8", "i8", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, i16, "i16", "i16", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, i32, "i32", "i32", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, i64, "i64", "i64", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, u8, "u8", "u8", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, u16, "u16", "u16", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, u32, "u32", "u32", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, u64, "u64", "u64", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, f32, "f32", "f32", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, f64, "f64", "f64", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, text, "text", "string", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, v2, "v2", "vec2", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, v3, "v3", "vec3", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, v4, "v4", "vec4", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, tint, "tint", "color", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, image, "image", "asset", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, kind, "kind", "definition", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, who, "who", "entity", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, faction, "faction", "Faction", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, tree, "tree", "Node", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, effect, "effect", "Effect", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, flags, "flags", "list<bool>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, numbers, "numbers", "list<i32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, words, "words", "list<string>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, tints, "tints", "list<color>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, kinds, "kinds", "list<definition>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, effects, "effects", "list<Effect>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, grid, "grid", "list<list<u8>>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, resist, "resist", "map<f32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, tables, "tables", "map<list<Drop>>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, nodes, "nodes", "map<Node>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, extra, "extra", "any", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, mix_x, "mix-x", "f32", KITH_GEN_NULL),
        KITH_GEN_FIELD(Every, default_, "default", "i32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Every", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Every, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Flying_binding(void) {
    return kith_gen_binding("Flying", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding Friend_binding(void) {
    return kith_gen_binding("Friend", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding Guards_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Guards, radius, "radius", "f32", KITH_GEN_NULL),
        KITH_GEN_FIELD(Guards, shift, "shift", "u8", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Guards", KITH_COMPONENT_RELATION, "Watches");
    KITH_GEN_STRUCT(binding, Guards, fields);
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

KITH_GEN_FUNCTION kith_binding Loot_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Loot, drops, "drops", "list<Drop>", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Loot", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Loot, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Mood_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Mood, level, "level", "i32", "anger"),
        KITH_GEN_FIELD(Mood, side, "side", "Faction", KITH_GEN_NULL),
        KITH_GEN_FIELD(Mood, effect, "effect", "Effect", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Mood", KITH_COMPONENT_DATA, "Temper");
    KITH_GEN_STRUCT(binding, Mood, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Position_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Position, x, "x", "f32", KITH_GEN_NULL),
        KITH_GEN_FIELD(Position, y, "y", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Position", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Position, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Route_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Route, stops, "stops", "owned list<vec2>", KITH_GEN_NULL),
        KITH_GEN_FIELD(Route, grudges, "grudges", "owned list<Grudge>", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Route", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Route, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Slow_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(Slow, factor, "factor", "f32", KITH_GEN_NULL),
        KITH_GEN_FIELD(Slow, turns, "turns", "i32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Slow", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, Slow, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding Solid_binding(void) {
    return kith_gen_binding("Solid", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding Wields_binding(void) {
    return kith_gen_binding("Wields", KITH_COMPONENT_RELATION, KITH_GEN_NULL);
}

/* The handle of each component and relation in one registry. */
typedef struct schema_components {
    kith_component Ball;
    kith_component Box;
    kith_component Enemy;
    /* Gives each instance a persistent UID. */
    kith_component EntityIdentifier;
    kith_component Every;
    kith_component Flying;
    kith_component Friend;
    kith_component Guards;
    /* Hit points. */
    kith_component Health;
    kith_component Item;
    kith_component Loot;
    kith_component Mood;
    kith_component Position;
    kith_component Route;
    kith_component Slow;
    kith_component Solid;
    kith_component Sprite;
    kith_component Wields;
} schema_components;

/* Binds every type that the game has not bound already, and fills in `out` unless it is
 * NULL. Call it before loading, with the registry's worlds idle. It stops at the first
 * failure, which kith_registry_error explains, and then leaves `out` alone. */
KITH_GEN_FUNCTION kith_status schema_bind(kith_registry *registry, schema_components *out) {
    kith_gen_binder binder = {registry, registry ? KITH_OK : KITH_ERROR_ARGUMENT};
    schema_components found;
    kith_gen_layout(&binder, "Drop", "item:definition chance:f32");
    kith_gen_layout(&binder, "Effect", "Heal Stun Chain");
    kith_gen_layout(&binder, "Effect.Heal", "amount:i32");
    kith_gen_layout(&binder, "Effect.Stun", "");
    kith_gen_layout(&binder, "Effect.Chain", "next:Effect times:u8");
    kith_gen_layout(&binder, "Faction", "neutral player monster");
    kith_gen_layout(&binder, "Grudge", "against:entity heat:u8");
    kith_gen_layout(&binder, "Node", "label:string children:list<Node>");
    kith_gen_bind(&binder, &found.Ball, Ball_binding);
    kith_gen_bind(&binder, &found.Box, Box_binding);
    kith_gen_bind(&binder, &found.Enemy, Enemy_binding);
    found.EntityIdentifier = kith_entity_identifier();
    kith_gen_bind(&binder, &found.Every, Every_binding);
    kith_gen_bind(&binder, &found.Flying, Flying_binding);
    kith_gen_bind(&binder, &found.Friend, Friend_binding);
    kith_gen_bind(&binder, &found.Guards, Guards_binding);
    found.Health = kith_component_find(registry, "Health");
    kith_gen_bind(&binder, &found.Item, Item_binding);
    kith_gen_bind(&binder, &found.Loot, Loot_binding);
    kith_gen_bind(&binder, &found.Mood, Mood_binding);
    kith_gen_bind(&binder, &found.Position, Position_binding);
    kith_gen_bind(&binder, &found.Route, Route_binding);
    kith_gen_bind(&binder, &found.Slow, Slow_binding);
    kith_gen_bind(&binder, &found.Solid, Solid_binding);
    found.Sprite = kith_component_find(registry, "Sprite");
    kith_gen_bind(&binder, &found.Wields, Wields_binding);
    if (out && binder.status == KITH_OK) {
        *out = found;
    }
    return binder.status;
}

KITH_GEN_END_LONG_STRINGS

/* NOLINTEND */
/* clang-format on */

#endif
