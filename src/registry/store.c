#include "registry/store.h"

#include "registry/registry.h"

#include <stdlib.h>

const void *kith_store_bytes(kith_registry *registry, const void *bytes, size_t size) {
    return kith_intern(&registry->values, bytes, size);
}

const char *kith_store_string(kith_registry *registry, const char *text, size_t length) {
    return kith_intern(&registry->values, text, length);
}

const void *kith_store_array(kith_registry *registry, const void *items, size_t count,
                             size_t item_size, bool *failed) {
    if (count == 0) {
        return NULL;
    }
    const bool fits = count < UINT32_MAX && (item_size == 0 || count < SIZE_MAX / item_size);
    const void *stored = fits ? kith_store_bytes(registry, items, count * item_size) : NULL;
    *failed = *failed || !stored;
    return stored;
}

bool kith_store_names(kith_registry *registry, kith_names names, kith_names *out) {
    *out = (kith_names){0};
    if (names.count == 0) {
        return true;
    }
    const char **items = kith_allocate_zeroed(&registry->allocator, names.count, sizeof *items);
    bool failed = !items;
    for (size_t i = 0; !failed && i < names.count; i++) {
        items[i] = kith_store_string(registry, names.items[i], strlen(names.items[i]));
        failed = !items[i];
    }
    if (!failed) {
        out->items = kith_store_array(registry, items, names.count, sizeof *items, &failed);
        out->count = failed ? 0 : names.count;
    }
    kith_release(&registry->allocator, (void *)items);
    return !failed;
}

bool kith_store_list(kith_registry *registry, const void *items, size_t count, size_t item_size,
                     kith_list *out) {
    bool failed = false;
    const void *stored = kith_store_array(registry, items, count, item_size, &failed);
    if (!failed) {
        *out = (kith_list){stored, (uint32_t)count, 0};
    }
    return !failed;
}

const kith_any *kith_store_any(kith_registry *registry, const kith_any *draft) {
    kith_any any;
    memset(&any, 0, sizeof any);
    any.kind = draft->kind;
    bool failed = false;
    if (draft->kind == KITH_ANY_BOOL) {
        any.as.boolean = draft->as.boolean;
    } else if (draft->kind == KITH_ANY_STRING) {
        any.as.string = draft->as.string;
    } else if (draft->kind == KITH_ANY_LIST || draft->kind == KITH_ANY_MAP) {
        any.count = draft->count;
        any.as.items =
            kith_store_array(registry, draft->as.items, any.count, sizeof(void *), &failed);
        if (draft->kind == KITH_ANY_MAP) {
            any.keys = kith_store_array(registry, draft->keys, any.count, sizeof(void *), &failed);
        }
    } else {
        any.as.large = draft->as.large;
    }
    return failed ? NULL : kith_store_bytes(registry, &any, sizeof any);
}

void kith_store_expect(kith_registry *registry, size_t values, size_t ids) {
    const kith_allocator *allocator = &registry->allocator;
    kith_interner_expect(&registry->values, values);
    (void)(kith_table_reserve(allocator, &registry->id_names.table, ids) &&
           KITH_RESERVE(allocator, &registry->id_names.keys, ids) &&
           KITH_RESERVE(allocator, &registry->slots, ids));
}

static uint32_t add_text(kith_registry *registry, kith_dictionary *dictionary, const char *text,
                         size_t length) {
    const char *kept = kith_arena_string(&registry->definitions, text, length);
    return kept ? kith_dictionary_add(&registry->allocator, dictionary, kept, length) : 0;
}

static uint32_t hash_record_id(const char *record_type, const char *name, size_t length) {
    return kith_hash_bytes(name, length) ^
           kith_hash_word(kith_hash_bytes(record_type, strlen(record_type)));
}

static kith_static_id find_record_id(const kith_registry *registry, const char *record_type,
                                     kith_key name, uint32_t hash) {
    const kith_table *table = &registry->record_ids;
    kith_probe probe = kith_table_probe(table, hash);
    for (uint32_t number; (number = kith_table_next(table, &probe));) {
        const kith_key known = registry->id_names.keys.items[number - 1];
        const char *type = registry->slots.items[number - 1].record_type;
        if (known.length == name.length && memcmp(known.text, name.text, name.length) == 0 &&
            (type == record_type || strcmp(type, record_type) == 0)) {
            return (kith_static_id){number};
        }
    }
    return (kith_static_id){0};
}

