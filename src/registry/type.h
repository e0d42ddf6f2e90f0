/* Making static-data types. A loader or a pack reader drafts them in memory of its own, lays them
 * out, fills in defaults, and has the registry adopt them as a schema. Values hold no pointers to
 * types, so those made with drafts stay good. */
#ifndef KITH_REGISTRY_TYPE_H
#define KITH_REGISTRY_TYPE_H

#include "base/arena.h"
#include "registry/reflect/kind.h"

#include <kith/registry.h>

enum {
    KITH_MAX_TYPE_SIZE = 65536,
    KITH_MAX_COMPONENT_TYPES = 65535,
    KITH_MAX_COMPONENTS = 1024, /* on one entity */
    KITH_MAX_DEPTH = 64,        /* of documents, values and trees */
    KITH_MAX_ANCESTORS = 1024,
    KITH_MAX_TREE_SIZE = 65536,
    KITH_MAX_RESOLVED = 1 << 24 /* entities and components in a project */
};

#define KITH_IDENTIFIER_NAME "EntityIdentifier"

/* The type of a kind from KITH_KIND_BOOL to KITH_KIND_ANY, by kind or by name (else NULL). */
const kith_type *kith_type_primitive(const kith_registry *registry, kith_kind kind);
const kith_type *kith_type_find_primitive(const kith_registry *registry, const char *name,
                                          size_t length);

/* The built-in EntityIdentifier, which every schema holds without drafting it. */
const kith_type *kith_type_identifier(const kith_registry *registry);

/* A draft list<element> or map<element>. The element needs only its name so far. */
kith_type *kith_type_draft_container(kith_arena *arena, kith_kind kind, const kith_type *element);

/* The permanent list or map of an adopted or primitive type. */
const kith_type *kith_type_container(kith_registry *registry, kith_kind kind,
                                     const kith_type *element);

/* Sets a draft's size, alignment, `by_name` and its fields' offsets (`fields` is the draft's own
 * array, writable). The structs it holds by value must be laid out already; enums, variants, lists
 * and maps need not be. Sets `initial` of an enum or a variant; that of the others, and of their
 * fields, is left to the caller. KITH_ERROR_LIMIT past KITH_MAX_TYPE_SIZE, or KITH_ERROR_MEMORY. */
kith_status kith_type_lay_out(kith_registry *registry, kith_type *draft, kith_type_field *fields);

/* Once each field has its `initial`: makes the type's own from them. */
bool kith_type_gather_initial(kith_registry *registry, kith_type *draft);

/* By name, for text that has no terminator. */
const kith_type_field *kith_type_field_named(const kith_type *type, const char *name,
                                             size_t length);
const kith_type_case *kith_type_case_named(const kith_type *type, const char *name, size_t length);

/* By the present name, else by a former one. */
const kith_type_field *kith_type_field_once_named(const kith_type *type, const char *name);
const kith_type_case *kith_type_case_once_named(const kith_type *type, const char *name);

bool kith_names_contain(kith_names names, const char *name);

/* As strcmp, for text that has no terminator. */
int kith_name_compare(const char *name, const char *text, size_t length);

/* An immutable set of types that lasts as long as the registry. */
typedef struct kith_schema {
    const kith_type *const *types; /* sorted by name */
    size_t count;
} kith_schema;

/* Makes permanent copies of complete drafts with distinct names, without installing them. Sets
 * `holds_entities`; a NULL doc becomes empty; names need not be interned, but `initial`, `min` and
 * `max` data must be. Containers and case structs are found through the fields. A type that, with
 * all it reaches, is as in the installed schema keeps its pointer, and a schema equal to any
 * earlier one is that same pointer. NULL when memory runs out. */
const kith_schema *kith_schema_adopt(kith_registry *registry, const kith_type *const *drafts,
                                     size_t count);

/* The installed schema; before any load, EntityIdentifier alone. */
const kith_schema *kith_registry_schema(const kith_registry *registry);

const kith_type *kith_schema_find(const kith_schema *schema, const char *name, size_t length);

/* Its place among the types; their count if there is none. */
size_t kith_schema_position(const kith_schema *schema, const char *name, size_t length);

/* By the present name, else by a former one. */
const kith_type *kith_schema_find_once_named(const kith_schema *schema, const char *name);

#endif
