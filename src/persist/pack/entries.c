#include "persist/pack/entries.h"

#include "registry/store.h"

const kith_type *kith_pack_entry_type(const kith_pack_reader *reader, size_t position) {
    if (position < reader->declared_count) {
        return reader->adopted[position];
    }
    return position == reader->declared_count ? kith_type_identifier(reader->decoder.registry)
                                              : kith_type_unsaved(reader->decoder.registry);
}

uint32_t kith_pack_entry_position(kith_pack_reader *reader, const kith_type *type) {
    kith_decoder *decoder = &reader->decoder;
    if (!kith_input_require(&decoder->in, kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY),
                            "static data is of no component or relation")) {
        return (uint32_t)reader->declared_count;
    }
    const kith_file_type *stored = kith_decoder_file_type(decoder, type);
    const bool unsaved = type == kith_type_unsaved(decoder->registry);
    kith_input_require(&decoder->in, !unsaved || kith_schema_leaves_unsaved(reader->schema),
                       "the built-in Unsaved is used where the project has its own");
    return (uint32_t)(stored ? (size_t)(stored - decoder->types)
                             : reader->declared_count + unsaved);
}

void kith_pack_read_entries(kith_pack_reader *reader) {
    kith_decoder *decoder = &reader->decoder;
    const size_t count = kith_get_count(&decoder->in, 2);
    reader->entries = kith_decoder_allocate(decoder, count, sizeof *reader->entries);
    if (reader->entries) {
        reader->entry_count = count;
        kith_store_expect(decoder->registry, count + decoder->string_count, decoder->string_count);
    }
    for (size_t i = 0; i < reader->entry_count && kith_input_ok(&decoder->in); i++) {
        const kith_type *type = kith_decode_type(decoder);
        const uint32_t position = kith_pack_entry_position(reader, type);
        if (kith_input_ok(&decoder->in)) {
            reader->entries[i] = (kith_packed_entry){kith_decode_static(decoder, type), position};
        }
    }
}

const kith_packed_entry *kith_pack_read_entry(kith_pack_reader *reader, kith_kind kind,
                                              kith_component_static_data *out) {
    kith_input *in = &reader->decoder.in;
    const uint32_t number =
        kith_get_below(in, reader->entry_count, "static data's number is out of range");
    if (!kith_input_ok(in)) {
        return NULL;
    }
    const kith_packed_entry *entry = &reader->entries[number];
    *out = (kith_component_static_data){kith_pack_entry_type(reader, entry->type), entry->data};
    return kith_input_require(in, out->type->kind == kind,
                              "a component and a relation are mixed up")
               ? entry
               : NULL;
}
