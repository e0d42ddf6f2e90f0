/* The registry to a pack. */
#include "persist/pack/write.h"
#include "persist/codec/encoder.h"
#include "registry/records.h"
#include "registry/schema.h"
#include "registry/store.h"

#include <kith/pack.h>

typedef struct packer {
    kith_encoder encoder;
    kith_numbering entry_numbers; /* equal ComponentStaticData is written once */
    kith_output details, entry_count, entries, definitions;
    size_t definition_count; /* so far, children included */
} packer;

static uint64_t number_path(kith_encoder *encoder, kith_entity entity) {
    return kith_encoder_string(encoder, kith_stored_path(encoder->registry, entity));
}

static void write_names(kith_encoder *encoder, kith_output *out, kith_names names) {
    kith_put_varint(out, names.count);
    for (size_t i = 0; i < names.count; i++) {
        kith_encode_string(encoder, out, names.items[i]);
    }
}

static void write_bound(kith_encoder *encoder, kith_output *out, kith_value bound) {
    if (bound.type) {
        kith_put_varint(out, kith_encoder_type(encoder, bound.type));
        kith_encode_value(encoder, out, bound.type, bound.data);
    }
}

static void write_field(kith_encoder *encoder, kith_output *out, const kith_type_field *field) {
    kith_encode_string(encoder, out, field->doc);
    write_names(encoder, out, field->formerly);
    write_names(encoder, out, field->has);
    kith_put_varint(out, (field->required ? KITH_PACKED_REQUIRED : 0U) |
                             (field->owned ? KITH_PACKED_OWNED : 0U) |
                             (field->min.type ? KITH_PACKED_MIN : 0U) |
                             (field->max.type ? KITH_PACKED_MAX : 0U));
    write_bound(encoder, out, field->min);
    write_bound(encoder, out, field->max);
    kith_encode_value(encoder, out, field->type, field->initial);
}

static void write_details(kith_encoder *encoder, kith_output *out, const kith_type *type) {
    kith_encode_string(encoder, out, type->doc);
    write_names(encoder, out, type->formerly);
    write_names(encoder, out, type->needs);
    write_names(encoder, out, type->conflicts);
    kith_encode_string(encoder, out, type->provides);
    for (size_t i = 0; i < type->field_count; i++) {
        write_field(encoder, out, &type->fields[i]);
    }
    for (size_t i = 0; i < type->case_count; i++) {
        kith_encode_string(encoder, out, type->cases[i].doc);
        write_names(encoder, out, type->cases[i].formerly);
    }
    if (type->row) {
        kith_encode_value(encoder, out, type, type->initial);
    }
}

static void write_options(kith_encoder *encoder, size_t owner, size_t position,
                          const kith_type_field *field) {
    const unsigned options = (field->unique ? KITH_PACKED_UNIQUE : 0U) |
                             (field->abstract ? KITH_PACKED_ABSTRACT : 0U) |
                             (field->state ? KITH_PACKED_STATE : 0U);
    if (options || field->key || field->from) {
        kith_output *out = kith_encode_attribute(encoder, KITH_SECTION_OPTIONS, owner);
        kith_put_varint(out, position);
        kith_put_varint(out, options);
        kith_encode_string(encoder, out, field->key);
        kith_encode_string(encoder, out, field->from);
    }
}

static void write_attributes(kith_encoder *encoder, size_t owner) {
    const kith_type *type = encoder->types.items[owner];
    if (type->storage == KITH_STORAGE_SPARSE) {
        kith_encode_attribute(encoder, KITH_SECTION_SPARSE, owner);
    }
    if (type->exclusive) {
        kith_encode_attribute(encoder, KITH_SECTION_EXCLUSIVE, owner);
    }
    if (type->despawn_with_target) {
        kith_encode_attribute(encoder, KITH_SECTION_WITH_TARGET, owner);
    }
    if (type->key || type->row) {
        const kith_section_id section = type->key ? KITH_SECTION_KEYS : KITH_SECTION_ROWS;
        kith_put_varint(kith_encode_attribute(encoder, section, owner),
                        kith_encoder_type(encoder, type->key ? type->key : type->row));
    }
    for (size_t i = 0; i < type->field_count; i++) {
        write_options(encoder, owner, i, &type->fields[i]);
    }
}

