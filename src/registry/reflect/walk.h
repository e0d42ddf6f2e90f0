/* Reading the values within a value, without knowing how each kind lays them out. */
#ifndef KITH_REGISTRY_REFLECT_WALK_H
#define KITH_REGISTRY_REFLECT_WALK_H

#include "registry/reflect/kind.h"

/* One level of a value: a container's elements, or the fields of a struct or a variant's case. */
typedef struct kith_contents {
    size_t count;
    const kith_type_field *fields; /* NULL in a container */
    const kith_type *element;      /* NULL outside one */
    const char *const *keys;       /* NULL outside a map */
    const char *data;
} kith_contents;

/* Zeroed for no value, a kind that is not nested, and a variant without a case. */
kith_contents kith_contents_of(kith_value value);

static inline kith_value kith_contents_at(const kith_contents *contents, size_t index) {
    KITH_ASSERT(index < contents->count);
    if (contents->element) {
        return (kith_value){contents->element, contents->data + index * contents->element->size};
    }
    const kith_type_field *field = &contents->fields[index];
    return (kith_value){field->type, contents->data + field->offset};
}

/* A field's name or an entry's key; NULL in a list. */
static inline const char *kith_contents_key(const kith_contents *contents, size_t index) {
    KITH_ASSERT(index < contents->count);
    if (contents->element) {
        return contents->keys ? contents->keys[index] : NULL;
    }
    return contents->fields[index].name;
}

/* The struct of a variant's case; zeroed if it has none of its type's. The data is NULL where the
 * case has no fields, or a game has left them out. */
kith_value kith_case_fields(kith_value variant);

/* A value that a walk has reached, and the way to it. */
typedef struct kith_walk_step {
    kith_value value;
    const struct kith_walk_step *outer; /* of the value that holds it; NULL at the start */
    size_t index;                       /* its place there */
    const char *key;                    /* as kith_contents_key */
    const kith_type_field *field;       /* the nearest that it is or lies in, or NULL */
    const void *note;                   /* the visitor's, to set here and read through `outer` */
} kith_walk_step;

typedef enum kith_walk_order {
    KITH_WALK_INTO, /* the value's contents come next */
    KITH_WALK_OVER, /* they are skipped */
    KITH_WALK_STOP
} kith_walk_order;

typedef kith_walk_order (*kith_walk_visitor)(kith_walk_step *step, void *context);

/* Visits a value, then its contents, depth first. False if the visitor stopped it. */
bool kith_value_walk(kith_value value, kith_walk_visitor visit, void *context);

#endif
