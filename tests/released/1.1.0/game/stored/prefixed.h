/* Written by `kith gen` from the project's schemas. Edit those instead. */
#ifndef KITH_GENERATED_my_H
#define KITH_GENERATED_my_H

#include <kith/generated.h>
#include <kith/kith.h>

/* clang-format off */
/* NOLINTBEGIN */

/* ---- Types ---- */

/* What it does. */
typedef kith_variant my_Effect;

typedef KITH_GEN_ENUM(my_Effect_case) {
    my_Effect_is_null = 0,
    my_Effect_is_Heal = 1,
    /* Skips a turn. */
    my_Effect_is_Stun = 2,
    my_Effect_is_Chain = 3,
} my_Effect_case;

/* Whose side. */
typedef KITH_GEN_ENUM(my_Faction) {
    my_Faction_neutral = 0,
    my_Faction_player = 1,
    /* Attacks on sight. */
    my_Faction_monster = 2,
} my_Faction;

/* One thing left behind. */
typedef struct my_Drop {
    kith_static_id item; /* required */
    float chance; /* default 1, min 0, max 1 */
} my_Drop;

typedef struct my_Grudge {
    kith_entity against;
    uint8_t heat;
} my_Grudge;

typedef struct my_Node {
    const char *label;
    kith_list children; /* list<Node> */
} my_Node;

typedef struct my_Effect_Heal {
    int32_t amount; /* default 2 */
} my_Effect_Heal;

typedef struct my_Effect_Chain {
    my_Effect next;
    uint8_t times;
} my_Effect_Chain;

typedef struct my_Ball {
    float radius;
} my_Ball;

typedef struct my_Box {
    float side;
} my_Box;

/* A field of every type. */
typedef struct my_Every {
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
    my_Faction faction;
    my_Node tree; /* default {"label": "root", "children": []} */
    my_Effect effect;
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
} my_Every;

typedef struct my_Fuse {
    uint16_t ticks; /* default 3 */
} my_Fuse;

/* Hit points. */
typedef struct my_Health {
    /* When whole. */
    int32_t max; /* default 10, min 1 */
    float regen;
} my_Health;

typedef struct my_Item {
    uint32_t price; /* required */
    uint8_t wear;
} my_Item;

typedef struct my_Loot {
    kith_list drops; /* list<Drop> */
} my_Loot;

typedef struct my_Mood {
    int32_t level;
    my_Faction side;
    my_Effect effect;
} my_Mood;

typedef struct my_Position {
    float x;
    float y;
} my_Position;

typedef struct my_Route {
    kith_array stops; /* owned list<vec2> */
    kith_array grudges; /* owned list<Grudge> */
} my_Route;

typedef struct my_Slow {
    float factor; /* default 1 */
    int32_t turns;
} my_Slow;

typedef struct my_Sprite {
    const char *path; /* asset */
} my_Sprite;

/* Stays near. */
typedef struct my_Guards {
    float radius; /* default 3 */
    uint8_t shift;
} my_Guards;

/* ---- Typed access ---- */

/* Type_field gives the items of a list or the values of a map, and
 * Type_field_find a map's value, or NULL. Type_field_push adds to an owned list.
 * Variant_as_Case gives the case's fields, or NULL for any other case.
 * Record_get gives the fields of the record that a handle names, or NULL. */

KITH_GEN_FUNCTION my_Effect_case my_Effect_which(my_Effect self) {
    return KITH_GEN_CAST(my_Effect_case, self.which);
}

KITH_GEN_FUNCTION const my_Effect_Heal *my_Effect_as_Heal(my_Effect self) {
    return self.which == my_Effect_is_Heal ? KITH_GEN_CAST(const my_Effect_Heal *, self.fields) : KITH_GEN_NULL;
}

KITH_GEN_FUNCTION const my_Effect_Chain *my_Effect_as_Chain(my_Effect self) {
    return self.which == my_Effect_is_Chain ? KITH_GEN_CAST(const my_Effect_Chain *, self.fields) : KITH_GEN_NULL;
}

KITH_GEN_FUNCTION const my_Node *my_Node_children(const my_Node *self) {
    return KITH_GEN_CAST(const my_Node *, self->children.items);
}

