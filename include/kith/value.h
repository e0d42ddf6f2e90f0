/* The C types of values, and typed reading of any value by its schema.
 *
 * Strings, lists, maps, variants and `any` are views of immutable memory that the registry keeps
 * until it is destroyed. They can be copied freely and read from any thread. */
#ifndef KITH_VALUE_H
#define KITH_VALUE_H

#include <kith/schema.h>

typedef struct kith_vec2 {
    float x, y;
} kith_vec2;

typedef struct kith_vec3 {
    float x, y, z;
} kith_vec3;

typedef struct kith_vec4 {
    float x, y, z, w;
} kith_vec4;

typedef struct kith_color {
    uint8_t r, g, b, a;
} kith_color;

/* Names a record of one registry; see <kith/record.h>. Zero is null. Stable over reloads. */
typedef struct kith_record {
    uint32_t index;
} kith_record;

/* range<T> and optional<T> of each number type: kith_range_i32, kith_optional_f32 and so on. */
#define KITH_NUMBER_TYPES(X)                                                                       \
    X(int8_t, i8)                                                                                  \
    X(int16_t, i16)                                                                                \
    X(int32_t, i32)                                                                                \
    X(int64_t, i64)                                                                                \
    X(uint8_t, u8)                                                                                 \
    X(uint16_t, u16)                                                                               \
    X(uint32_t, u32)                                                                               \
    X(uint64_t, u64)                                                                               \
    X(float, f32)                                                                                  \
    X(double, f64)

#define KITH_NUMBER_STRUCTS(Type, name)                                                            \
    typedef struct kith_range_##name {                                                             \
        Type low, high;                                                                            \
    } kith_range_##name;                                                                           \
    typedef struct kith_optional_##name {                                                          \
        Type value;                                                                                \
        bool present;                                                                              \
    } kith_optional_##name;
KITH_NUMBER_TYPES(KITH_NUMBER_STRUCTS)
#undef KITH_NUMBER_STRUCTS

typedef struct kith_list {
    const void *items; /* NULL when empty */
    uint32_t count;
    uint32_t reserved; /* zero */
} kith_list;

/* An `owned` list: one instance's growable copy. Write to its items freely; change its length
 * with the functions of <kith/array.h>. */
typedef struct kith_array {
    void *items;
    uint32_t count;
    uint32_t capacity;
} kith_array;

typedef struct kith_map {
    const char *const *keys; /* sorted bytewise; NULL when empty */
    const void *values;      /* in the order of the keys */
    size_t count;
} kith_map;

typedef struct kith_variant {
    const void *fields; /* the case's struct; NULL if it has no fields */
    uint32_t which;     /* the case's position from 1, or 0 for null */
    uint32_t reserved;  /* zero */
} kith_variant;

typedef enum kith_any_kind {
    KITH_ANY_NULL,
    KITH_ANY_BOOL,
    KITH_ANY_INT,
    KITH_ANY_UINT, /* only above INT64_MAX */
    KITH_ANY_FLOAT,
    KITH_ANY_STRING,
    KITH_ANY_LIST,
    KITH_ANY_MAP
} kith_any_kind;

/* Data without a schema. Null is a NULL pointer, at any depth. */
typedef struct kith_any {
    kith_any_kind kind;
    uint32_t count; /* of a list or a map */
    union {
        bool boolean;
        int64_t integer;
        uint64_t large;
        double number;
        const char *string;
        const struct kith_any *const *items; /* a list's elements or a map's values */
    } as;
    const char *const *keys; /* a map's, in the order written */
} kith_any;

/* The items of a kith_list, of a kith_array, and a map's value (NULL if absent), as `Type`. */
#define KITH_LIST_ITEMS(list, Type) ((Type const *)(list).items)
#define KITH_ARRAY_ITEMS(array, Type) ((Type *)(array).items)
#define KITH_MAP_FIND(map, Type, key) ((Type const *)kith_map_find((map), (key), sizeof(Type)))

/* Takes logarithmic time. */
KITH_API const void *kith_map_find(kith_map map, const char *key, size_t value_size);

/* The same by handle, in logarithmic time; once a reload has renamed an id, a miss scans the map to
 * follow renames. The map must be one that Kith made for a map<K, V> whose K is of that sort. Its
 * `keys` are the names. */
