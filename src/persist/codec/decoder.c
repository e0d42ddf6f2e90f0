#include "persist/codec/decoder.h"

#include "base/text/utf8.h"
#include "registry/store.h"

void *kith_decoder_allocate(kith_decoder *decoder, size_t count, size_t size) {
    if (!kith_input_ok(&decoder->in)) {
        return NULL;
    }
    void *memory = kith_arena_zeroed(&decoder->arena, count, size);
    kith_input_allocated(&decoder->in, memory != NULL);
    return memory;
}

const char *kith_decoder_intern(kith_decoder *decoder, kith_file_string *string) {
    if (string->text && !string->interned) {
        const char *copy = kith_store_string(decoder->registry, string->text, string->length);
        if (!copy) {
            kith_input_fail(&decoder->in, KITH_ERROR_MEMORY);
            return NULL;
        }
        string->text = copy;
        string->interned = true;
    }
    return string->text;
}

static const char *required(kith_decoder *decoder, const char *text) {
    return kith_input_require(&decoder->in, text != NULL, "a string is missing") ? text : "";
}

const char *kith_decode_text(kith_decoder *decoder) {
    return required(decoder, kith_decode_string(decoder)->text);
}

const char *kith_decode_interned(kith_decoder *decoder) {
    return required(decoder, kith_decoder_intern(decoder, kith_decode_string(decoder)));
}

bool kith_decoder_require_name(kith_decoder *decoder, kith_file_string *string) {
    if (!string->is_name) {
        string->is_name = string->text && !kith_name_problem(string->text, string->length);
    }
    return kith_input_require(&decoder->in, string->is_name, "a name is not valid");
}

const kith_type *kith_decode_type(kith_decoder *decoder) {
    const uint32_t number =
        kith_get_below(&decoder->in, KITH_TYPE_REFERENCE_TABLE + decoder->type_count,
                       "a type's number is out of range");
    if (number >= KITH_TYPE_REFERENCE_TABLE) {
        return &decoder->types[number - KITH_TYPE_REFERENCE_TABLE].type;
    }
    if (number == KITH_TYPE_REFERENCE_UNSAVED && decoder->version > 1) {
        return kith_type_unsaved(decoder->registry);
    }
    if (number == KITH_TYPE_REFERENCE_IDENTIFIER ||
        !kith_input_require(&decoder->in, number != KITH_KIND_NONE, "a type is missing")) {
        return kith_type_identifier(decoder->registry);
    }
    return kith_type_primitive(decoder->registry, (kith_kind)number);
}

static void read_strings(kith_decoder *decoder) {
    kith_input *in = &decoder->in;
    const size_t count = (size_t)kith_get_count(in, 1) + 1;
    kith_file_string *strings = kith_decoder_allocate(decoder, count, sizeof *strings);
    if (!strings) {
        return;
    }
    decoder->strings = strings;
    decoder->string_count = count;
    const uint8_t *first = in->at;
    for (size_t i = 1; i < count; i++) {
        const uint8_t *end = memchr(in->at, 0, kith_input_left(in));
        if (!end) {
            kith_input_refuse(in, "a string has no end");
            return;
        }
        strings[i].text = (const char *)in->at;
        strings[i].length = (uint32_t)(end - in->at);
        in->at = end + 1;
    }
    const size_t size = (size_t)(in->at - first);
    kith_input_require(
        in, !decoder->is_static || kith_utf8_valid_prefix((const char *)first, size) == size,
        "a string is not UTF-8");
}

/* Interned, so that most names match the registry's by their address. Those in a save may come from
 * C, where the rule for names does not hold. */
static const char *read_part_name(kith_decoder *decoder) {
    kith_file_string *string = kith_decode_string(decoder);
    if (decoder->is_static) {
        kith_decoder_require_name(decoder, string);
    }
    return required(decoder, kith_decoder_intern(decoder, string));
}

static void read_field_list(kith_decoder *decoder, kith_file_type *entry) {
    const size_t count = kith_get_count(&decoder->in, 2);
    entry->fields = count ? kith_decoder_allocate(decoder, count, sizeof *entry->fields) : NULL;
    entry->type.fields = entry->fields;
    entry->type.field_count = entry->fields ? count : 0;
    for (size_t i = 0; i < entry->type.field_count; i++) {
        entry->fields[i].name = read_part_name(decoder);
        entry->fields[i].type = kith_decode_type(decoder);
    }
}

static void read_case_list(kith_decoder *decoder, kith_file_type *entry) {
    const size_t count = kith_get_count(&decoder->in, 1);
    entry->cases = count ? kith_decoder_allocate(decoder, count, sizeof *entry->cases) : NULL;
    entry->type.cases = entry->cases;
    entry->type.case_count = entry->cases ? count : 0;
    for (size_t i = 0; i < entry->type.case_count; i++) {
        entry->cases[i].name = read_part_name(decoder);
        if (entry->type.kind == KITH_KIND_VARIANT) {
            entry->cases[i].type = kith_decode_type(decoder);
        }
    }
}

