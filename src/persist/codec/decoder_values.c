/* Reading values. A container grows as its elements are read, so a count alone never makes an
 * allocation. The recursion is bounded by kith_decoder_enter. */
#include "persist/codec/decoder.h"
#include "persist/codec/scan.h"
#include "registry/reflect/values.h"
#include "registry/store.h"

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

static bool read_text(kith_decoder *decoder, const kith_type *type, void *data) {
    const char *text = decoder->is_static && type->kind != KITH_KIND_MODE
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
    case KITH_KIND_MODE:
        return read_text(decoder, type, data);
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

/* NULL, and a loss, if `to` has no such value or record. */
static const char *match_name(kith_decoder *decoder, const kith_type *to, const char *name,
                              uint32_t *handle) {
    const char *found = kith_convert_match_name(decoder->registry, to, name, handle);
    if (!found && to->kind == KITH_KIND_ENUM) {
        kith_record_loss(&decoder->losses, "unknown-value", "'%s' no longer has the value '%s'",
                         to->name, name);
    } else if (!found) {
        kith_record_loss(&decoder->losses, "unknown-definition",
                         "the %s '%s' no longer exists, or is abstract", to->name, name);
    }
    return found;
}

/* From a record or an enum's value to either. */
static bool read_name(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                      void *data) {
    const char *name = NULL;
    uint32_t handle = 0;
    if (from->kind == KITH_KIND_ENUM) {
        const uint32_t position =
            kith_get_below(&decoder->in, from->case_count, "an enum's value is out of range");
        name = kith_input_ok(&decoder->in) ? from->cases[position].name : NULL;
    } else {
        kith_file_string *id = kith_decode_string(decoder);
        handle = id->text && decoder->is_static
                     ? decoder->promise_record(decoder, to, id->text).index
                     : 0;
        name = decoder->is_static ? NULL : id->text;
    }
    if (!name && to->kind == KITH_KIND_ENUM) {
        return kith_record_loss(&decoder->losses, "unknown-value", "'%s' has no value for null",
                                to->name);
    }
    return (!name || match_name(decoder, to, name, &handle)) &&
           memcpy(data, &handle, sizeof handle);
}

static bool read_other_kind(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                            void *data) {
    if (kith_kinds_related(from->kind, KITH_KIND_ENUM) &&
        kith_kinds_related(from->kind, to->kind)) {
        return read_name(decoder, from, to, data);
    }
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

size_t kith_decode_count(kith_decoder *decoder, const kith_type *type) {
    const size_t count =
        kith_get_count(&decoder->in, kith_kind_is(type->kind, KITH_TRAIT_KEYED) ? 2 : 1);
    const bool fits =
        type->kind == KITH_KIND_RANGE ? count == 2 : type->kind != KITH_KIND_OPTIONAL || count < 2;
    return kith_input_require(&decoder->in, fits, "a range or an optional has the wrong length")
               ? count
               : 0;
}

/* Reads a map's key as one of `type`, which is NULL for text. Gives the name that it has today,
 * interned; NULL if it has no place to go. */
static const char *read_key(kith_decoder *decoder, const kith_type *type, const char **saved) {
    const uint8_t *start = decoder->in.at;
    const char *name = *saved = kith_decode_interned(decoder);
    if (!type || !kith_input_ok(&decoder->in)) {
        return name;
    }
    uint32_t handle = 0;
    if (type->kind == KITH_KIND_DEFINITION) {
        kith_static_id id = {0};
        decoder->in.at = start;
        name = decoder->read_definition(decoder, &id) ? kith_static_id_name(decoder->registry, id)
                                                      : NULL;
    } else if (!decoder->is_static) {
        name = match_name(decoder, type, name, &handle);
    } else if (type->kind == KITH_KIND_RECORD) {
        decoder->promise_record(decoder, type, name);
    } else {
        kith_input_require(&decoder->in, kith_type_find_case(type, name) != NULL,
                           "a map's key is no value of its enum");
    }
    if (!name || strcmp(name, *saved) == 0) {
        return name ? *saved : NULL;
    }
    name = kith_store_text(decoder->registry, name);
    kith_input_allocated(&decoder->in, name != NULL);
    return name;
}

static void read_entries(kith_decoder *decoder, kith_cursor *cursor, size_t count,
                         const kith_type *from, const kith_type *to) {
    kith_input *in = &decoder->in;
    const char *previous = NULL;
    for (size_t i = 0; i < count && kith_input_ok(in); i++) {
        const char *saved = NULL;
        const char *key = read_key(decoder, to->key, &saved);
        kith_input_require(in, !previous || strcmp(previous, saved) < 0,
                           "a map's keys are not sorted");
        if (!key) {
            kith_scan_value(decoder, from->element, NULL);
        } else if (read_part(decoder, cursor, key, from->element, to->element)) {
            kith_input_allocated(in, kith_cursor_note_former_key(cursor, saved));
        }
        previous = saved;
    }
    size_t merged = 0;
    if (to->key && kith_input_allocated(in, kith_cursor_sort(cursor, &merged)) && merged) {
        kith_record_loss(&decoder->losses, "duplicate-key",
                         "two keys of a saved %s have become one", from->name);
    }
}

/* NULL on failure, and if a part of a range or an optional has no place to go. */
static const kith_cursor *read_elements(kith_decoder *decoder, const kith_type *from,
                                        const kith_type *to) {
    const size_t count = kith_decode_count(decoder, from);
    kith_cursor *cursor = begin_parts(decoder, to->element);
    if (kith_kind_is(from->kind, KITH_TRAIT_KEYED)) {
        read_entries(decoder, cursor, count, from, to);
    } else {
        for (size_t i = 0; i < count && kith_input_ok(&decoder->in); i++) {
            read_part(decoder, cursor, NULL, from->element, to->element);
        }
    }
    const bool whole = cursor->count == count || !kith_kind_is(to->kind, KITH_TRAIT_INLINE);
    return kith_input_ok(&decoder->in) && whole ? cursor : NULL;
}

/* A lone value into an optional, or into both ends of a range. */
static const kith_cursor *read_wrapped(kith_decoder *decoder, const kith_type *from,
                                       const kith_type *to) {
    kith_cursor *cursor = begin_parts(decoder, to->element);
    if (!read_part(decoder, cursor, NULL, from, to->element)) {
        return NULL;
    }
    if (to->kind != KITH_KIND_RANGE) {
        return cursor;
    }
    void *high = add_part(decoder, cursor, NULL);
    return high && memcpy(high, cursor->parts, cursor->part_size) ? cursor : NULL;
}

static bool read_container(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                           void *data) {
    const kith_cursor *cursor =
        from->kind == to->kind ? read_elements(decoder, from, to) : read_wrapped(decoder, from, to);
    return cursor && kith_input_allocated(&decoder->in,
                                          kith_cursor_finish(cursor, decoder->registry, to, data));
}

/* Out of an optional, its value or the new type's null; out of a range, the number that both ends
 * are. */
static bool read_unwrapped(kith_decoder *decoder, const kith_type *from, const kith_type *to,
                           void *data) {
    const size_t count = kith_decode_count(decoder, from);
    if (count == 0) {
        return kith_kind_is(to->kind, KITH_TRAIT_NULLABLE)
                   ? memset(data, 0, to->size) != NULL
                   : kith_record_loss(&decoder->losses, "wrong-type",
                                      "a saved null cannot become %s", to->name);
    }
    if (count == 1) {
        return kith_decode_value(decoder, from->element, to, data);
    }
    kith_cursor *ends = begin_parts(decoder, to);
    read_part(decoder, ends, NULL, from->element, to);
    read_part(decoder, ends, NULL, from->element, to);
    if (ends->count == 2 && memcmp(ends->parts, ends->parts + to->size, to->size) != 0) {
        return kith_record_loss(&decoder->losses, "out-of-range", "the saved %s does not fit %s",
                                from->name, to->name);
    }
    return ends->count == 2 && memcpy(data, ends->parts, to->size);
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
    const kith_type_field *outer = decoder->field;
    bool whole = true;
    if (from->field_count == 0) {
        kith_get_below(&decoder->in, 1, "a value without fields is not zero");
    }
    for (size_t i = 0; i < from->field_count && kith_input_ok(&decoder->in); i++) {
        const kith_type_field *saved = &from->fields[i];
        const kith_type_field *field =
            from == to ? saved : kith_convert_match_field(KITH_CONVERT_EXACTLY, from, i, to);
        decoder->field = field;
        if (!field) {
            kith_scan_value(decoder, saved->type, NULL);
            kith_record_loss(&decoder->losses, "unknown-field", "'%s' no longer has the field '%s'",
                             to->name, saved->name);
        } else if (!kith_decode_value(decoder, saved->type, field->type, data + field->offset)) {
            whole &= !field->required;
        }
    }
    decoder->field = outer;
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
        if (!kith_kind_is(kind, KITH_TRAIT_INLINE) && !kith_kind_is(to->kind, KITH_TRAIT_INLINE)) {
            return read_other_kind(decoder, from, to, data);
        }
    } else if (kith_kind_is(kind, KITH_TRAIT_PRIMITIVE)) {
        return read_primitive(decoder, to, data);
    } else if (kind == KITH_KIND_ENUM) {
        return read_enum(decoder, from, to, data);
    } else if (kind == KITH_KIND_RECORD) {
        return read_name(decoder, from, to, data);
    }
    if (!kith_decoder_enter(decoder)) {
        return false;
    }
    bool placed = false;
    if (kith_convert_unwraps(from, to)) {
        placed = read_unwrapped(decoder, from, to, data);
    } else if (kith_kind_is_container(to->kind)) {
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
