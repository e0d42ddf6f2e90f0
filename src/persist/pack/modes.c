#include "persist/pack/modes.h"

#include "persist/pack/entries.h"
#include "persist/pack/types.h"

static size_t read_component_count(kith_input *in) {
    const size_t count = kith_get_count(in, 1);
    return kith_input_require(in, count <= KITH_MAX_COMPONENTS, "a mode has too many components")
               ? count
               : 0;
}

static void read_removed(kith_pack_reader *reader, kith_mode_static_data *mode) {
    kith_decoder *decoder = &reader->decoder;
    const size_t count = read_component_count(&decoder->in);
    const kith_type **types = kith_decoder_allocate(decoder, count, sizeof(const kith_type *));
    for (size_t i = 0; types && i < count; i++) {
        types[i] = kith_pack_entry_type(
            reader, kith_pack_entry_position(reader, kith_decode_type(decoder)));
        kith_input_require(&decoder->in, types[i]->kind == KITH_KIND_COMPONENT,
                           "a component and a relation are mixed up");
    }
    mode->removed = types;
    mode->removed_count = count;
}

static void read_component(kith_pack_reader *reader, kith_mode_component *component) {
    static const char unfit[] = "a mode sets fields that are out of range or out of order";
    kith_input *in = &reader->decoder.in;
    kith_pack_read_entry(reader, KITH_KIND_COMPONENT, &component->value);
    component->field_count = kith_get_count(in, 1);
    uint32_t *fields =
        kith_decoder_allocate(&reader->decoder, component->field_count, sizeof *fields);
    for (size_t i = 0; fields && i < component->field_count; i++) {
        fields[i] = kith_get_below(in, component->value.type->field_count, unfit);
        kith_input_require(in, i == 0 || fields[i - 1] < fields[i], unfit);
    }
    component->fields = fields;
}

static const char *read_name(kith_decoder *decoder, bool optional) {
    kith_file_string *name = kith_decode_string(decoder);
    return (name->text || !optional) && kith_decoder_require_name(decoder, name) ? name->text
                                                                                 : NULL;
}

static void read_mode(kith_decoder *decoder, uint32_t owner) {
    kith_pack_reader *reader = (kith_pack_reader *)decoder;
    kith_mode_static_data mode = {0};
    mode.name = read_name(decoder, false);
    mode.group = read_name(decoder, true);
    mode.doc = kith_decode_text(decoder);
    mode.formerly = kith_pack_read_names(decoder);
    read_removed(reader, &mode);
    mode.component_count = read_component_count(&decoder->in);
    kith_mode_component *components =
        kith_decoder_allocate(decoder, mode.component_count, sizeof *components);
    for (size_t i = 0; components && i < mode.component_count; i++) {
        read_component(reader, &components[i]);
    }
    mode.components = components;
    kith_input_allocated(&decoder->in, KITH_PUSH(decoder->allocator, &reader->modes,
                                                 (kith_packed_mode){owner, mode}));
}

void kith_pack_read_modes(kith_pack_reader *reader) {
    kith_decode_attributes(&reader->decoder, KITH_SECTION_PACKED_MODES, KITH_MAX_RESOLVED,
                           read_mode);
}

void kith_pack_take_modes(kith_pack_reader *reader, size_t position,
                          kith_entity_static_data *draft) {
    kith_input *in = &reader->decoder.in;
    const size_t first = reader->modes_taken;
    while (reader->modes_taken < reader->modes.count &&
           reader->modes.items[reader->modes_taken].owner == position) {
        reader->modes_taken++;
    }
    const size_t count = reader->modes_taken - first;
    kith_mode_static_data *modes =
        count && kith_input_require(in, count <= KITH_MAX_MODES, "a definition has too many modes")
            ? kith_decoder_allocate(&reader->decoder, count, sizeof *modes)
            : NULL;
    for (size_t i = 0; modes && i < count; i++) {
        modes[i] = reader->modes.items[first + i].mode;
        for (size_t at = 0; at < i; at++) {
            kith_input_require(in, strcmp(modes[at].name, modes[i].name) != 0,
                               "a definition has two modes of one name");
        }
    }
    draft->modes = modes;
    draft->mode_count = modes ? count : 0;
}
