/* Interning: the registry's immutable memory. Equal bytes give the same pointer, aligned to 8, so
 * whatever is interned must have its padding zeroed. Each function gives NULL, false or a null
 * handle when memory runs out, and for no other reason. What is interned is invisible until a
 * revision is installed, so a failed load needs no undoing. */
#ifndef KITH_REGISTRY_STORE_H
#define KITH_REGISTRY_STORE_H

#include <kith/registry.h>

const kith_allocator *kith_registry_allocator(const kith_registry *registry);

/* These may be called from any thread. */
const void *kith_store_bytes(kith_registry *registry, const void *bytes, size_t size);
const char *kith_store_string(kith_registry *registry, const char *text, size_t length);

/* The same for terminated text; NULL counts as empty. */
const char *kith_store_text(kith_registry *registry, const char *text);

/* Interns the array and each name in it. An empty result is zeroed. */
bool kith_store_names(kith_registry *registry, kith_names names, kith_names *out);

/* An empty array is NULL. A failure is added to `*failed`. */
const void *kith_store_array(kith_registry *registry, const void *items, size_t count,
                             size_t item_size, bool *failed);

/* The items must be interned already. An empty list is all zero. */
bool kith_store_list(kith_registry *registry, const void *items, size_t count, size_t item_size,
                     kith_list *out);

/* The id that has been stored for a name, or null. `record_type` is NULL for a definition's. */
kith_static_id kith_stored_id(const kith_registry *registry, const char *record_type,
                              const char *name, size_t length);

/* Interns the node and its arrays, whose strings and elements must be interned already. The draft
 * is not null; its padding does not matter. */
const kith_any *kith_store_any(kith_registry *registry, const kith_any *draft);

/* The rest need the registry to themselves. */

/* Makes room for that many more values and ids; only a matter of speed. */
void kith_store_expect(kith_registry *registry, size_t values, size_t ids);

/* The id for a name, whether or not a definition has it yet. Also null past 2^24 - 1 names. */
kith_static_id kith_store_id(kith_registry *registry, const char *name, size_t length);

/* The same among the ids of one record type. See registry/records.h. */
kith_static_id kith_store_record_id(kith_registry *registry, const char *record_type,
                                    const char *name, size_t length);

/* A static `entity` value for a normalised path. It has world tag 0, which every world refuses. */
kith_entity kith_store_path(kith_registry *registry, const char *path, size_t length);

static inline bool kith_entity_is_path(kith_entity value) {
    return value.bits != 0 && value.bits <= UINT32_MAX;
}

/* The text of such a value; NULL for null or a live handle. */
const char *kith_stored_path(const kith_registry *registry, kith_entity value);

/* Interns a definition. The draft's arrays, modes, doc and former names may be temporary; its
 * component data, its modes' too, and children must be interned already. `name`, `child_name` and
 * `tree_size` are filled in from the id and the children, and relations are sorted. */
const kith_entity_static_data *kith_store_definition(kith_registry *registry,
                                                     const kith_entity_static_data *draft);

/* Of an interned definition: its pair with the same type name and target, or NULL. */
const kith_relation_static_data *kith_static_pair_find(const kith_entity_static_data *data,
                                                       const kith_relation_static_data *like);

#endif
