/* The plan of the header that `kith gen` writes: what C calls everything, and in which order. */
#ifndef KITH_CLI_GEN_PLAN_H
#define KITH_CLI_GEN_PLAN_H

#include "identifiers.h"

#include <kith/registry.h>

/* A declared type, or the struct of a variant's case or of a record type's fields. */
typedef struct kith_gen_type {
    const kith_type *type;
    const char *name;
    const char *own_name;        /* in the schema; of a case, without its variant's */
    kith_gen_request *parts;     /* its members or enumerators, in the schema's order */
    struct kith_gen_type *cases; /* of a variant */
    struct kith_gen_type *row;   /* of a record type, whose own name is its handle's */
    const char *case_enum;       /* of a variant */
    const char *null_case;       /* of a variant */
    const char *handle;          /* of a component or relation: its member among the handles */
    const char *binding;         /* of the same: the function that gives its binding */
    bool skipped;                /* the game declares and binds it */
    bool ordered;
} kith_gen_type;

/* An optional that <kith/value.h> has no struct for. */
typedef struct kith_gen_optional {
    const kith_type *type;
    const char *name;
    bool written;
} kith_gen_optional;

typedef struct kith_gen_header {
    kith_text *out;
    kith_arena arena;
    kith_gen_scope scope;
    kith_text scratch;
    kith_gen_type *types; /* sorted by name */
    size_t type_count;
    KITH_VECTOR(kith_gen_type *) structs;     /* each after those that it holds by value */
    kith_dictionary optional_names;           /* in the schemas */
    KITH_VECTOR(kith_gen_optional) optionals; /* in the same order */
    const char *prefix, *guard, *handles, *bind;
    bool cpp;    /* for <kith/kith.hpp> */
    bool failed; /* memory ran out */
} kith_gen_header;

/* Names everything. `header` is zeroed but for `cpp` and `out`, which is text in memory. Release it
 * whatever the result; false when memory runs out. */
bool kith_gen_plan(kith_gen_header *header, const kith_registry *registry, const char *prefix);

/* False if memory ran out at any time. */
bool kith_gen_release(kith_gen_header *header);

/* A declared type; NULL if there is none of that name. */
kith_gen_type *kith_gen_find(const kith_gen_header *header, const char *name);

/* NULL for any other type. */
kith_gen_optional *kith_gen_find_optional(const kith_gen_header *header, const kith_type *type);

/* The C type of a value, or of a field, which may be an owned list. In C++ a field's lists and maps
 * are typed. */
const char *kith_gen_c_type(const kith_gen_header *header, const kith_type *type);
const char *kith_gen_field_type(kith_gen_header *header, const kith_type_field *field);

/* Whether the header has a C struct for it. C has none without members. */
static inline bool kith_gen_has_struct(const kith_gen_type *type) {
    return type->type->size != 0 && !type->skipped;
}

/* Empties `scratch`, for building a comment or a literal. */
kith_text *kith_gen_scratch(kith_gen_header *header);

/* Starts a section. */
void kith_gen_heading(kith_gen_header *header, const char *title);

#endif
