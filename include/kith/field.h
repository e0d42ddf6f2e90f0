/* The fields of a bound C struct. Each is one of four things:
 *
 *   copied    starts as a static field; reloads and saves compare it with the definition's value
 *   derived   made by a function; never saved, made again on restore and when its source changes
 *   state     never set from data, but saved
 *   unlisted  transient: Kith leaves it to the constructor
 *
 * The macros tell the member's type by themselves for bool, integers, floats, `const char *` and
 * Kith's own value types. For anything else (the game's own vector, an enum, a struct, an array)
 * the `_AS` forms name it as a schema would: "vec2", "Faction", "list<Drop>", "owned list<i32>". */
#ifndef KITH_FIELD_H
#define KITH_FIELD_H

#include <kith/hooks.h>

typedef enum kith_field_role {
    KITH_FIELD_COPIED,
    KITH_FIELD_DERIVED,
    KITH_FIELD_STATE
} kith_field_role;

enum {
    KITH_MAX_ADAPTED_SIZE = 256 /* bytes of a member that has an adapter */
};

/* Lets a copied or state member be of a type of the game's own, such as std::string or std::vector.
 * Kith then never touches its bytes. `value` points at the C type that <kith/schema.h> gives for
 * the field's type. The component's own hooks construct, copy, move and destroy the member. None of
 * these may call Kith, and `view` may run on several threads at once. */
typedef struct kith_adapter {
    /* Describes the member in `value`, which is zeroed. What that points at may be the member's
     * own, or come from `scratch`, which is never to be released. A list that holds entities must
     * show the member's own items, as Kith may rewrite them. False if `scratch` gives NULL. */
    bool (*view)(const void *member, void *value, const kith_allocator *scratch, void *context);
    /* Builds a member in raw memory from a value, and keeps no pointer to a list's items or to
     * text. False, with nothing built, if memory runs out. */
    bool (*make)(void *member, const void *value, void *context);
    void (*swap)(void *left, void *right, void *context);
    void (*destroy)(void *member, void *context); /* only ever one that lies outside a component */
    void *context;
    size_t item_size; /* if not 0, the field must be a list whose items take this many bytes */
} kith_adapter;

typedef struct kith_field {
    const char *name; /* the member's; saves know the field by it */
    size_t offset, size;
    kith_field_role role;
    const char *type;   /* NULL for a derived field */
    const char *source; /* the static field; NULL derives from the whole ComponentStaticData */
    kith_derive_hook derive;
    kith_object_hook release;    /* undoes `derive`; optional */
    const char *formerly;        /* old names in saves, separated by spaces; optional */
    const kith_adapter *adapter; /* optional */
} kith_field;

/* clang-format off */
#define KITH_FIELD_ENTRY(Struct, member, role, type, source, derive, release, formerly) \
    {#member, offsetof(Struct, member), sizeof(((Struct *)0)->member), role, type, source, \
     derive, release, formerly, NULL}
#define KITH_ADAPTED_ENTRY(Struct, member, role, type, source, adapter) \
    {#member, offsetof(Struct, member), sizeof(((Struct *)0)->member), role, type, source, \
     NULL, NULL, NULL, adapter}
/* clang-format on */

/* Starts as the static field of the same name. */
#define KITH_FIELD(Struct, member) KITH_FIELD_FROM(Struct, member, #member)
#define KITH_FIELD_AS(Struct, member, type) KITH_FIELD_FROM_AS(Struct, member, #member, type)

/* Starts as another static field. */
#define KITH_FIELD_FROM(Struct, member, source)                                                    \
    KITH_FIELD_FROM_AS(Struct, member, source, KITH_TYPE_OF(Struct, member))
#define KITH_FIELD_FROM_AS(Struct, member, source, type)                                           \
    KITH_FIELD_ENTRY(Struct, member, KITH_FIELD_COPIED, type, source, NULL, NULL, NULL)

/* Made by `derive` from a static field. If the struct has a copied member of the source's name,
 * that member is the source, so an override or a save of it is followed. The text or items of an
 * adapted one last only for the call. A reload makes the field aside and moves it in by memcpy, so
 * it must not point into itself. */
#define KITH_DERIVED(Struct, member, source, derive, release)                                      \
    KITH_FIELD_ENTRY(Struct, member, KITH_FIELD_DERIVED, NULL, source, derive, release, NULL)

