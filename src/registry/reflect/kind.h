/* What is true of each kind of value. Files store kinds by number, so a new one comes last, and
 * their order means nothing: ask for a trait instead. */
#ifndef KITH_REGISTRY_REFLECT_KIND_H
#define KITH_REGISTRY_REFLECT_KIND_H

#include "base/assert.h"

#include <kith/value.h>
#include <string.h>

enum {
    KITH_KIND_LIMIT = KITH_KIND_MODE + 1 /* for tables and loops by kind */
};

typedef enum kith_trait {
    /* Where its types come from. Each kind but KITH_KIND_NONE has one of these three. */
    KITH_TRAIT_PRIMITIVE = 1 << 0, /* it has one type, which is built in */
    KITH_TRAIT_CONTAINER = 1 << 1, /* made from an `element` type, as in list<T> */
    KITH_TRAIT_DECLARED = 1 << 2,  /* by a schema, under a name */

    KITH_TRAIT_NUMBER = 1 << 3,
    KITH_TRAIT_INTEGER = 1 << 4,
    KITH_TRAIT_SIGNED = 1 << 5,     /* of integers only */
    KITH_TRAIT_VECTOR = 1 << 6,     /* kith_vector_parts floats */
    KITH_TRAIT_TEXT = 1 << 7,       /* a `const char *` */
    KITH_TRAIT_CASES = 1 << 8,      /* its type has `cases` */
    KITH_TRAIT_FIELDS = 1 << 9,     /* a C struct of its type's `fields` */
    KITH_TRAIT_KEYED = 1 << 10,     /* a container whose elements have keys */
    KITH_TRAIT_NESTED = 1 << 11,    /* holds typed values, which a walk visits */
    KITH_TRAIT_ON_ENTITY = 1 << 12, /* a component or a relation, and so never a field's type */
    KITH_TRAIT_BITWISE = 1 << 13,   /* two values are equal only if their bytes are */
    KITH_TRAIT_DIVISIBLE = 1 << 14, /* a part may be overwritten alone: vector, colour or struct */
    KITH_TRAIT_INLINE = 1 << 15,    /* a container whose elements lie within its own bytes */
    KITH_TRAIT_NULLABLE = 1 << 16,  /* has a null of its own, so it cannot be `optional` */
    KITH_TRAIT_KEY = 1 << 17,       /* a uint32_t that has a name, so it can be a map's key */
    KITH_TRAIT_YIELDS = 1 << 18     /* a primitive whose name a project may declare for itself */
} kith_trait;

typedef struct kith_kind_traits {
    const char *name;     /* as a schema writes it: "i32", "list", "enum", "component" */
    uint32_t size, align; /* of a value; with fields or inline, only its type knows */
    uint32_t traits;      /* kith_trait bits */
    kith_kind family;     /* a value converts only to kinds that have the same */
} kith_kind_traits;

extern const kith_kind_traits kith_kind_table[KITH_KIND_LIMIT];

static inline const kith_kind_traits *kith_traits_of(kith_kind kind) {
    KITH_ASSERT((unsigned)kind < KITH_KIND_LIMIT);
    return &kith_kind_table[kind];
}

/* Whether it has any of these kith_trait bits. */
static inline bool kith_kind_is(kith_kind kind, uint32_t traits) {
    return (kith_traits_of(kind)->traits & traits) != 0;
}

static inline bool kith_kind_is_integer(kith_kind kind) {
    return kith_kind_is(kind, KITH_TRAIT_INTEGER);
}

static inline bool kith_kind_is_signed(kith_kind kind) {
    return kith_kind_is(kind, KITH_TRAIT_SIGNED);
}

static inline bool kith_kind_is_vector(kith_kind kind) {
    return kith_kind_is(kind, KITH_TRAIT_VECTOR);
}

static inline bool kith_kind_has_fields(kith_kind kind) {
    return kith_kind_is(kind, KITH_TRAIT_FIELDS);
}

static inline bool kith_kind_is_container(kith_kind kind) {
    return kith_kind_is(kind, KITH_TRAIT_CONTAINER);
}

/* Whether values of the one may convert to the other. */
static inline bool kith_kinds_related(kith_kind from, kith_kind to) {
    return kith_traits_of(from)->family == kith_traits_of(to)->family;
}

/* 0 if it is no vector. */
static inline size_t kith_vector_parts(kith_kind kind) {
    return kith_kind_is_vector(kind) ? kith_traits_of(kind)->size / sizeof(float) : 0;
}

extern const char *const kith_vector_part_names[4];

/* Of the part x, y, z or w; 4, which no vector has, for any other name. */
static inline size_t kith_vector_position(const char *name) {
    return name[0] && !name[1] ? strcspn("xyzw", name) : 4;
}

#endif
