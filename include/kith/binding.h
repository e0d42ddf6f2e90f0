/* The type-binding table: which runtime component each static-data type builds, and how.
 *
 * Binding is optional. A static-data type without a binding becomes a component of the same name
 * in the schema's own layout. Bind before loading, so that the load reports every misfit with its
 * place; a later kith_bind is checked at once. Binding needs the registry's worlds idle. */
#ifndef KITH_BINDING_H
#define KITH_BINDING_H

#include <kith/field.h>

typedef enum kith_component_kind {
    KITH_COMPONENT_DATA,     /* stored in columns; in a binding, also "as the schema says" */
    KITH_COMPONENT_TAG,      /* no storage: any component of size 0 */
    KITH_COMPONENT_RELATION, /* to target entities, with or without data */
    KITH_COMPONENT_LINK      /* to objects that the game owns */
} kith_component_kind;

/* Moves a component to `to`, which is raw memory, and leaves `from` as raw memory too: no
 * destructor runs there. It cannot fail and must not call Kith. Without one, components move by
 * memcpy. */
typedef void (*kith_move_hook)(void *to, void *from, void *context);

/* Several bindings may share a `name`, one for each static-data type that builds that component.
 * The first gives what belongs to the component as a whole, marked (*) below; the others repeat it
 * or leave it zero. */
typedef struct kith_binding {
    const char *name;         /* of the runtime component */
    size_t size, align;       /* (*) bytes: up to 64 KiB, aligned to up to 64 */
    const kith_field *fields; /* only those with an initializer receive static data */
    size_t field_count;
    const char *static_type; /* if named otherwise; a name in no schema is a component in C alone */
    kith_component_kind kind; /* (*) needed for a link, and for a relation in C alone */
    kith_construct_hook construct;
    kith_copy_hook copy;       /* (*) */
    kith_destroy_hook destroy; /* (*) */
    kith_reload_hook reload;
    kith_save_hook save;       /* (*) */
    kith_restore_hook restore; /* (*) */
    kith_object_hook retain;   /* (*) of a link: called as an object is linked */
    kith_object_hook release;  /* (*) of a link: called as it is unlinked */
    void *context;             /* passed to the hooks; to those marked (*), the first binding's */
    bool broadcaster;          /* (*) each instance starts registered; see <kith/messages.h> */
    const char *formerly;      /* (*) old names in saves, separated by spaces */
    kith_storage_kind storage; /* (*) of data or a tag: sparse if this or its schema says so */
    kith_move_hook move;       /* (*) */
    bool exclusive;            /* (*) of a relation: see kith_type; also if its schema says so */
    bool despawn_with_target;  /* (*) the same */
} kith_binding;

/* Fills a binding's first members: `&(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(fields)}`.
 * These are designated initializers, so C++17 assigns to a zeroed binding instead. */
#define KITH_STRUCT(Struct) .name = #Struct, .size = sizeof(Struct), .align = KITH_ALIGNOF(Struct)
#define KITH_FIELDS(array) .fields = (array), .field_count = KITH_COUNT(array)

/* Adds a binding and returns its runtime component. On failure returns null, and
 * kith_registry_error says why: a malformed or repeated binding, a misfit with the loaded schema,
 * or a component that a world already stores in another layout. */
KITH_API kith_component kith_bind(kith_registry *registry, const kith_binding *binding);

/* States how C lays out an enum, struct or variant, so that data whose schema differs is refused
 * instead of misread. `kith gen` writes these calls. The layout lists the type's parts in order,
 * separated by spaces: "neutral player" for an enum, "item:definition chance:f32" for a struct,
 * "Heal Stun" for a variant, whose cases are structs named like "Effect.Heal". A record type is
 * stated as the struct of its fields, and a map's type without its space. The schema may add
 * values, cases and a record's fields at the end. Fails like kith_bind. */
KITH_API kith_status kith_bind_layout(kith_registry *registry, const char *type_name,
                                      const char *layout);

/* The runtime component of that name, or the one that the static-data type of that name builds.
 * Null if there is none. */
KITH_API kith_component kith_component_find(const kith_registry *registry, const char *name);

/* A listed field of a runtime component. */
typedef struct kith_member {
    const char *name;
    const kith_type *type; /* NULL for a derived field, or before the type is loaded */
    uint32_t offset, size;
    kith_field_role role;
    bool owned;               /* a kith_array */
    kith_object_hook release; /* of a derived field */
    kith_names formerly;
    const kith_adapter *adapter; /* if not NULL, the member's bytes are no value of `type` */
} kith_member;

typedef struct kith_component_info {
    const char *name;
    kith_component_kind kind;
    uint32_t size, align;
    bool bound;                 /* false: the schema's own layout */
    const kith_member *members; /* of all its bindings together */
    size_t member_count;
    kith_storage_kind storage;
    bool exclusive, despawn_with_target; /* of a relation */
} kith_component_info;

/* Describes a component as it is now; the result lasts as long as the registry. NULL for a null or
 * unknown handle. */
KITH_API const kith_component_info *kith_component_describe(const kith_registry *registry,
                                                            kith_component component);

#endif