static void write_types(packer *pack) {
    kith_encoder *encoder = &pack->encoder;
    const kith_schema *schema = kith_registry_schema(encoder->registry);
    for (size_t i = 0; i < schema->count; i++) {
        kith_encoder_type(encoder, schema->types[i]);
    }
    kith_put_varint(&pack->details, encoder->types.count);
    for (size_t i = 0; i < schema->count; i++) {
        if (schema->types[i]->row) {
            kith_encoder_type(encoder, schema->types[i]->row);
        }
    }
    kith_encoder_close_types(encoder);
    for (size_t i = 0; i < encoder->types.count; i++) {
        write_attributes(encoder, i);
        if (kith_kind_is(encoder->types.items[i]->kind, KITH_TRAIT_DECLARED)) {
            write_details(encoder, &pack->details, encoder->types.items[i]);
        }
    }
}

static void write_entry(packer *pack, kith_output *out, const kith_component_static_data *entry) {
    kith_encoder *encoder = &pack->encoder;
    const size_t known = pack->entry_numbers.keys.count;
    const uint32_t number =
        kith_numbering_add(encoder->allocator, &pack->entry_numbers, (uintptr_t)entry->type,
                           entry->type->size ? (uintptr_t)entry->data : 0);
    if (kith_encoder_allocated(encoder, number != 0) && number > known) {
        kith_put_varint(&pack->entries, kith_encoder_type(encoder, entry->type));
        kith_encode_value(encoder, &pack->entries, entry->type, entry->data);
    }
    kith_put_varint(out, number - 1);
}

static void write_ids(kith_encoder *encoder, kith_output *out, const kith_static_id *ids,
                      size_t count) {
    kith_put_varint(out, count);
    for (size_t i = 0; i < count; i++) {
        kith_encode_definition(encoder, out, ids[i]);
    }
}

/* What definitions and records have in common. */
static void write_head(kith_encoder *encoder, kith_output *out,
                       const kith_entity_static_data *data) {
    kith_encode_string(encoder, out, data->name);
    kith_encode_string(encoder, out, data->doc);
    write_names(encoder, out, data->formerly);
    write_ids(encoder, out, data->parents, data->parent_count);
    write_ids(encoder, out, data->ancestors, data->ancestor_count);
}

static void write_mode(packer *pack, const kith_mode_static_data *mode) {
    kith_encoder *encoder = &pack->encoder;
    kith_output *out =
        kith_encode_attribute(encoder, KITH_SECTION_PACKED_MODES, pack->definition_count);
    kith_encode_string(encoder, out, mode->name);
    kith_encode_string(encoder, out, mode->group);
    kith_encode_string(encoder, out, mode->doc);
    write_names(encoder, out, mode->formerly);
    kith_put_varint(out, mode->removed_count);
    for (size_t i = 0; i < mode->removed_count; i++) {
        kith_put_varint(out, kith_encoder_type(encoder, mode->removed[i]));
    }
    kith_put_varint(out, mode->component_count);
    for (size_t i = 0; i < mode->component_count; i++) {
        const kith_mode_component *component = &mode->components[i];
        write_entry(pack, out, &component->value);
        kith_put_varint(out, component->field_count);
        for (size_t at = 0; at < component->field_count; at++) {
            kith_put_varint(out, component->fields[at]);
        }
    }
}

/* Recursive, but trees are at most KITH_MAX_DEPTH deep. */
static void write_definition(packer *pack, const kith_entity_static_data *definition) {
    kith_encoder *encoder = &pack->encoder;
    kith_output *out = &pack->definitions;
    write_head(encoder, out, definition);
    for (size_t i = 0; i < definition->mode_count; i++) {
        write_mode(pack, &definition->modes[i]);
    }
    pack->definition_count++;
    kith_put_varint(out, definition->component_count);
    for (size_t i = 0; i < definition->component_count; i++) {
        write_entry(pack, out, &definition->components[i]);
    }
    kith_put_varint(out, definition->relation_count);
    for (size_t i = 0; i < definition->relation_count; i++) {
        write_entry(pack, out, &definition->relations[i].fields);
        kith_encode_string(encoder, out, definition->relations[i].target);
    }
    kith_put_varint(out, definition->child_count);
    for (size_t i = 0; i < definition->child_count; i++) {
        write_definition(pack, definition->children[i]);
    }
}

