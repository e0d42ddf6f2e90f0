/* The types that a project's schema files declare, with where each part was written. */
#ifndef KITH_LOADER_MODEL_DECLARATION_H
#define KITH_LOADER_MODEL_DECLARATION_H

#include "document/node.h"
#include "loader/model/speller.h"
#include "loader/model/value_state.h"
#include "loader/model/words.h"
#include "registry/schema.h"

typedef struct kith_declaration kith_declaration;

/* Where a field's parts were written. */
typedef struct kith_field_source {
    const kith_node *name, *type, *initial, *formerly, *key, *from;
} kith_field_source;

struct kith_declaration {
    kith_type type; /* first, so that a draft leads to its declaration */
    kith_type_field *fields;
    kith_field_source *sources;
    kith_project_file *file;
    const kith_node *name, *item;
    const kith_node *parts; /* its fields, values or cases; may be NULL */
    const kith_type *adopted;
    kith_declaration *row; /* of a record type */
    uint32_t number;       /* its position in the list */
    uint32_t first_vertex; /* of its fields, while defaults are made */
    bool is_inner;         /* the struct of a variant's case, or a record type's row */
    bool is_row;
    bool has_entity; /* by value */
    bool partial;    /* it may have been meant to have more fields or cases */
};

typedef struct kith_schemas {
    const kith_schema *schema; /* NULL until built */
    kith_arena arena;
    KITH_VECTOR(kith_declaration *) list;
    kith_dictionary names; /* numbers as in the list */
    kith_dictionary provided;
    kith_words unsure;
    kith_speller components, relations, field_types, record_types;
    KITH_VECTOR(kith_type *) inline_types; /* the ranges and optionals, to be laid out */
    bool has_from_fields;
    bool lost_key;                  /* a mistake has cost some list its `key` */
    kith_unset_states unset_states; /* of the drafts */
    kith_diagnostics *diagnostics;
    bool past_limit; /* values of some type are too deep or too large to walk: no data is read */
    kith_declaration *unsaved; /* the built-in tag, unless the project has its name */
} kith_schemas;

kith_declaration *kith_schemas_find(const kith_schemas *schemas, const char *name, size_t length);

/* Of a draft struct, component or relation. */
static inline const kith_declaration *kith_declaration_of(const kith_type *draft) {
    return (const kith_declaration *)draft;
}

/* "a component", "an enum". */
const char *kith_kind_phrase(kith_kind kind);

/* A field whose type is unknown stands as `any`. */
bool kith_field_lacks_type(const kith_declaration *owner, size_t position);

#endif
