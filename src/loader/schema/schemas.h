/* From schema files to the project's types. A faulty declaration still yields a type, as far as it
 * can be read, so that the definitions are checked in the same run. */
#ifndef KITH_LOADER_SCHEMA_SCHEMAS_H
#define KITH_LOADER_SCHEMA_SCHEMAS_H

#include "loader/merge/apply.h"
#include "loader/model/speller.h"
#include "loader/source/files.h"

typedef struct kith_reading kith_reading;
typedef struct kith_declaration kith_declaration;

/* Where a field's parts were written. */
typedef struct kith_field_source {
    const kith_node *name, *type, *initial, *formerly;
} kith_field_source;

struct kith_declaration {
    kith_type type; /* first, so that a draft leads to its declaration */
    kith_type_field *fields;
    kith_field_source *sources;
    kith_project_file *file;
    const kith_node *name, *item;
    const kith_node *parts; /* its fields, values or cases; may be NULL */
    const kith_type *adopted;
    uint32_t number;       /* its position in the list */
    uint32_t first_vertex; /* of its fields, while defaults are made */
    bool is_case;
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
    kith_speller components, relations, field_types;
    kith_unset_states unset_states; /* of the drafts */
    kith_diagnostics *diagnostics;
    bool past_limit; /* values of some type are too deep or too large to walk: no data is read */
} kith_schemas;

/* From the parsed schema files. */
void kith_schemas_build(kith_project *project);
void kith_schemas_release(kith_project *project);

kith_declaration *kith_schemas_find(const kith_schemas *schemas, const char *name, size_t length);

/* Of a draft struct, component or relation. */
static inline const kith_declaration *kith_declaration_of(const kith_type *draft) {
    return (const kith_declaration *)draft;
}

/* "a component", "an enum". */
const char *kith_kind_phrase(kith_kind kind);

/* The steps of a build, in order. */
void kith_declare_item(kith_reading *reading, const kith_node *item);
void kith_declare_provider(kith_reading *reading, kith_declaration *declaration);
void kith_declare_parts(kith_reading *reading, kith_declaration *declaration);
void kith_schemas_lay_out(kith_reading *reading);
void kith_schemas_make_defaults(kith_reading *reading);

void kith_declare_fields(kith_reading *reading, kith_declaration *declaration);

/* Adds a `formerly` to those of its siblings, which are `taken`, and checks it against them and
 * against the present names. */
void kith_claim_former_names(kith_reading *reading, const kith_node *node_or_null,
                             const kith_dictionary *present, kith_dictionary *taken);

/* Reads `requires`, `conflicts` or `has`, keeping the names that are components or provided. */
kith_names kith_read_component_names(kith_reading *reading, const kith_node *node);

#endif