KITH_GEN_FUNCTION const bool *my_Every_flags(const my_Every *self) {
    return KITH_GEN_CAST(const bool *, self->flags.items);
}

KITH_GEN_FUNCTION const int32_t *my_Every_numbers(const my_Every *self) {
    return KITH_GEN_CAST(const int32_t *, self->numbers.items);
}

KITH_GEN_FUNCTION const char *const *my_Every_words(const my_Every *self) {
    return KITH_GEN_CAST(const char *const *, self->words.items);
}

KITH_GEN_FUNCTION const kith_color *my_Every_tints(const my_Every *self) {
    return KITH_GEN_CAST(const kith_color *, self->tints.items);
}

KITH_GEN_FUNCTION const kith_static_id *my_Every_kinds(const my_Every *self) {
    return KITH_GEN_CAST(const kith_static_id *, self->kinds.items);
}

KITH_GEN_FUNCTION const my_Effect *my_Every_effects(const my_Every *self) {
    return KITH_GEN_CAST(const my_Effect *, self->effects.items);
}

KITH_GEN_FUNCTION const kith_list *my_Every_grid(const my_Every *self) {
    return KITH_GEN_CAST(const kith_list *, self->grid.items);
}

KITH_GEN_FUNCTION const float *my_Every_resist(const my_Every *self) {
    return KITH_GEN_CAST(const float *, self->resist.values);
}

KITH_GEN_FUNCTION const float *my_Every_resist_find(const my_Every *self, const char *key) {
    return KITH_GEN_CAST(const float *, kith_map_find(self->resist, key, sizeof(float)));
}

KITH_GEN_FUNCTION const kith_list *my_Every_tables(const my_Every *self) {
    return KITH_GEN_CAST(const kith_list *, self->tables.values);
}

KITH_GEN_FUNCTION const kith_list *my_Every_tables_find(const my_Every *self, const char *key) {
    return KITH_GEN_CAST(const kith_list *, kith_map_find(self->tables, key, sizeof(kith_list)));
}

KITH_GEN_FUNCTION const my_Node *my_Every_nodes(const my_Every *self) {
    return KITH_GEN_CAST(const my_Node *, self->nodes.values);
}

KITH_GEN_FUNCTION const my_Node *my_Every_nodes_find(const my_Every *self, const char *key) {
    return KITH_GEN_CAST(const my_Node *, kith_map_find(self->nodes, key, sizeof(my_Node)));
}

KITH_GEN_FUNCTION const my_Drop *my_Loot_drops(const my_Loot *self) {
    return KITH_GEN_CAST(const my_Drop *, self->drops.items);
}

KITH_GEN_FUNCTION kith_vec2 *my_Route_stops(const my_Route *self) {
    return KITH_GEN_CAST(kith_vec2 *, self->stops.items);
}

KITH_GEN_FUNCTION kith_status my_Route_stops_push(kith_world *world, my_Route *self, kith_vec2 item) {
    return kith_array_push(world, &self->stops, &item, sizeof(kith_vec2));
}

KITH_GEN_FUNCTION my_Grudge *my_Route_grudges(const my_Route *self) {
    return KITH_GEN_CAST(my_Grudge *, self->grudges.items);
}

KITH_GEN_FUNCTION kith_status my_Route_grudges_push(kith_world *world, my_Route *self, my_Grudge item) {
    return kith_array_push(world, &self->grudges, &item, sizeof(my_Grudge));
}

/* ---- The layout is the schemas' own ---- */

