#include "registry/modes.h"

#include "registry/instance_fields.h"
#include "registry/registry.h"

const kith_mode_static_data *kith_static_data_find_mode(const kith_entity_static_data *definition,
                                                        const char *name) {
    const kith_mode_static_data *renamed = NULL;
    for (size_t i = 0; definition && name && i < definition->mode_count; i++) {
        const kith_mode_static_data *mode = &definition->modes[i];
        if (mode->name == name || strcmp(mode->name, name) == 0) {
            return mode;
        }
        renamed = !renamed && kith_names_contain(mode->formerly, name) ? mode : renamed;
    }
    return renamed;
}

uint64_t kith_modes_with(const kith_entity_static_data *definition, uint64_t set,
                         const kith_mode_static_data *mode) {
    for (size_t i = 0; mode->group && i < definition->mode_count; i++) {
        if (definition->modes[i].group == mode->group) {
            set &= ~(UINT64_C(1) << i);
        }
    }
    return set | kith_mode_bit(definition, mode);
}

uint64_t kith_modes_carried(const kith_entity_static_data *from, uint64_t set,
                            const kith_entity_static_data *to) {
    uint64_t found = 0;
    for (size_t i = 0; i < from->mode_count; i++) {
        const kith_mode_static_data *mode =
            set >> i & 1 ? kith_static_data_find_mode(to, from->modes[i].name) : NULL;
        found |= mode ? kith_mode_bit(to, mode) : 0;
    }
    uint64_t carried = 0;
    for (size_t i = 0; i < to->mode_count; i++) {
        carried = found >> i & 1 ? kith_modes_with(to, carried, &to->modes[i]) : carried;
    }
    return carried;
}

/* The components as the modes so far leave them. */
typedef struct mixture {
    kith_registry *registry;
    KITH_VECTOR(kith_component_static_data) components;
} mixture;

static size_t position_of(const mixture *work, const kith_type *type) {
    size_t position = 0;
    while (position < work->components.count && work->components.items[position].type != type) {
        position++;
    }
    return position;
}

static void remove_component(mixture *work, const kith_type *type) {
    const size_t position = position_of(work, type);
    if (position < work->components.count) {
        kith_component_static_data *gap = &work->components.items[position];
        memmove(gap, gap + 1, (--work->components.count - position) * sizeof *gap);
    }
}

static bool set_component(mixture *work, const kith_mode_component *change) {
    const kith_allocator *allocator = &work->registry->allocator;
    const kith_type *type = change->value.type;
    const size_t position = position_of(work, type);
    if (position == work->components.count) {
        return KITH_PUSH(allocator, &work->components, change->value);
    }
    char *bytes = kith_allocate(allocator, type->size);
    if (!bytes) {
        return false;
    }
    kith_component_static_data *entry = &work->components.items[position];
    memcpy(bytes, entry->data, type->size);
    for (size_t i = 0; i < change->field_count; i++) {
        const kith_type_field *field = &type->fields[change->fields[i]];
        memcpy(bytes + field->offset, (const char *)change->value.data + field->offset,
               field->type->size);
    }
    kith_fill_from_fields(type, bytes);
    entry->data = kith_store_bytes(work->registry, bytes, type->size);
    kith_release(allocator, bytes);
    return entry->data != NULL;
}

static bool mix(mixture *work, const kith_entity_static_data *plain, uint64_t set) {
    bool done = true;
    for (size_t i = 0; done && i < plain->component_count; i++) {
        done = KITH_PUSH(&work->registry->allocator, &work->components, plain->components[i]);
    }
    for (size_t i = 0; i < plain->mode_count; i++) {
        const kith_mode_static_data *mode = set >> i & 1 ? &plain->modes[i] : NULL;
        for (size_t at = 0; done && mode && at < mode->removed_count; at++) {
            remove_component(work, mode->removed[at]);
        }
        for (size_t at = 0; done && mode && at < mode->component_count; at++) {
            done = set_component(work, &mode->components[at]);
        }
    }
    return done;
}

static const kith_type *provider(const mixture *work, const char *name, const kith_type *except) {
    for (size_t i = 0; name && i < work->components.count; i++) {
        const kith_type *type = work->components.items[i].type;
        if (type != except && (strcmp(type->name, name) == 0 ||
                               (type->provides && strcmp(type->provides, name) == 0))) {
            return type;
        }
    }
    return NULL;
}