static void write_definitions(packer *pack) {
    const kith_registry *registry = pack->encoder.registry;
    const size_t count = kith_static_id_count(registry);
    kith_put_varint(&pack->definitions, count);
    for (size_t i = 0; i < count; i++) {
        const kith_entity_static_data *root =
            kith_static_data(registry, kith_static_id_at(registry, i));
        kith_put_varint(&pack->definitions, root->abstract);
        write_definition(pack, root);
    }
    kith_put_varint(&pack->entry_count, pack->entry_numbers.keys.count);
}

static void write_records(kith_encoder *encoder, const kith_type *type) {
    const kith_records records = kith_records_of(encoder->registry, type->name);
    const size_t owner = kith_encoder_type(encoder, type) - KITH_TYPE_REFERENCE_TABLE;
    for (size_t i = 0; i < records.count; i++) {
        const kith_entity_static_data *record =
            kith_installed_data(encoder->registry, kith_id_of_record(records.items[i]));
        kith_output *out = kith_encode_attribute(encoder, KITH_SECTION_RECORDS, owner);
        kith_put_varint(out, record->abstract);
        write_head(encoder, out, record);
        kith_encode_value(encoder, out, type->row, record->components->data);
    }
}

/* The last two are about the whole pack, which counts as the owner 0. */
static void write_sections(kith_encoder *encoder, const void *sources, size_t size) {
    const kith_schema *schema = kith_registry_schema(encoder->registry);
    for (size_t i = 0; i < schema->count; i++) {
        if (schema->types[i]->row) {
            write_records(encoder, schema->types[i]);
        }
    }
    const kith_names mods = kith_registry_mods(encoder->registry);
    for (size_t i = 0; i < mods.count; i++) {
        kith_encode_string(encoder, kith_encode_attribute(encoder, KITH_SECTION_PACKED_MODS, 0),
                           mods.items[i]);
    }
    if (sources) {
        kith_put_bytes(kith_encode_attribute(encoder, KITH_SECTION_SOURCES, 0), sources, size);
    }
}

static kith_status make_pack(const kith_registry *registry, const kith_persist_call *call,
                             const void *sources, size_t size, kith_buffer *out) {
    const kith_output empty = {.allocator = call->allocator};
    packer pack = {.details = empty, .entry_count = empty, .entries = empty, .definitions = empty};
    kith_encoder_init(&pack.encoder, call->allocator, registry);
    pack.encoder.number_entity = number_path;
    write_types(&pack);
    write_definitions(&pack);
    write_sections(&pack.encoder, sources, size);

    const kith_output *parts[] = {&pack.details, &pack.entry_count, &pack.entries,
                                  &pack.definitions};
    const kith_status status =
        pack.encoder.problem
            ? kith_persist_call_fail(call, KITH_ERROR_LIMIT, "limit", "a pack cannot hold %s",
                                     pack.encoder.problem)
            : kith_encoder_finish(&pack.encoder, call, parts, KITH_COUNT(parts), out);
    kith_encoder_release(&pack.encoder);
    kith_numbering_release(call->allocator, &pack.entry_numbers);
    kith_output_release(&pack.details);
    kith_output_release(&pack.entry_count);
    kith_output_release(&pack.entries);
    kith_output_release(&pack.definitions);
    return status;
}

kith_status kith_pack_write_with_sources(const kith_registry *registry, const void *sources,
                                         size_t size, kith_buffer *out,
                                         kith_diagnostics **problems) {
    if (out) {
        *out = (kith_buffer){0};
    }
    kith_persist_call call;
    kith_status status = kith_persist_call_begin_pack(&call, registry, NULL);
    if (status == KITH_OK) {
        status = out ? make_pack(registry, &call, sources, size, out)
                     : kith_persist_call_lacks(&call, "out");
    }
    return kith_persist_call_end(&call, status, problems);
}

kith_status kith_pack_write_memory(const kith_registry *registry, kith_buffer *out,
                                   kith_diagnostics **problems) {
    return kith_pack_write_with_sources(registry, NULL, 0, out, problems);
}

kith_status kith_pack_write(const kith_registry *registry, const char *path,
                            kith_diagnostics **problems) {
    kith_persist_call call;
    kith_buffer buffer = {0};
    kith_status status = kith_persist_call_begin_pack(&call, registry, path);
    if (status == KITH_OK) {
        status = path ? make_pack(registry, &call, NULL, 0, &buffer)
                      : kith_persist_call_lacks(&call, "path");
    }
    status = status == KITH_OK ? kith_persist_call_write(&call, &buffer) : status;
    kith_buffer_release(&buffer);
    return kith_persist_call_end(&call, status, problems);
}
