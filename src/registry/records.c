/* A former id is an id like any other, which stands for its heir. So following one needs no search,
 * and a handle that was kept over a rename is the same case. */
#include "registry/records.h"

#include "registry/registry.h"

/* Whether the changes last prepared decide what this slot will have. */
static bool is_marked(const kith_registry *registry, const kith_static_slot *slot) {
    return slot->mark >= registry->mark;
}

static bool claim(kith_registry *registry, kith_changes *changes, kith_static_id former,
                  const kith_entity_static_data *heir) {
    kith_static_slot *slot = kith_static_slot_at(registry, former);
    if (is_marked(registry, slot) ? slot->coming != NULL : slot->present) {
        return true;
    }
    slot->mark = registry->mark;
    slot->coming = heir;
    return KITH_PUSH(&registry->allocator, &changes->former_records, former);
}

/* Under a former name of the type, only an id that was once stored can be in a game's hands. */
static bool claim_name(kith_registry *registry, kith_changes *changes, const kith_type *type,
                       const char *name, const kith_entity_static_data *heir) {
    const kith_static_id id = kith_store_record_id(registry, type->name, name, strlen(name));
    bool done = id.index && claim(registry, changes, id, heir);
    for (size_t i = 0; done && i < type->formerly.count; i++) {
        const kith_static_id old =
            kith_stored_id(registry, type->formerly.items[i], name, strlen(name));
        done = !old.index || claim(registry, changes, old, heir);
    }
    return done;
}

static bool claim_former_ids(kith_registry *registry, kith_changes *changes, const kith_type *type,
                             const kith_entity_static_data *heir) {
    KITH_ASSERT(type && heir->component_count == 1 && heir->components->type == type->row);
    bool done = !type->formerly.count || claim_name(registry, changes, type, heir->name, heir);
    for (size_t i = 0; done && i < heir->formerly.count; i++) {
        done = claim_name(registry, changes, type, heir->formerly.items[i], heir);
    }
    return done;
}

static bool grow_table(kith_registry *registry) {
    kith_record_table *table = &registry->record_fields;
    const size_t count = kith_static_id_limit(registry);
    if (count <= table->count) {
        return true;
    }
    const size_t old_count = table->count;
    if (!kith_vector_move(&registry->allocator, (void *)&table->fields, &table->count, old_count,
                          count + count / 8, sizeof *table->fields)) {
        return false;
    }
    memset((void *)(table->fields + old_count), 0, (table->count - old_count) * sizeof(void *));
    return true;
}

bool kith_records_prepare(kith_registry *registry, kith_changes *changes) {
    bool done = true;
    const kith_type *type = NULL; /* records of a type mostly come together */
    for (size_t i = 0; done && i < changes->records.count; i++) {
        const kith_entity_static_data *after = changes->records.items[i].after;
        if (after && (!type || type->row != after->components->type)) {
            const char *name = kith_id_record_type(registry, after->id);
            type = kith_schema_find(changes->schema, name, strlen(name));
        }
        done = !after || claim_former_ids(registry, changes, type, after);
    }
    return done && (!changes->records.count || grow_table(registry)) &&
           KITH_RESERVE(&registry->allocator, &registry->former_records,
                        changes->former_records.count);
}

/* NULL for a handle that is null, unknown or no record's. */
static const kith_static_slot *current_slot(const kith_registry *registry, kith_record record) {
    const kith_static_id id = kith_static_id_current(registry, kith_id_of_record(record));
    const kith_static_slot *slot =
        kith_id_record_type(registry, id) ? kith_static_slot_at(registry, id) : NULL;
    return slot && slot->last ? slot : NULL;
}

