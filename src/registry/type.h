/* Making static-data types. A loader or a pack reader drafts them in memory of its own, lays them
 * out, fills in defaults, and has the registry adopt them as a schema. Values hold no pointers to
 * types, so those made with drafts stay good. */
#ifndef KITH_REGISTRY_TYPE_H
#define KITH_REGISTRY_TYPE_H

#include "base/arena.h"
#include "registry/adopt.h"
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
#define KITH_UNSAVED_NAME "Unsaved"

/* The type of a primitive kind, by kind or by name (else NULL). By name, it leaves out those that
 * yield to a declared type, which the last function gives: ask it after the schema. */
const kith_type *kith_type_primitive(const kith_registry *registry, kith_kind kind);
const kith_type *kith_type_find_primitive(const kith_registry *registry, const char *name,
                                          size_t length);
const kith_type *kith_type_find_yielding(const kith_registry *registry, const char *name,
                                         size_t length);

/* The built-in EntityIdentifier, which every schema holds without drafting it. */
const kith_type *kith_type_identifier(const kith_registry *registry);

/* The built-in Unsaved. It is in no schema, since a project may have that name for itself. */
const kith_type *kith_type_unsaved(const kith_registry *registry);

/* A draft list, map, range or optional. The element needs only its name and kind so far. A range or
 * an optional is to be laid out once its element is, unless that was so already. */
kith_type *kith_type_draft_container(kith_arena *arena, kith_kind kind, const kith_type *element);

/* A draft map<key, element>. A key of `string`, or NULL, gives map<element>. */
kith_type *kith_type_draft_map(kith_arena *arena, const kith_type *key, const kith_type *element);

/* Whether a container of that kind may hold the element, and whether a map may have the key. */
bool kith_container_takes(kith_kind kind, const kith_type *element);
bool kith_map_takes_key(const kith_type *key);

/* The permanent container of adopted or primitive types. `key` is NULL but for a map<K, V>. */
const kith_type *kith_type_container(kith_registry *registry, kith_kind kind, const kith_type *key,
                                     const kith_type *element);

/* What a value holds in its own bytes: itself, or what lies within its ranges and optionals. */
const kith_type *kith_type_held_inline(const kith_type *type);

/* Sets a draft's size, alignment, `by_name` and its fields' offsets (`fields` is the draft's own
 * array, writable). The structs it holds by value or inline must be laid out already; no other type
 * need be. Sets `initial` of a type without fields, to zero: a record type's `default` is the
 * caller's to put there, as is the `initial` of the others, and of their fields. KITH_ERROR_LIMIT
 * past KITH_MAX_TYPE_SIZE, or KITH_ERROR_MEMORY. */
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

/* Whether a field of this type would put an entity beneath a shared list, a map or a variant, where
 * an instance cannot have its own and a save cannot remap it. */
bool kith_type_hides_entities(const kith_type *type, bool owned);

bool kith_names_contain(kith_names names, const char *name);
bool kith_names_contain_text(kith_names names, const char *text, size_t length);

/* As strcmp, for text that has no terminator. */
int kith_name_compare(const char *name, const char *text, size_t length);

#endif