KITH_GEN_ASSERT(sizeof(my_Faction) == 4);
KITH_GEN_FIRST(my_Drop, item, kith_static_id);
KITH_GEN_NEXT(my_Drop, chance, float, item);
KITH_GEN_LAST(my_Drop, chance);
KITH_GEN_FIRST(my_Grudge, against, kith_entity);
KITH_GEN_NEXT(my_Grudge, heat, uint8_t, against);
KITH_GEN_LAST(my_Grudge, heat);
KITH_GEN_FIRST(my_Node, label, const char *);
KITH_GEN_NEXT(my_Node, children, kith_list, label);
KITH_GEN_LAST(my_Node, children);
KITH_GEN_FIRST(my_Effect_Heal, amount, int32_t);
KITH_GEN_LAST(my_Effect_Heal, amount);
KITH_GEN_FIRST(my_Effect_Chain, next, my_Effect);
KITH_GEN_NEXT(my_Effect_Chain, times, uint8_t, next);
KITH_GEN_LAST(my_Effect_Chain, times);
KITH_GEN_FIRST(my_Ball, radius, float);
KITH_GEN_LAST(my_Ball, radius);
KITH_GEN_FIRST(my_Box, side, float);
KITH_GEN_LAST(my_Box, side);
KITH_GEN_FIRST(my_Every, flag, bool);
KITH_GEN_NEXT(my_Every, i8, int8_t, flag);
KITH_GEN_NEXT(my_Every, i16, int16_t, i8);
KITH_GEN_NEXT(my_Every, i32, int32_t, i16);
KITH_GEN_NEXT(my_Every, i64, int64_t, i32);
KITH_GEN_NEXT(my_Every, u8, uint8_t, i64);
KITH_GEN_NEXT(my_Every, u16, uint16_t, u8);
KITH_GEN_NEXT(my_Every, u32, uint32_t, u16);
KITH_GEN_NEXT(my_Every, u64, uint64_t, u32);
KITH_GEN_NEXT(my_Every, f32, float, u64);
KITH_GEN_NEXT(my_Every, f64, double, f32);
KITH_GEN_NEXT(my_Every, text, const char *, f64);
KITH_GEN_NEXT(my_Every, v2, kith_vec2, text);
KITH_GEN_NEXT(my_Every, v3, kith_vec3, v2);
KITH_GEN_NEXT(my_Every, v4, kith_vec4, v3);
KITH_GEN_NEXT(my_Every, tint, kith_color, v4);
KITH_GEN_NEXT(my_Every, image, const char *, tint);
KITH_GEN_NEXT(my_Every, kind, kith_static_id, image);
KITH_GEN_NEXT(my_Every, who, kith_entity, kind);
KITH_GEN_NEXT(my_Every, faction, my_Faction, who);
KITH_GEN_NEXT(my_Every, tree, my_Node, faction);
KITH_GEN_NEXT(my_Every, effect, my_Effect, tree);
KITH_GEN_NEXT(my_Every, flags, kith_list, effect);
KITH_GEN_NEXT(my_Every, numbers, kith_list, flags);
KITH_GEN_NEXT(my_Every, words, kith_list, numbers);
KITH_GEN_NEXT(my_Every, tints, kith_list, words);
KITH_GEN_NEXT(my_Every, kinds, kith_list, tints);
KITH_GEN_NEXT(my_Every, effects, kith_list, kinds);
KITH_GEN_NEXT(my_Every, grid, kith_list, effects);
KITH_GEN_NEXT(my_Every, resist, kith_map, grid);
KITH_GEN_NEXT(my_Every, tables, kith_map, resist);
KITH_GEN_NEXT(my_Every, nodes, kith_map, tables);
KITH_GEN_NEXT(my_Every, extra, const kith_any *, nodes);
KITH_GEN_NEXT(my_Every, mix_x, float, extra);
KITH_GEN_NEXT(my_Every, default_, int32_t, mix_x);
KITH_GEN_LAST(my_Every, default_);
KITH_GEN_FIRST(my_Fuse, ticks, uint16_t);
KITH_GEN_LAST(my_Fuse, ticks);
KITH_GEN_FIRST(my_Health, max, int32_t);
KITH_GEN_NEXT(my_Health, regen, float, max);
KITH_GEN_LAST(my_Health, regen);
KITH_GEN_FIRST(my_Item, price, uint32_t);
KITH_GEN_NEXT(my_Item, wear, uint8_t, price);
KITH_GEN_LAST(my_Item, wear);
KITH_GEN_FIRST(my_Loot, drops, kith_list);
KITH_GEN_LAST(my_Loot, drops);
KITH_GEN_FIRST(my_Mood, level, int32_t);
KITH_GEN_NEXT(my_Mood, side, my_Faction, level);
KITH_GEN_NEXT(my_Mood, effect, my_Effect, side);
KITH_GEN_LAST(my_Mood, effect);
KITH_GEN_FIRST(my_Position, x, float);
KITH_GEN_NEXT(my_Position, y, float, x);
KITH_GEN_LAST(my_Position, y);
KITH_GEN_FIRST(my_Route, stops, kith_array);
KITH_GEN_NEXT(my_Route, grudges, kith_array, stops);
KITH_GEN_LAST(my_Route, grudges);
KITH_GEN_FIRST(my_Slow, factor, float);
KITH_GEN_NEXT(my_Slow, turns, int32_t, factor);
KITH_GEN_LAST(my_Slow, turns);
KITH_GEN_FIRST(my_Sprite, path, const char *);
KITH_GEN_LAST(my_Sprite, path);
KITH_GEN_FIRST(my_Guards, radius, float);
KITH_GEN_NEXT(my_Guards, shift, uint8_t, radius);
KITH_GEN_LAST(my_Guards, shift);

