/* Static-data types, as the schemas declare them. All of it is read-only, safe to read from any
 * thread, and lasts as long as the registry: a reload makes new types and leaves the old intact. */
#ifndef KITH_SCHEMA_H
#define KITH_SCHEMA_H

#include <kith/types.h>

/* What a value is, and the C type that holds it. */
typedef enum kith_kind {
    KITH_KIND_NONE,
    KITH_KIND_BOOL, /* bool */
    KITH_KIND_I8,   /* int8_t, and so on */
    KITH_KIND_I16,
    KITH_KIND_I32,
    KITH_KIND_I64,
    KITH_KIND_U8,
    KITH_KIND_U16,
    KITH_KIND_U32,
    KITH_KIND_U64,
    KITH_KIND_F32,        /* float */
    KITH_KIND_F64,        /* double */
    KITH_KIND_STRING,     /* const char * */
    KITH_KIND_VEC2,       /* kith_vec2 */
    KITH_KIND_VEC3,       /* kith_vec3 */
    KITH_KIND_VEC4,       /* kith_vec4 */
    KITH_KIND_COLOR,      /* kith_color */
    KITH_KIND_ASSET,      /* const char * */
    KITH_KIND_DEFINITION, /* kith_static_id */
    KITH_KIND_ENTITY,     /* kith_entity; in static data a path, see kith_value_path */
    KITH_KIND_ANY,        /* const kith_any * */
    KITH_KIND_LIST,       /* kith_list; kith_array in a component that owns it */
    KITH_KIND_MAP,        /* kith_map */
    KITH_KIND_ENUM,       /* uint32_t: the value's position, from 0 */
    KITH_KIND_VARIANT,    /* kith_variant */
    KITH_KIND_STRUCT,     /* this and the next two: a C struct of the fields, in order */
    KITH_KIND_COMPONENT,
    KITH_KIND_RELATION,
    KITH_KIND_RECORD,   /* kith_record: names one of its type's records */
    KITH_KIND_RANGE,    /* struct { T low, high; }, such as kith_range_i32 */
    KITH_KIND_OPTIONAL, /* struct { T value; bool present; }, such as kith_optional_i32 */
    KITH_KIND_MODE      /* const char *: a mode's name, or NULL */
} kith_kind;

typedef struct kith_type kith_type;

/* A typed view of a value that lives elsewhere. Zeroed means no value. See <kith/value.h>. */
typedef struct kith_value {
    const kith_type *type;
    const void *data;
} kith_value;

typedef struct kith_names {
    const char *const *items;
    size_t count;
} kith_names;

typedef struct kith_type_field {
    const char *name;
    const char *doc; /* empty if none */
    const kith_type *type;
    const void *initial; /* the declared default, else the type's own */
    kith_value min, max; /* bounds on each number in the field; zeroed if none */
    kith_names has;      /* components that each definition named in the field must have */
    kith_names formerly;
    uint32_t offset; /* bytes into the schema's layout */
    bool required;
    bool owned;
    bool unique;      /* a list that is a set */
    bool abstract;    /* the definitions named in it may be abstract */
    bool state;       /* never set by data: it starts at `initial` and is saved */
    const char *key;  /* of a list of structs: the field that tells its elements apart; or NULL */
    const char *from; /* never set by data: it starts as this field of its component; or NULL */
} kith_type_field;

/* A value of an enum or a case of a variant. */
typedef struct kith_type_case {
    const char *name;
    const char *doc;
    const kith_type *type; /* a struct of the case's fields; NULL in an enum */
    kith_names formerly;
} kith_type_case;

/* Where a world keeps a component or a tag. It changes speed, and nothing else. */
typedef enum kith_storage_kind {
    KITH_STORAGE_ARCHETYPE, /* in columns: the fastest to loop over */
    KITH_STORAGE_SPARSE     /* beside them: adding and removing it moves nothing else */
} kith_storage_kind;

struct kith_type {
    kith_kind kind;
    uint32_t size, align; /* of the schema's layout; a type without fields has size 0 */
    bool holds_entities;  /* an `entity` lies somewhere in it */
    const char *name;     /* as a schema writes it: "Health", "i32", "list<Drop>", "Effect.Heal" */
    const char *doc;
    const void *initial;      /* the value when nothing is set; never NULL */
    const kith_type *element; /* of a list, a map, a range or an optional */
    const kith_type_field *fields;
    size_t field_count;
    const kith_type_case *cases;
    size_t case_count;
    const uint32_t *by_name; /* positions of the fields or cases, sorted by name */
    kith_names formerly;
    kith_names needs; /* the schema's `requires` */
    kith_names conflicts;
    const char *provides;      /* NULL if it builds only itself */
    kith_storage_kind storage; /* of a component */
    const kith_type *key;      /* of a map: an enum, a record type or `definition`; NULL for text */
    const kith_type *row;      /* of a record type: the struct of each record's fields */
    bool exclusive;            /* of a relation: a new pair replaces the holder's old one */
    bool despawn_with_target;  /* of a relation: the holder goes when the target does */
    bool holds_modes;          /* a `mode` lies somewhere in it, records that it names aside */
};

/* The declared types of all six kinds, EntityIdentifier among them, sorted by name. NULL past the
 * end. */
KITH_API size_t kith_type_count(const kith_registry *registry);
KITH_API const kith_type *kith_type_at(const kith_registry *registry, size_t index);

/* A declared or primitive type, or the built-in Unsaved, which is not listed; else NULL. */
KITH_API const kith_type *kith_type_find(const kith_registry *registry, const char *name);

/* A field or a case by name, or NULL. */
KITH_API const kith_type_field *kith_type_find_field(const kith_type *type, const char *name);
KITH_API const kith_type_case *kith_type_find_case(const kith_type *type, const char *name);

#endif