kith_static_id kith_stored_id(const kith_registry *registry, const char *record_type,
                              const char *name, size_t length) {
    return record_type ? find_record_id(registry, record_type, (kith_key){name, length},
                                        hash_record_id(record_type, name, length))
                       : (kith_static_id){kith_dictionary_find(&registry->id_names, name, length)};
}

static bool reserve_slot(kith_registry *registry) {
    return registry->slots.count + 1 < (size_t)1 << KITH_STATIC_ID_BITS &&
           KITH_RESERVE(&registry->allocator, &registry->slots, 1);
}

kith_static_id kith_store_id(kith_registry *registry, const char *name, size_t length) {
    kith_static_id id = kith_stored_id(registry, NULL, name, length);
    if (id.index || !reserve_slot(registry)) {
        return id;
    }
    id.index = add_text(registry, &registry->id_names, name, length);
    if (id.index) {
        registry->slots.items[registry->slots.count++] = (kith_static_slot){0};
    }
    return id;
}

/* The name joins those of all ids, but is filed apart, so that no definition's name finds it. */
kith_static_id kith_store_record_id(kith_registry *registry, const char *record_type,
                                    const char *name, size_t length) {
    const uint32_t hash = hash_record_id(record_type, name, length);
    const kith_static_id known =
        find_record_id(registry, record_type, (kith_key){name, length}, hash);
    if (known.index) {
        return known;
    }
    const kith_key key = {kith_arena_string(&registry->definitions, name, length), length};
    /* Records of a type mostly come together, under the name that is interned already. */
    const bool interned =
        registry->slots.count &&
        registry->slots.items[registry->slots.count - 1].record_type == record_type;
    const char *type = interned ? record_type : kith_store_text(registry, record_type);
    if (!key.text || !type || !reserve_slot(registry) ||
        !kith_table_reserve(&registry->allocator, &registry->record_ids, 1) ||
        !KITH_PUSH(&registry->allocator, &registry->id_names.keys, key)) {
        return (kith_static_id){0};
    }
    registry->slots.items[registry->slots.count++] = (kith_static_slot){.record_type = type};
    const kith_static_id id = {(uint32_t)registry->slots.count};
    kith_table_insert(&registry->record_ids, hash, id.index);
    return id;
}

kith_entity kith_store_path(kith_registry *registry, const char *path, size_t length) {
    const uint32_t known = kith_dictionary_find(&registry->paths, path, length);
    return (kith_entity){known ? known : add_text(registry, &registry->paths, path, length)};
}

const char *kith_stored_path(const kith_registry *registry, kith_entity value) {
    const bool known = registry && value.bits && value.bits <= registry->paths.keys.count;
    return known ? registry->paths.keys.items[value.bits - 1].text : NULL;
}

static int compare_relations(const void *left_item, const void *right_item) {
    const kith_relation_static_data *left = left_item;
    const kith_relation_static_data *right = right_item;
    const int order = strcmp(left->fields.type->name, right->fields.type->name);
    return order ? order : strcmp(left->target, right->target);
}

const kith_relation_static_data *kith_static_pair_find(const kith_entity_static_data *data,
                                                       const kith_relation_static_data *like) {
    return data->relation_count ? bsearch(like, data->relations, data->relation_count, sizeof *like,
                                          compare_relations)
                                : NULL;
}

static const kith_relation_static_data *
store_relations(kith_registry *registry, const kith_entity_static_data *draft, bool *failed) {
    const size_t count = draft->relation_count;
    if (count == 0) {
        return NULL;
    }
    kith_relation_static_data *sorted =
        kith_allocate_zeroed(&registry->allocator, count, sizeof *sorted);
    *failed = *failed || !sorted;
    for (size_t i = 0; !*failed && i < count; i++) {
        const char *target = draft->relations[i].target;
        sorted[i].target = kith_store_string(registry, target, strlen(target));
        sorted[i].fields = draft->relations[i].fields;
        *failed = !sorted[i].target;
    }
    const kith_relation_static_data *stored = NULL;
    if (!*failed) {
        qsort(sorted, count, sizeof *sorted, compare_relations);
        stored = kith_store_array(registry, sorted, count, sizeof *sorted, failed);
    }
    kith_release(&registry->allocator, sorted);
    return stored;
}