/* ---- Bindings ---- */

/* To give a type hooks, add them to its binding and pass that to kith_bind first. */

KITH_GEN_BEGIN_LONG_STRINGS

KITH_GEN_FUNCTION kith_binding my_Ball_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Ball, radius, "radius", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Ball", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, my_Ball, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Box_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Box, side, "side", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Box", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, my_Box, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Enemy_binding(void) {
    return kith_gen_binding("Enemy", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding my_Every_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Every, flag, "flag", "bool", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, i8, "i8", "i8", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, i16, "i16", "i16", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, i32, "i32", "i32", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, i64, "i64", "i64", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, u8, "u8", "u8", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, u16, "u16", "u16", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, u32, "u32", "u32", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, u64, "u64", "u64", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, f32, "f32", "f32", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, f64, "f64", "f64", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, text, "text", "string", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, v2, "v2", "vec2", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, v3, "v3", "vec3", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, v4, "v4", "vec4", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, tint, "tint", "color", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, image, "image", "asset", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, kind, "kind", "definition", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, who, "who", "entity", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, faction, "faction", "Faction", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, tree, "tree", "Node", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, effect, "effect", "Effect", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, flags, "flags", "list<bool>", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, numbers, "numbers", "list<i32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, words, "words", "list<string>", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, tints, "tints", "list<color>", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, kinds, "kinds", "list<definition>", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, effects, "effects", "list<Effect>", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, grid, "grid", "list<list<u8>>", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, resist, "resist", "map<f32>", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, tables, "tables", "map<list<Drop>>", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, nodes, "nodes", "map<Node>", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, extra, "extra", "any", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, mix_x, "mix-x", "f32", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Every, default_, "default", "i32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Every", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, my_Every, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Flying_binding(void) {
    return kith_gen_binding("Flying", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding my_Friend_binding(void) {
    return kith_gen_binding("Friend", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding my_Fuse_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Fuse, ticks, "ticks", "u16", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Fuse", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, my_Fuse, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Guards_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Guards, radius, "radius", "f32", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Guards, shift, "shift", "u8", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Guards", KITH_COMPONENT_RELATION, "Watches");
    KITH_GEN_STRUCT(binding, my_Guards, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Health_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Health, max, "max", "i32", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Health, regen, "regen", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Health", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, my_Health, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Item_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Item, price, "price", "u32", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Item, wear, "wear", "u8", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Item", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, my_Item, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Loot_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Loot, drops, "drops", "list<Drop>", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Loot", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, my_Loot, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Mood_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Mood, level, "level", "i32", "anger"),
        KITH_GEN_FIELD(my_Mood, side, "side", "Faction", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Mood, effect, "effect", "Effect", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Mood", KITH_COMPONENT_DATA, "Temper");
    KITH_GEN_STRUCT(binding, my_Mood, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Position_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Position, x, "x", "f32", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Position, y, "y", "f32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Position", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, my_Position, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Route_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Route, stops, "stops", "owned list<vec2>", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Route, grudges, "grudges", "owned list<Grudge>", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Route", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, my_Route, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Slow_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Slow, factor, "factor", "f32", KITH_GEN_NULL),
        KITH_GEN_FIELD(my_Slow, turns, "turns", "i32", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Slow", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, my_Slow, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Solid_binding(void) {
    return kith_gen_binding("Solid", KITH_COMPONENT_TAG, KITH_GEN_NULL);
}

KITH_GEN_FUNCTION kith_binding my_Sprite_binding(void) {
    static const kith_field fields[] = {
        KITH_GEN_FIELD(my_Sprite, path, "path", "asset", KITH_GEN_NULL),
    };
    kith_binding binding = kith_gen_binding("Sprite", KITH_COMPONENT_DATA, KITH_GEN_NULL);
    KITH_GEN_STRUCT(binding, my_Sprite, fields);
    return binding;
}

KITH_GEN_FUNCTION kith_binding my_Wields_binding(void) {
    return kith_gen_binding("Wields", KITH_COMPONENT_RELATION, KITH_GEN_NULL);
}

/* The handle of each component and relation in one registry. */
typedef struct my_components {
    kith_component Ball;
    kith_component Box;
    kith_component Enemy;
    /* Gives each instance a persistent UID. */
    kith_component EntityIdentifier;
    kith_component Every;
    kith_component Flying;
    kith_component Friend;
    kith_component Fuse;
    kith_component Guards;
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
} my_components;

/* Binds every type that the game has not bound already, and fills in `out` unless it is
 * NULL. Call it before loading, with the registry's worlds idle. It stops at the first
 * failure, which kith_registry_error explains, and then leaves `out` alone. */
KITH_GEN_FUNCTION kith_status my_bind(kith_registry *registry, my_components *out) {
    kith_gen_binder binder = {registry, registry ? KITH_OK : KITH_ERROR_ARGUMENT};
    my_components found;
    kith_gen_layout(&binder, "Drop", "item:definition chance:f32");
    kith_gen_layout(&binder, "Effect", "Heal Stun Chain");
    kith_gen_layout(&binder, "Effect.Heal", "amount:i32");
    kith_gen_layout(&binder, "Effect.Stun", "");
    kith_gen_layout(&binder, "Effect.Chain", "next:Effect times:u8");
    kith_gen_layout(&binder, "Faction", "neutral player monster");
    kith_gen_layout(&binder, "Grudge", "against:entity heat:u8");
    kith_gen_layout(&binder, "Node", "label:string children:list<Node>");
    kith_gen_bind(&binder, &found.Ball, my_Ball_binding);
    kith_gen_bind(&binder, &found.Box, my_Box_binding);
    kith_gen_bind(&binder, &found.Enemy, my_Enemy_binding);
    found.EntityIdentifier = kith_entity_identifier();
    kith_gen_bind(&binder, &found.Every, my_Every_binding);
    kith_gen_bind(&binder, &found.Flying, my_Flying_binding);
    kith_gen_bind(&binder, &found.Friend, my_Friend_binding);
    kith_gen_bind(&binder, &found.Fuse, my_Fuse_binding);
    kith_gen_bind(&binder, &found.Guards, my_Guards_binding);
    kith_gen_bind(&binder, &found.Health, my_Health_binding);
    kith_gen_bind(&binder, &found.Item, my_Item_binding);
    kith_gen_bind(&binder, &found.Loot, my_Loot_binding);
    kith_gen_bind(&binder, &found.Mood, my_Mood_binding);
    kith_gen_bind(&binder, &found.Position, my_Position_binding);
    kith_gen_bind(&binder, &found.Route, my_Route_binding);
    kith_gen_bind(&binder, &found.Slow, my_Slow_binding);
    kith_gen_bind(&binder, &found.Solid, my_Solid_binding);
    kith_gen_bind(&binder, &found.Sprite, my_Sprite_binding);
    kith_gen_bind(&binder, &found.Wields, my_Wields_binding);
    if (out && binder.status == KITH_OK) {
        *out = found;
    }
    return binder.status;
}

KITH_GEN_END_LONG_STRINGS

/* NOLINTEND */
/* clang-format on */

#endif