static bool keeps_rules(const mixture *work, const kith_type *type, bool abstract,
                        kith_text *reason) {
    for (size_t i = 0; !abstract && i < type->needs.count; i++) {
        if (!provider(work, type->needs.items[i], NULL)) {
            kith_text_format(reason, "%s requires %s, which is not there", type->name,
                             type->needs.items[i]);
            return false;
        }
    }
    const kith_type *other = provider(work, type->provides, type);
    if (other) {
        kith_text_format(reason, "%s and %s both provide %s", type->name, other->name,
                         type->provides);
        return false;
    }
    for (size_t i = 0; !other && i < type->conflicts.count; i++) {
        other = provider(work, type->conflicts.items[i], type);
    }
    if (other) {
        kith_text_format(reason, "%s conflicts with %s", type->name, other->name);
    }
    return !other;
}

static kith_status work_out(mixture *work, const kith_entity_static_data *plain, uint64_t set,
                            const kith_entity_static_data **out, kith_text *reason) {
    if (!mix(work, plain, set)) {
        return KITH_ERROR_MEMORY;
    }
    if (work->components.count > KITH_MAX_COMPONENTS) {
        kith_text_format(reason, "it has more than %d components", KITH_MAX_COMPONENTS);
        return KITH_ERROR_LIMIT;
    }
    for (size_t i = 0; i < work->components.count; i++) {
        if (!keeps_rules(work, work->components.items[i].type, plain->abstract, reason)) {
            return KITH_ERROR_DATA;
        }
    }
    kith_entity_static_data data;
    memcpy(&data, plain, sizeof data);
    bool failed = false;
    data.plain = plain;
    data.active_modes = set;
    data.component_count = work->components.count;
    data.components = kith_store_array(work->registry, work->components.items, data.component_count,
                                       sizeof *data.components, &failed);
    *out = failed ? NULL : kith_store_bytes(work->registry, &data, sizeof data);
    return *out ? KITH_OK : KITH_ERROR_MEMORY;
}

/* With the lock held. */
static kith_status find_or_make(kith_registry *registry, const kith_entity_static_data *plain,
                                uint64_t set, const kith_entity_static_data **out,
                                kith_text *reason) {
    kith_mode_cache *cache = &registry->modes;
    const uint32_t hash = kith_hash_word(kith_mix(set) ^ (uintptr_t)plain);
    kith_probe probe = kith_table_probe(&cache->table, hash);
    for (uint32_t number; (number = kith_table_next(&cache->table, &probe));) {
        const kith_entity_static_data *known = cache->list.items[number - 1];
        if (known->plain == plain && known->active_modes == set) {
            *out = known;
            return KITH_OK;
        }
    }
    if (!kith_table_reserve(&registry->allocator, &cache->table, 1) ||
        !KITH_RESERVE(&registry->allocator, &cache->list, 1)) {
        return KITH_ERROR_MEMORY;
    }
    mixture work = {.registry = registry};
    const kith_status status = work_out(&work, plain, set, out, reason);
    KITH_VECTOR_RELEASE(&registry->allocator, &work.components);
    if (status == KITH_OK) {
        cache->list.items[cache->list.count++] = *out;
        kith_table_insert(&cache->table, hash, (uint32_t)cache->list.count);
    }
    return status;
}

kith_status kith_static_data_in_modes(kith_registry *registry,
                                      const kith_entity_static_data *definition, uint64_t set,
                                      const kith_entity_static_data **out,
                                      kith_text *reason_or_null) {
    const kith_entity_static_data *plain = kith_plain_data(definition);
    KITH_ASSERT(plain->mode_count == KITH_MAX_MODES || set >> plain->mode_count == 0);
    *out = set ? NULL : plain;
    if (!set) {
        return KITH_OK;
    }
    kith_text unread = {0};
    kith_mutex_lock(&registry->modes.mutex);
    const kith_status status =
        find_or_make(registry, plain, set, out, reason_or_null ? reason_or_null : &unread);
    kith_mutex_unlock(&registry->modes.mutex);
    return status;
}
