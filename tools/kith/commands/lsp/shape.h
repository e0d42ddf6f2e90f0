/* What belongs at a node of an outline, going by the keys that lead to it. */
#ifndef KITH_CLI_LSP_SHAPE_H
#define KITH_CLI_LSP_SHAPE_H

#include "commands/lsp/request.h"

typedef enum kith_lsp_form {
    KITH_LSP_UNKNOWN,
    KITH_LSP_FLAG,

    KITH_LSP_ITEM, /* a definition, a record, a patch or constants */
    KITH_LSP_COMPONENTS,
    KITH_LSP_RELATIONS,
    KITH_LSP_TARGETS,
    KITH_LSP_CHILDREN,
    KITH_LSP_CHILD,
    KITH_LSP_MODES,
    KITH_LSP_MODE,
    KITH_LSP_GROUP,
    KITH_LSP_BASE, /* an id to extend or patch */
    KITH_LSP_RECORD_TYPE,
    KITH_LSP_CONSTANTS,
    KITH_LSP_CONSTANT,
    KITH_LSP_CONSTANT_NAME,
    KITH_LSP_VALUE,

    KITH_LSP_DECLARATION,
    KITH_LSP_COMPONENT_NAME,
    KITH_LSP_STORAGE,
    KITH_LSP_FIELDS,
    KITH_LSP_FIELD, /* a type, or options */
    KITH_LSP_FIELD_TYPE,
    KITH_LSP_FIELD_NAME,
    KITH_LSP_CASES,
    KITH_LSP_CASE,
    KITH_LSP_ENUM_VALUE,

    KITH_LSP_MANIFEST,
    KITH_LSP_FOLDER
} kith_lsp_form;

typedef struct kith_lsp_shape {
    kith_lsp_form form;
    bool removal;                 /* under `$remove`, where the form's keys are listed */
    const kith_type *type;        /* of a value, never optional; in a schema, the declared one */
    const kith_type_field *field; /* that it is, or is in */

    const char *id;          /* of the definition, child or record that it is in */
    const char *record_type; /* of that record */
    const char *mode;
    const kith_type *holder; /* the component, relation or row */
    const char *target;
    const char *path; /* within the holder, as far as `kith explain` goes */
    bool past_path;
} kith_lsp_shape;

/* For a key, ask of its mapping. */
kith_lsp_shape kith_lsp_shape_at(const kith_lsp_request *request, const kith_lsp_node *node);

/* The same from the shape of the node's parent. */
kith_lsp_shape kith_lsp_shape_within(const kith_lsp_request *request, kith_lsp_shape outer,
                                     const kith_lsp_node *node);

typedef void (*kith_lsp_node_visitor)(kith_lsp_request *request, kith_lsp_shape shape,
                                      const kith_lsp_node *node);

/* Visits every scalar of the request's document that is a value. */
void kith_lsp_visit_values(kith_lsp_request *request, kith_lsp_node_visitor visit);

/* The value that names the type which a schema's item declares, or NULL. */
const kith_lsp_node *kith_lsp_declared_name(const kith_lsp_node *item);

/* A record if there is a type, else a definition or a child. NULL if there is none. */
const kith_entity_static_data *kith_lsp_entity(const kith_lsp_request *request,
                                               const char *record_type, const char *id);

#endif
