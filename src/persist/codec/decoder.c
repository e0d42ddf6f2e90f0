#include "persist/codec/decoder.h"

#include "base/text/utf8.h"
#include "persist/codec/scan.h"
#include "registry/reflect/values.h"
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
    entry->type.name = read_part_name(decoder);
    if (kith_kind_is_container(kind)) {
        entry->type.element = kith_decode_type(decoder);
    } else if (kith_kind_has_fields(kind)) {
        read_field_list(decoder, entry);
    } else {
        read_case_list(decoder, entry);
    }
}

static bool is_value_type(const kith_type *type) {
    return !kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY);
}

static bool parts_fit(const kith_type *type) {
    bool fit = !type->element || is_value_type(type->element);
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

kith_status kith_decoder_open(kith_decoder *decoder, const kith_persist_call *call,
                              kith_registry *registry, const void *bytes, size_t size) {
    memset(decoder, 0, sizeof *decoder);
    decoder->allocator = call->allocator;
    decoder->arena.allocator = call->allocator;
    decoder->losses.arena.allocator = call->allocator;
    decoder->registry = registry;
    decoder->is_static = call->format == KITH_FORMAT_PACK;
    const kith_status status = kith_envelope_open(call, bytes, size, &decoder->in);
    if (status != KITH_OK) {
        return status;
    }
    decoder->version = kith_load_u32(decoder->in.start + KITH_SIGNATURE_SIZE);
    read_strings(decoder);
    read_sections(decoder, call);
    read_types(decoder);
    return kith_envelope_close(call, &decoder->in);
}

void kith_decoder_release(kith_decoder *decoder) {
    KITH_ASSERT(decoder->depth == 0);
    kith_losses_release(&decoder->losses);
    kith_arena_release(&decoder->arena);
}

/* Values. A container grows as its elements are read, so a count alone never makes an allocation.
 * The recursion is bounded by kith_decoder_enter. */

static kith_cursor *begin_parts(kith_decoder *decoder, const kith_type *part) {
    kith_cursor *cursor = &decoder->cursors[decoder->depth];
    kith_cursor_begin(cursor, &decoder->arena, part);
    return cursor;
}

/* NULL fails the input. */
static void *add_part(kith_decoder *decoder, kith_cursor *cursor, const char *key) {
    void *part = kith_cursor_add(cursor, key);
    kith_input_allocated(&decoder->in, part != NULL);
    return part;
}

static const kith_any *read_any(kith_decoder *decoder);

static void read_any_items(kith_decoder *decoder, kith_any *draft) {
    draft->count = kith_get_count(&decoder->in, 1);
    if (!kith_decoder_enter(decoder)) {
        return;
    }
    const bool keyed = draft->kind == KITH_ANY_MAP;
    kith_cursor *cursor =
        begin_parts(decoder, kith_type_primitive(decoder->registry, KITH_KIND_ANY));
    for (size_t i = 0; i < draft->count && kith_input_ok(&decoder->in); i++) {
        const kith_any **item = (const kith_any **)add_part(
            decoder, cursor, keyed ? kith_decode_interned(decoder) : NULL);
        if (item) {
            *item = read_any(decoder);
        }
    }
    draft->as.items = (const kith_any *const *)kith_cursor_view(cursor).items;
    draft->keys = keyed ? cursor->keys : NULL;
    decoder->depth--;
}

static const kith_any *read_any(kith_decoder *decoder) {
    kith_input *in = &decoder->in;
    kith_any draft = {.kind = (kith_any_kind)kith_get_below(in, KITH_ANY_MAP + 1,
                                                            "an `any` is of no known kind")};
    switch (draft.kind) {
    case KITH_ANY_NULL:
        return NULL;
    case KITH_ANY_BOOL:
        draft.as.boolean = kith_get_below(in, 2, "a bool is neither 0 nor 1") != 0;
        break;
    case KITH_ANY_INT:
        draft.as.integer = kith_get_signed(in);
        break;
    case KITH_ANY_UINT:
        draft.as.large = kith_get_varint(in);
        kith_input_require(in, draft.as.large > INT64_MAX, "a number does not fit its type");
        break;
    case KITH_ANY_FLOAT:
        draft.as.number = kith_get_f64(in);
        break;
    case KITH_ANY_STRING:
        draft.as.string = kith_decode_interned(decoder);
        break;
    default:
        read_any_items(decoder, &draft);
    }
    const kith_any *any = kith_input_ok(in) ? kith_store_any(decoder->registry, &draft) : NULL;
    kith_input_allocated(in, any != NULL);
    return any;
}

kith_integer kith_decode_integer(kith_input *in, kith_kind kind) {
    KITH_ASSERT(kith_kind_is_integer(kind));
    const uint64_t word = kith_get_varint(in);
    const bool is_signed = kith_kind_is_signed(kind);
    /* Folding the sign into the lowest bit keeps a number within the bits of its type. */
    const unsigned bits = 8 * kith_traits_of(kind)->size;
    if (word > UINT64_MAX >> (64 - bits)) {
        kith_input_refuse(in, "a number does not fit its type");
        return (kith_integer){0, false};
    }
    return is_signed ? (kith_integer){(word >> 1) + (word & 1), word & 1}
                     : (kith_integer){word, false};
}

static const char not_finite[] = "a number is not finite";

/* Floats move as bits, so that a NaN comes back as it was. */
static bool copy_floats(kith_decoder *decoder, size_t count, void *data) {
    const uint32_t exponent = UINT32_C(0x7f800000);
    const uint8_t *bytes = kith_get_bytes(&decoder->in, count * sizeof(float));
    for (size_t i = 0; bytes && i < count; i++) {
        const uint32_t bits = kith_load_u32(bytes + i * sizeof bits);
        if (KITH_UNLIKELY((bits & exponent) == exponent) && decoder->is_static) {
            return kith_input_refuse(&decoder->in, not_finite);
        }
        memcpy((char *)data + i * sizeof bits, &bits, sizeof bits);
    }
    return bytes != NULL;
}

static bool copy_double(kith_decoder *decoder, void *data) {
    const uint64_t exponent = UINT64_C(0x7ff0000000000000);
    const uint64_t bits = kith_get_u64(&decoder->in);
    memcpy(data, &bits, sizeof bits);
    return kith_input_require(&decoder->in, (bits & exponent) != exponent || !decoder->is_static,
                              not_finite);
}

static bool read_text(kith_decoder *decoder, void *data) {
    const char *text = decoder->is_static
                           ? kith_decode_interned(decoder)
                           : kith_decoder_intern(decoder, kith_decode_string(decoder));
    memcpy(data, (const void *)&text, sizeof text);
    return true;
}

static bool read_handle(kith_decoder *decoder, const kith_type *type, void *data) {
    union {
        const kith_any *any;
        kith_static_id id;
        kith_entity entity;
    } value = {0};
    bool placed = true;
    if (type->kind == KITH_KIND_DEFINITION) {
        placed = decoder->read_definition(decoder, &value.id);
    } else if (type->kind == KITH_KIND_ENTITY) {
        placed = decoder->read_entity(decoder, &value.entity);
    } else {
        value.any = read_any(decoder);
    }
    if (placed) {
        memcpy(data, &value, type->size);
    }
    return placed;
}

static bool read_primitive(kith_decoder *decoder, const kith_type *type, void *data) {
    kith_input *in = &decoder->in;
    switch (type->kind) {
    case KITH_KIND_BOOL:
        *(bool *)data = kith_get_below(in, 2, "a bool is neither 0 nor 1") != 0;
        return true;
    case KITH_KIND_F32:
    case KITH_KIND_VEC2:
    case KITH_KIND_VEC3:
    case KITH_KIND_VEC4:
        return copy_floats(decoder, type->size / sizeof(float), data);
    case KITH_KIND_F64:
        return copy_double(decoder, data);
    case KITH_KIND_COLOR: {
        const uint8_t *bytes = kith_get_bytes(in, sizeof(kith_color));
        return bytes && memcpy(data, bytes, sizeof(kith_color));
    }
    case KITH_KIND_STRING:
    case KITH_KIND_ASSET:
        return read_text(decoder, data);
    case KITH_KIND_DEFINITION:
    case KITH_KIND_ENTITY:
    case KITH_KIND_ANY:
        return read_handle(decoder, type, data);
    default:
        return kith_integer_store(type->kind, kith_decode_integer(in, type->kind), data);
    }
}

static bool skip_wrong_type(kith_decoder *decoder, const kith_type *from, const kith_type *to) {
    kith_scan_value(decoder, from, NULL);
    return kith_record_loss(&decoder->losses, "wrong-type", "a saved %s cannot become %s",
                            from->name, to->name);
}

static bool read_other_kind(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                            void *data) {
    if (!kith_kind_is(from->kind, KITH_TRAIT_PRIMITIVE) ||
        !kith_kinds_related(from->kind, to->kind)) {
        return skip_wrong_type(decoder, from, to);
    }
    uint64_t saved[2] = {0};
    KITH_ASSERT(from->size <= sizeof saved);
    read_primitive(decoder, from, saved);
    return kith_convert_scalar(KITH_CONVERT_EXACTLY, (kith_value){from, saved}, to, data) ||
           kith_record_loss(&decoder->losses, "out-of-range", "the saved %s does not fit %s",
                            from->name, to->name);
}

static void clear_entity(kith_entity *entity, void *context) {
    (void)context;
    entity->bits = 0;
}

/* The cursor's next part, with its defaults for the fields a save lacks. False if it is left out.
 */
static bool read_part(kith_decoder *decoder, kith_cursor *cursor, const char *key,
                      const kith_type *from, const kith_type *to) {
    void *data = add_part(decoder, cursor, key);
    if (!data) {
        return false;
    }
    if (decoder->is_static) {
        memset(data, 0, to->size);
    } else {
        memcpy(data, to->initial, to->size);
        if (to->holds_entities) {
            kith_visit_entities(to, data, clear_entity, NULL);
        }
    }
    if (!kith_decode_value(decoder, from, to, data)) {
        kith_cursor_drop(cursor);
        return false;
    }
    return true;
}

/* NULL on failure. */
static const kith_cursor *read_elements(kith_decoder *decoder, const kith_type *from,
                                        const kith_type *to) {
    kith_input *in = &decoder->in;
    const bool keyed = kith_kind_is(from->kind, KITH_TRAIT_KEYED);
    const size_t count = kith_get_count(in, keyed ? 2 : 1);
    kith_cursor *cursor = begin_parts(decoder, to->element);
    const char *previous = NULL;
    for (size_t i = 0; i < count && kith_input_ok(in); i++) {
        const char *key = keyed ? kith_decode_interned(decoder) : NULL;
        kith_input_require(in, !previous || strcmp(previous, key) < 0,
                           "a map's keys are not sorted");
        read_part(decoder, cursor, key, from->element, to->element);
        previous = key;
    }
    return kith_input_ok(in) ? cursor : NULL;
}

static bool read_container(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                           void *data) {
    const kith_cursor *cursor = read_elements(decoder, from, to);
    return cursor && kith_input_allocated(&decoder->in,
                                          kith_cursor_finish(cursor, decoder->registry, to, data));
}

static const kith_type_case *match_case(kith_decoder *decoder, const kith_type *from,
                                        const kith_type *to, size_t position) {
    const kith_type_case *found = kith_convert_match_case(from, position, to);
    if (!found) {
        kith_record_loss(&decoder->losses, "unknown-value", "'%s' no longer has the %s '%s'",
                         to->name, to->kind == KITH_KIND_ENUM ? "value" : "case",
                         from->cases[position].name);
    }
    return found;
}

static bool read_enum(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                      void *data) {
    const uint32_t position =
        kith_get_below(&decoder->in, from->case_count, "an enum's value is out of range");
    const kith_type_case *found =
        kith_input_ok(&decoder->in) ? match_case(decoder, from, to, position) : NULL;
    return found && kith_cursor_finish_case(NULL, decoder->registry, to, found, data);
}

static bool read_variant(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                         void *data) {
    const uint32_t which =
        kith_get_below(&decoder->in, from->case_count + 1, "a variant's case is out of range");
    const kith_type_case *found = NULL;
    kith_cursor *cursor = NULL;
    if (which) {
        const kith_type *saved = from->cases[which - 1].type;
        found = match_case(decoder, from, to, which - 1);
        if (!found) {
            kith_scan_value(decoder, saved, NULL);
            return false;
        }
        cursor = begin_parts(decoder, found->type);
        if (!read_part(decoder, cursor, NULL, saved, found->type)) {
            return false;
        }
    }
    return kith_input_allocated(
        &decoder->in, kith_cursor_finish_case(cursor, decoder->registry, to, found, data));
}

/* False if a required field is lost. */
static bool read_fields(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                        char *data) {
    bool whole = true;
    if (from->field_count == 0) {
        kith_get_below(&decoder->in, 1, "a value without fields is not zero");
    }
    for (size_t i = 0; i < from->field_count && kith_input_ok(&decoder->in); i++) {
        const kith_type_field *saved = &from->fields[i];
        const kith_type_field *field =
            from == to ? saved : kith_convert_match_field(KITH_CONVERT_EXACTLY, from, i, to);
        if (!field) {
            kith_scan_value(decoder, saved->type, NULL);
            kith_record_loss(&decoder->losses, "unknown-field", "'%s' no longer has the field '%s'",
                             to->name, saved->name);
        } else if (!kith_decode_value(decoder, saved->type, field->type, data + field->offset)) {
            whole &= !field->required;
        }
    }
    return whole;
}

/* Without a required field the rest means nothing: three of an item that is gone must not become
 * three of the default item. */
static bool read_struct(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                        char *data) {
    if (decoder->is_static) {
        return read_fields(decoder, from, to, data);
    }
    char *copy = add_part(decoder, begin_parts(decoder, to), NULL);
    return copy && read_fields(decoder, from, to, memcpy(copy, data, to->size)) &&
           memcpy(data, copy, to->size);
}

bool kith_decode_value(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                       void *data) {
    const kith_kind kind = from->kind;
    if (kind != to->kind) {
        return read_other_kind(decoder, from, to, data);
    }
    if (kith_kind_is(kind, KITH_TRAIT_PRIMITIVE)) {
        return read_primitive(decoder, to, data);
    }
    if (kind == KITH_KIND_ENUM) {
        return read_enum(decoder, from, to, data);
    }
    if (!kith_decoder_enter(decoder)) {
        return false;
    }
    bool placed = false;
    if (kith_kind_is_container(kind)) {
        placed = read_container(decoder, from, to, data);
    } else if (kind == KITH_KIND_VARIANT) {
        placed = read_variant(decoder, from, to, data);
    } else {
        KITH_ASSERT(kith_kind_has_fields(kind));
        placed = read_struct(decoder, from, to, data);
    }
    decoder->depth--;
    return placed;
}

bool kith_decode_items(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                       kith_list *out) {
    KITH_ASSERT(to->kind == KITH_KIND_LIST);
    if (from->kind != to->kind) {
        return skip_wrong_type(decoder, from, to);
    }
    if (!kith_decoder_enter(decoder)) {
        return false;
    }
    const kith_cursor *cursor = read_elements(decoder, from, to);
    decoder->depth--;
    *out = cursor ? kith_cursor_view(cursor) : (kith_list){0};
    return cursor != NULL;
}

const void *kith_decode_static(kith_decoder *decoder, const kith_type *type) {
    KITH_ASSERT(decoder->is_static && decoder->depth == 0);
    kith_cursor *cursor = begin_parts(decoder, type);
    read_part(decoder, cursor, NULL, type, type);
    const void *stored = kith_input_ok(&decoder->in)
                             ? kith_store_bytes(decoder->registry, cursor->parts, type->size)
                             : NULL;
    kith_input_allocated(&decoder->in, stored != NULL);
    return stored;
}