/* Never set from data, but saved. */
#define KITH_STATE(Struct, member) KITH_STATE_AS(Struct, member, KITH_TYPE_OF(Struct, member))
#define KITH_STATE_AS(Struct, member, type)                                                        \
    KITH_FIELD_ENTRY(Struct, member, KITH_FIELD_STATE, type, NULL, NULL, NULL, NULL)
#define KITH_STATE_FORMERLY(Struct, member, old_names)                                             \
    KITH_FIELD_ENTRY(Struct, member, KITH_FIELD_STATE, KITH_TYPE_OF(Struct, member), NULL, NULL,   \
                     NULL, old_names)

/* A copied or a state member that is read and written through a kith_adapter. A derived field never
 * takes such a member as its source. */
#define KITH_FIELD_ADAPTED(Struct, member, type, adapter)                                          \
    KITH_ADAPTED_ENTRY(Struct, member, KITH_FIELD_COPIED, type, #member, adapter)
#define KITH_STATE_ADAPTED(Struct, member, type, adapter)                                          \
    KITH_ADAPTED_ENTRY(Struct, member, KITH_FIELD_STATE, type, NULL, adapter)

/* The C types that the macros know, with their names in a schema. */
#define KITH_KNOWN_NUMBER(X, name)                                                                 \
    X(kith_range_##name, "range<" #name ">") X(kith_optional_##name, "optional<" #name ">")
#define KITH_KNOWN_TYPES(X)                                                                        \
    X(bool, "bool")                                                                                \
    X(signed char, "i8")                                                                           \
    X(short, "i16")                                                                                \
    X(int, "i32")                                                                                  \
    X(long, sizeof(long) == 8 ? "i64" : "i32")                                                     \
    X(long long, "i64")                                                                            \
    X(unsigned char, "u8")                                                                         \
    X(unsigned short, "u16")                                                                       \
    X(unsigned, "u32")                                                                             \
    X(unsigned long, sizeof(long) == 8 ? "u64" : "u32")                                            \
    X(unsigned long long, "u64")                                                                   \
    X(float, "f32")                                                                                \
    X(double, "f64")                                                                               \
    X(const char *, "string")                                                                      \
    X(kith_vec2, "vec2")                                                                           \
    X(kith_vec3, "vec3")                                                                           \
    X(kith_vec4, "vec4")                                                                           \
    X(kith_color, "color")                                                                         \
    X(kith_static_id, "definition")                                                                \
    X(kith_entity, "entity")                                                                       \
    X(const kith_any *, "any")                                                                     \
    X(kith_list, "list")                                                                           \
    X(kith_array, "owned list")                                                                    \
    X(kith_map, "map")                                                                             \
    X(kith_variant, "variant")                                                                     \
    X(kith_record, "record")                                                                       \
    KITH_KNOWN_NUMBER(X, i8)                                                                       \
    KITH_KNOWN_NUMBER(X, i16)                                                                      \
    KITH_KNOWN_NUMBER(X, i32)                                                                      \
    KITH_KNOWN_NUMBER(X, i64)                                                                      \
    KITH_KNOWN_NUMBER(X, u8)                                                                       \
    KITH_KNOWN_NUMBER(X, u16)                                                                      \
    KITH_KNOWN_NUMBER(X, u32)                                                                      \
    KITH_KNOWN_NUMBER(X, u64)                                                                      \
    KITH_KNOWN_NUMBER(X, f32)                                                                      \
    KITH_KNOWN_NUMBER(X, f64)

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */
#ifdef __cplusplus
#define KITH_TYPE_OVERLOAD(Type, name)                                                             \
    constexpr const char *kith_type_of(Type *) {                                                   \
        return name;                                                                               \
    }
KITH_KNOWN_TYPES(KITH_TYPE_OVERLOAD)
constexpr const char *kith_type_of(const void *) {
    return nullptr;
}
#define KITH_TYPE_OF(Struct, member) kith_type_of(static_cast<decltype(Struct::member) *>(nullptr))
#else
/* clang-format off */
#define KITH_TYPE_ASSOCIATION(Type, name) Type *: (name),
/* Selects on the address, so that an array does not pass for a pointer. */
#define KITH_TYPE_OF(Struct, member) \
    _Generic(&((Struct *)0)->member, KITH_KNOWN_TYPES(KITH_TYPE_ASSOCIATION) default: NULL)
/* clang-format on */
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