static void read_type(kith_decoder *decoder, kith_file_type *entry) {
    static const char unknown[] = "a type is of no known kind";
    const kith_kind kind = (kith_kind)kith_get_below(&decoder->in, KITH_KIND_LIMIT, unknown);
    if (!kith_input_require(&decoder->in, !kith_is_type_reference(kind), unknown)) {
        return;
    }
    entry->type.kind = kind;
    /* A container's is made of those of its parts, and may have a space. */
    entry->type.name =
        kith_kind_is_container(kind) ? kith_decode_interned(decoder) : read_part_name(decoder);
    if (kith_kind_is_container(kind)) {
        entry->type.element = kith_decode_type(decoder);
    } else if (kith_kind_has_fields(kind)) {
        read_field_list(decoder, entry);
    } else if (kith_kind_is(kind, KITH_TRAIT_CASES)) {
        read_case_list(decoder, entry);
    } else {
        kith_get_below(&decoder->in, 1, "a type has parts that its kind cannot");
        entry->type.size = kith_traits_of(kind)->size;
    }
}

static bool is_value_type(const kith_type *type) {
    return !kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY);
}

static bool parts_fit(const kith_type *type) {
    bool fit = !type->element || kith_container_takes(type->kind, type->element);
    for (size_t i = 0; i < type->field_count; i++) {
        fit &= is_value_type(type->fields[i].type);
    }
    for (size_t i = 0; i < type->case_count; i++) {
        fit &= !type->cases[i].type || type->cases[i].type->kind == KITH_KIND_STRUCT;
    }
    return fit;
}

static void read_types(kith_decoder *decoder) {
    kith_input *in = &decoder->in;
    const size_t count = kith_get_count(in, 3);
    decoder->types = kith_decoder_allocate(decoder, count, sizeof *decoder->types);
    decoder->type_count = decoder->types ? count : 0;
    for (size_t i = 0; i < count && kith_input_ok(in); i++) {
        read_type(decoder, &decoder->types[i]);
    }
    for (size_t i = 0; i < count && kith_input_ok(in); i++) {
        kith_input_require(in, parts_fit(&decoder->types[i].type),
                           "a type has a part of the wrong kind");
    }
}

static void read_sections(kith_decoder *decoder, const kith_persist_call *call) {
    kith_input *in = &decoder->in;
    for (size_t count = decoder->version > 1 ? kith_get_count(in, 2) : 0; count--;) {
        const char *name = kith_decode_text(decoder);
        const size_t size = kith_get_count(in, 1);
        if (!kith_input_ok(in)) {
            return;
        }
        const uint8_t *bytes = kith_get_bytes(in, size);
        const kith_section_id section = kith_section_find(call->format, name);
        if (section == KITH_SECTION_COUNT) {
            kith_input_fail(in,
                            kith_persist_call_fail(
                                call, KITH_ERROR_VERSION, "version",
                                "the file needs a newer Kith: it has the section '%.64s'", name));
        } else if (kith_input_require(in, !decoder->sections[section].start,
                                      "a section comes twice")) {
            decoder->sections[section] =
                (kith_input){.start = in->start, .at = bytes, .end = in->at};
        }
    }
}

void kith_decode_attributes(kith_decoder *decoder, kith_section_id section, size_t owner_count,
                            kith_attribute_reader read) {
    kith_input *in = &decoder->in;
    if (!kith_input_ok(in) || !decoder->sections[section].start) {
        return;
    }
    const kith_input body = *in;
    for (*in = decoder->sections[section]; kith_input_left(in);) {
        const uint32_t owner = kith_get_below(in, owner_count, "an attribute is about nothing");
        if (kith_input_ok(in)) {
            read(decoder, owner);
        }
    }
    if (kith_input_ok(in)) {
        *in = body;
    }
}

kith_status kith_decoder_open_sections(kith_decoder *decoder, const kith_persist_call *call,
                                       const void *bytes, size_t size) {
    memset(decoder, 0, sizeof *decoder);
    decoder->allocator = call->allocator;
    decoder->arena.allocator = call->allocator;
    decoder->losses.arena.allocator = call->allocator;
    decoder->is_static = call->format == KITH_FORMAT_PACK;
    const kith_status status = kith_envelope_open(call, bytes, size, &decoder->in);
    if (status != KITH_OK) {
        return status;
    }
    decoder->version = kith_load_u32(decoder->in.start + KITH_SIGNATURE_SIZE);
    read_strings(decoder);
    read_sections(decoder, call);
    return kith_envelope_close(call, &decoder->in);
}

kith_status kith_decoder_open(kith_decoder *decoder, const kith_persist_call *call,
                              kith_registry *registry, const void *bytes, size_t size) {
    const kith_status status = kith_decoder_open_sections(decoder, call, bytes, size);
    if (status != KITH_OK) {
        return status;
    }
    decoder->registry = registry;
    read_types(decoder);
    return kith_envelope_close(call, &decoder->in);
}

void kith_decoder_release(kith_decoder *decoder) {
    KITH_ASSERT(decoder->depth == 0);
    kith_losses_release(&decoder->losses);
    kith_arena_release(&decoder->arena);
}