KITH_API const void *kith_map_find_enum(kith_map map, uint32_t key, size_t value_size);
KITH_API const void *kith_map_find_record(const kith_registry *registry, kith_map map,
                                          kith_record key, size_t value_size);
KITH_API const void *kith_map_find_definition(const kith_registry *registry, kith_map map,
                                              kith_static_id key, size_t value_size);

/* The key of such a map's entry: an enum's value, or the index of a kith_record or a
 * kith_static_id. 0 past the end. */
KITH_API uint32_t kith_map_key_at(kith_map map, size_t index);

/* KITH_ANY_NULL for NULL. */
KITH_API kith_any_kind kith_any_kind_of(const kith_any *any);

/* The value under a key; NULL if it is null, absent, or `any` is no map. Costs as much as the map
 * has keys. */
KITH_API const kith_any *kith_any_find(const kith_any *any, const char *key);

/* Walking a value. Each of these gives no value (KITH_KIND_NONE), zero or NULL where there is no
 * such part, so calls can be chained and checked once, by the reader at the end. */
KITH_API kith_kind kith_value_kind(kith_value value);

/* A field of a struct, component, relation or a variant's case; or a map's entry. */
KITH_API kith_value kith_value_field(kith_value value, const char *name);

/* The elements of a list, the entries of a map, or the fields as above, in order. A range has its
 * two ends, and an optional its value or nothing. */
KITH_API size_t kith_value_count(kith_value value);
KITH_API kith_value kith_value_at(kith_value value, size_t index);
KITH_API const char *kith_value_key(kith_value value, size_t index);

/* Readers. Each returns false and leaves `out` alone if the value is of another kind or does not
 * fit. */
KITH_API bool kith_value_bool(kith_value value, bool *out);
KITH_API bool kith_value_int(kith_value value, int64_t *out);        /* any integer type */
KITH_API bool kith_value_uint(kith_value value, uint64_t *out);      /* any integer type */
KITH_API bool kith_value_number(kith_value value, double *out);      /* any integer or float type */
KITH_API bool kith_value_string(kith_value value, const char **out); /* a string or an asset */
KITH_API bool kith_value_vec2(kith_value value, kith_vec2 *out);
KITH_API bool kith_value_vec3(kith_value value, kith_vec3 *out);
KITH_API bool kith_value_vec4(kith_value value, kith_vec4 *out);
KITH_API bool kith_value_color(kith_value value, kith_color *out);
KITH_API bool kith_value_definition(kith_value value, kith_static_id *out);
KITH_API bool kith_value_any(kith_value value, const kith_any **out);
KITH_API bool kith_value_record(kith_value value, kith_record *out);
KITH_API bool kith_value_mode(kith_value value, const char **out); /* NULL for null */

/* An enum's value or a variant's case; NULL for a null variant. */
KITH_API bool kith_value_case(kith_value value, const kith_type_case **out);

/* An `entity` of a live component. */
KITH_API bool kith_value_entity(kith_value value, kith_entity *out);

/* An `entity` of static data: its shortest path within the tree, or NULL for null. */
KITH_API bool kith_value_path(const kith_registry *registry, kith_value value, const char **out);

/* Writes the value as JSON, as `kith show` does, with a live entity as its handle's number. Like
 * snprintf, it cuts the text to fit `size` and returns the length of the whole. */
KITH_API size_t kith_value_format(const kith_registry *registry, kith_value value, char *buffer,
                                  size_t size);

/* Copies that last as long as the registry, for the game to store in components. Equal input
 * gives the same pointer. Any thread. NULL or KITH_ERROR_MEMORY when memory runs out. Items that
 * hold pointers must point at memory that lasts as long. */
KITH_API const char *kith_intern_string(kith_registry *registry, const char *text);
KITH_API kith_status kith_intern_list(kith_registry *registry, const void *items, size_t count,
                                      size_t item_size, kith_list *out);

/* The same for a map<K, V>, whose type a field or a member gives. `keys` are as kith_map_key_at
 * gives them, in any order, and `values` are in theirs. KITH_ERROR_ARGUMENT for another type, or a
 * key that is no K or comes twice. */
KITH_API kith_status kith_intern_map(kith_registry *registry, const kith_type *type,
                                     const uint32_t *keys, const void *values, size_t count,
                                     kith_map *out);

#endif