static void store_mode(kith_registry *registry, const kith_mode_static_data *draft,
                       kith_mode_static_data *out, bool *failed) {
    const size_t count = draft->component_count;
    kith_mode_component *components =
        kith_allocate_zeroed(&registry->allocator, count, sizeof *components);
    out->name = kith_store_text(registry, draft->name);
    out->group = draft->group ? kith_store_text(registry, draft->group) : NULL;
    out->doc = kith_store_text(registry, draft->doc);
    *failed = !components || !out->name || (draft->group && !out->group) || !out->doc ||
              !kith_store_names(registry, draft->formerly, &out->formerly);
    for (size_t i = 0; components && i < count; i++) {
        components[i] = draft->components[i];
        components[i].fields = kith_store_array(
            registry, components[i].fields, components[i].field_count, sizeof(uint32_t), failed);
    }
    if (!*failed) {
        out->removed_count = draft->removed_count;
        out->removed =
            kith_store_array(registry, draft->removed, out->removed_count, sizeof(void *), failed);
        out->component_count = count;
        out->components = kith_store_array(registry, components, count, sizeof *components, failed);
    }
    kith_release(&registry->allocator, components);
}

static const kith_mode_static_data *
store_modes(kith_registry *registry, const kith_entity_static_data *draft, bool *failed) {
    KITH_ASSERT(draft->mode_count <= KITH_MAX_MODES);
    kith_mode_static_data modes[KITH_MAX_MODES];
    for (size_t i = 0; !*failed && i < draft->mode_count; i++) {
        store_mode(registry, &draft->modes[i], &modes[i], failed);
    }
    return *failed ? NULL
                   : kith_store_array(registry, modes, draft->mode_count, sizeof *modes, failed);
}

static size_t components_size(const kith_entity_static_data *data) {
    return data->component_count * sizeof *data->components;
}

/* Here and below, a definition has its padding zeroed, and all but its components interned. */
static uint32_t hash_definition(const kith_entity_static_data *data) {
    kith_entity_static_data head;
    memcpy(&head, data, sizeof head);
    head.components = NULL;
    return kith_hash_bytes(&head, sizeof head) ^
           kith_hash_bytes(data->components, components_size(data));
}

static bool same_definition(const kith_entity_static_data *old,
                            const kith_entity_static_data *data) {
    kith_entity_static_data head;
    memcpy(&head, data, sizeof head);
    head.components = old->components;
    return memcmp((const void *)old, (const void *)&head, sizeof head) == 0 &&
           (!data->component_count ||
            memcmp(old->components, data->components, components_size(data)) == 0);
}

static const kith_entity_static_data *keep_definition(kith_registry *registry,
                                                      const kith_entity_static_data *data) {
    kith_entity_static_data *kept =
        kith_arena_allocate(&registry->definitions, sizeof *kept + components_size(data));
    if (kept) {
        memcpy(kept, data, sizeof *kept);
        kept->components = data->component_count
                               ? memcpy(kept + 1, data->components, components_size(data))
                               : NULL;
    }
    return kept;
}

static void file_version(kith_registry *registry, const kith_entity_static_data *data,
                         uint32_t hash) {
    registry->versions.items[registry->versions.count++] = data;
    kith_table_insert(&registry->version_index, hash, (uint32_t)registry->versions.count);
}

static const kith_entity_static_data *find_or_add_version(kith_registry *registry,
                                                          kith_static_slot *slot,
                                                          const kith_entity_static_data *data) {
    const uint32_t hash = hash_definition(data);
    kith_probe probe = kith_table_probe(&registry->version_index, hash);
    for (uint32_t number; (number = kith_table_next(&registry->version_index, &probe));) {
        if (same_definition(registry->versions.items[number - 1], data)) {
            return registry->versions.items[number - 1];
        }
    }
    const bool room = KITH_RESERVE(&registry->allocator, &registry->versions, 2) &&
                      kith_table_reserve(&registry->allocator, &registry->version_index, 2);
    const kith_entity_static_data *kept = room ? keep_definition(registry, data) : NULL;
    if (kept) {
        if (!slot->revised) {
            file_version(registry, slot->stored, hash_definition(slot->stored));
        }
        file_version(registry, kept, hash);
        slot->revised = true;
    }
    return kept;
}

