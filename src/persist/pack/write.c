/* The registry to a pack. */
#include "persist/codec/encoder.h"
#include "registry/schema.h"
#include "registry/store.h"

#include <kith/pack.h>

typedef struct packer {
    kith_encoder encoder;
    kith_numbering entry_numbers; /* equal ComponentStaticData is written once */
    kith_output details, entry_count, entries, definitions;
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
}

static void write_types(packer *pack) {
    kith_encoder *encoder = &pack->encoder;
    const kith_schema *schema = kith_registry_schema(encoder->registry);
    for (size_t i = 0; i < schema->count; i++) {
        kith_encoder_type(encoder, schema->types[i]);
    }
    kith_put_varint(&pack->details, encoder->types.count);
    kith_encoder_close_types(encoder);
    for (size_t i = 0; i < encoder->types.count; i++) {
        if (encoder->types.items[i]->storage == KITH_STORAGE_SPARSE) {
            kith_encode_attribute(encoder, KITH_SECTION_SPARSE, i);
        }
        if (!kith_kind_is_container(encoder->types.items[i]->kind)) {
            write_details(encoder, &pack->details, encoder->types.items[i]);
        }
    }
}

static void write_entry(packer *pack, const kith_component_static_data *entry) {
    kith_encoder *encoder = &pack->encoder;
    const size_t known = pack->entry_numbers.keys.count;
    const uint32_t number =
        kith_numbering_add(encoder->allocator, &pack->entry_numbers, (uintptr_t)entry->type,
                           entry->type->size ? (uintptr_t)entry->data : 0);
    if (kith_encoder_allocated(encoder, number != 0) && number > known) {
        kith_put_varint(&pack->entries, kith_encoder_type(encoder, entry->type));
        kith_encode_value(encoder, &pack->entries, entry->type, entry->data);
    }
    kith_put_varint(&pack->definitions, number - 1);
}

static void write_ids(packer *pack, const kith_static_id *ids, size_t count) {
    kith_put_varint(&pack->definitions, count);
    for (size_t i = 0; i < count; i++) {
        kith_encode_definition(&pack->encoder, &pack->definitions, ids[i]);
    }
}

/* Recursive, but trees are at most KITH_MAX_DEPTH deep. */
static void write_definition(packer *pack, const kith_entity_static_data *definition) {
    kith_encoder *encoder = &pack->encoder;
    kith_output *out = &pack->definitions;
    kith_encode_string(encoder, out, definition->name);
    kith_encode_string(encoder, out, definition->doc);
    write_names(encoder, out, definition->formerly);
    write_ids(pack, definition->parents, definition->parent_count);
    write_ids(pack, definition->ancestors, definition->ancestor_count);
    kith_put_varint(out, definition->component_count);
    for (size_t i = 0; i < definition->component_count; i++) {
        write_entry(pack, &definition->components[i]);
    }
    kith_put_varint(out, definition->relation_count);
    for (size_t i = 0; i < definition->relation_count; i++) {
        write_entry(pack, &definition->relations[i].fields);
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

static kith_status make_pack(const kith_registry *registry, const kith_persist_call *call,
                             kith_buffer *out) {
    const kith_output empty = {.allocator = call->allocator};
    packer pack = {.details = empty, .entry_count = empty, .entries = empty, .definitions = empty};
    kith_encoder_init(&pack.encoder, call->allocator, registry);
    pack.encoder.number_entity = number_path;
    write_types(&pack);
    write_definitions(&pack);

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

kith_status kith_pack_write_memory(const kith_registry *registry, kith_buffer *out,
                                   kith_diagnostics **problems) {
    if (out) {
        *out = (kith_buffer){0};
    }
    kith_persist_call call;
    kith_status status = kith_persist_call_begin_pack(&call, registry, NULL);
    if (status == KITH_OK) {
        status = out ? make_pack(registry, &call, out) : kith_persist_call_lacks(&call, "out");
    }
    return kith_persist_call_end(&call, status, problems);
}

kith_status kith_pack_write(const kith_registry *registry, const char *path,
                            kith_diagnostics **problems) {
    kith_persist_call call;
    kith_buffer buffer = {0};
    kith_status status = kith_persist_call_begin_pack(&call, registry, path);
    if (status == KITH_OK) {
        status =
            path ? make_pack(registry, &call, &buffer) : kith_persist_call_lacks(&call, "path");
    }
    status = status == KITH_OK ? kith_persist_call_write(&call, &buffer) : status;
    kith_buffer_release(&buffer);
    return kith_persist_call_end(&call, status, problems);
}