void kith_records_commit(kith_registry *registry, const kith_changes *changes) {
    const void **fields = registry->record_fields.fields;
    for (size_t i = 0; i < changes->records.count; i++) {
        const kith_change *change = &changes->records.items[i];
        fields[change->id.index] =
            (change->after ? change->after : change->before)->components->data;
    }
    for (size_t i = 0; i < changes->former_records.count; i++) {
        const kith_static_id id = changes->former_records.items[i];
        kith_static_slot *slot = kith_static_slot_at(registry, id);
        slot->renamed_to = slot->coming->id;
        registry->any_renamed = registry->any_renamed || slot->last;
        if (!slot->former_record) {
            slot->former_record = true;
            registry->former_records.items[registry->former_records.count++] = id;
        }
    }
    for (size_t i = 0; changes->records.count && i < registry->former_records.count; i++) {
        const kith_record record = kith_record_of(registry->former_records.items[i]);
        fields[record.index] = current_slot(registry, record)->last->components->data;
    }
}

const kith_entity_static_data *kith_record_once_named(const kith_registry *registry,
                                                      const char *record_type, const char *name) {
    for (kith_static_id id = kith_stored_id(registry, record_type, name, strlen(name)); id.index;) {
        const kith_static_slot *slot = kith_static_slot_at(registry, id);
        if (registry->pending && is_marked(registry, slot)) {
            return slot->coming;
        }
        if (slot->present) {
            return slot->last;
        }
        id = slot->renamed_to;
    }
    return NULL;
}

/* C may know a type by a name that it has since lost. */
static const char *present_name(const kith_registry *registry, const char *type_name) {
    const kith_type *type =
        registry && type_name ? kith_schema_find_once_named(registry->schema, type_name) : NULL;
    return type ? type->name : NULL;
}

kith_record kith_record_find(const kith_registry *registry, const char *type_name,
                             const char *name) {
    const char *type = present_name(registry, type_name);
    const kith_entity_static_data *found =
        type && name ? kith_record_once_named(registry, type, name) : NULL;
    return found ? kith_record_of(found->id) : (kith_record){0};
}

const char *kith_record_name(const kith_registry *registry, kith_record record) {
    const kith_static_id id = kith_id_of_record(record);
    return kith_id_record_type(registry, id) ? kith_static_id_name(registry, id) : NULL;
}

kith_record kith_record_current(const kith_registry *registry, kith_record record) {
    return kith_record_of(kith_static_id_current(registry, kith_id_of_record(record)));
}

kith_value kith_record_value(const kith_registry *registry, kith_record record) {
    const kith_static_slot *slot = current_slot(registry, record);
    return kith_static_value(slot ? slot->last->components : NULL);
}

/* How many records have a type that comes before this one, or with `inclusive` is it. */
static size_t count_before(const kith_registry *registry, const char *type, bool inclusive) {
    size_t low = 0;
    size_t high = registry->records.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const char *other = kith_id_record_type(registry, registry->records.items[middle]);
        if (strcmp(other, type) < (inclusive ? 1 : 0)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static kith_records as_records(const kith_static_id *ids, size_t count) {
    return (kith_records){(const kith_record *)(const void *)ids, count};
}

kith_records kith_records_of(const kith_registry *registry, const char *type_name) {
    const char *type = present_name(registry, type_name);
    if (!type || !registry->records.count) {
        return (kith_records){0};
    }
    const size_t first = count_before(registry, type, false);
    return as_records(registry->records.items + first, count_before(registry, type, true) - first);
}

bool kith_record_describe(const kith_registry *registry, kith_record record,
                          kith_record_info *out) {
    const kith_static_slot *slot = out ? current_slot(registry, record) : NULL;
    if (slot) {
        const kith_entity_static_data *data = slot->last;
        *out = (kith_record_info){.name = data->name,
                                  .type_name = slot->record_type,
                                  .doc = data->doc,
                                  .formerly = data->formerly,
                                  .parents = as_records(data->parents, data->parent_count),
                                  .abstract = data->abstract,
                                  .deleted = !slot->present};
    }
    return slot != NULL;
}

bool kith_record_is_a(const kith_registry *registry, kith_record record, kith_record ancestor) {
    const kith_static_slot *slot = current_slot(registry, record);
    return slot && kith_static_data_is_a(slot->last, kith_id_of_record(ancestor));
}