static const kith_entity_static_data *find_or_keep(kith_registry *registry, kith_static_slot *slot,
                                                   const kith_entity_static_data *data) {
    if (!slot->revised && slot->stored && same_definition(slot->stored, data)) {
        return slot->stored;
    }
    const kith_entity_static_data *kept =
        slot->stored ? find_or_add_version(registry, slot, data) : keep_definition(registry, data);
    slot->stored = kept ? kept : slot->stored;
    return kept;
}

/* Most edits leave a definition's ancestry alone, and comparing is quicker than looking up. */
static const kith_static_id *store_ids(kith_registry *registry, const kith_static_id *ids,
                                       size_t count, const kith_static_id *likely, bool *failed) {
    return likely && memcmp(likely, ids, count * sizeof *ids) == 0
               ? likely
               : kith_store_array(registry, ids, count, sizeof *ids, failed);
}

static bool store_arrays(kith_registry *registry, const kith_entity_static_data *draft,
                         const kith_entity_static_data *old_or_null, kith_entity_static_data *out) {
    const kith_entity_static_data *old = old_or_null;
    bool failed = !kith_store_names(registry, draft->formerly, &out->formerly);
    out->parent_count = draft->parent_count;
    out->parents =
        store_ids(registry, draft->parents, out->parent_count,
                  old && old->parent_count == out->parent_count ? old->parents : NULL, &failed);
    out->ancestor_count = draft->ancestor_count;
    out->ancestors = store_ids(
        registry, draft->ancestors, out->ancestor_count,
        old && old->ancestor_count == out->ancestor_count ? old->ancestors : NULL, &failed);
    out->component_count = draft->component_count;
    out->components = draft->components;
    out->child_count = draft->child_count;
    out->children =
        kith_store_array(registry, draft->children, out->child_count, sizeof(void *), &failed);
    out->relation_count = draft->relation_count;
    out->relations = store_relations(registry, draft, &failed);
    out->mode_count = draft->mode_count;
    out->modes = draft->mode_count ? store_modes(registry, draft, &failed) : NULL;
    return !failed;
}

const kith_entity_static_data *kith_store_definition(kith_registry *registry,
                                                     const kith_entity_static_data *draft) {
    kith_static_slot *slot = kith_static_slot_at(registry, draft->id);
    const kith_entity_static_data *old = slot->stored;
    kith_entity_static_data definition;
    memset(&definition, 0, sizeof definition);
    definition.id = draft->id;
    definition.registry = registry;
    definition.abstract = draft->abstract;
    definition.name = kith_static_id_name(registry, draft->id);
    const char *slash = old ? NULL : strrchr(definition.name, '/');
    definition.child_name = old ? old->child_name : slash ? slash + 1 : NULL;
    definition.doc =
        old && old->doc == draft->doc ? old->doc : kith_store_text(registry, draft->doc);
    definition.tree_size = 1;
    for (size_t i = 0; i < draft->child_count; i++) {
        definition.tree_size += draft->children[i]->tree_size;
    }
    return definition.doc && store_arrays(registry, draft, old, &definition)
               ? find_or_keep(registry, slot, &definition)
               : NULL;
}

const char *kith_store_text(kith_registry *registry, const char *text) {
    return text && *text ? kith_store_string(registry, text, strlen(text)) : registry->empty;
}

const char *kith_intern_string(kith_registry *registry, const char *text) {
    return registry && text ? kith_store_text(registry, text) : NULL;
}

kith_status kith_intern_list(kith_registry *registry, const void *items, size_t count,
                             size_t item_size, kith_list *out) {
    if (!registry || !out || (count && !items)) {
        return KITH_ERROR_ARGUMENT;
    }
    return kith_store_list(registry, items, count, item_size, out) ? KITH_OK : KITH_ERROR_MEMORY;
}
