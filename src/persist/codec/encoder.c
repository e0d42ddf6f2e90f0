/* Strings and types are numbered in order of first use, so the bytes depend on
 * the content alone and never on addresses. */
#include "persist/codec/encoder.h"

#include "registry/records.h"
#include "registry/reflect/cursor.h"
#include "registry/reflect/values.h"
#include "registry/reflect/walk.h"
#include "registry/store.h"

void kith_encoder_init(kith_encoder *encoder, const kith_allocator *allocator,
                       const kith_registry *registry) {
    *encoder = (kith_encoder){.allocator = allocator,
                              .registry = registry,
                              .arena = {.allocator = allocator},
                              .type_table = {.allocator = allocator}};
    for (size_t i = 0; i < KITH_SECTION_COUNT; i++) {
        encoder->sections[i].allocator = allocator;
    }
}

void kith_encoder_release(kith_encoder *encoder) {
    kith_arena_release(&encoder->arena);
    kith_dictionary_release(encoder->allocator, &encoder->strings);
    kith_numbering_release(encoder->allocator, &encoder->type_numbers);
    KITH_VECTOR_RELEASE(encoder->allocator, &encoder->types);
    kith_output_release(&encoder->type_table);
    for (size_t i = 0; i < KITH_SECTION_COUNT; i++) {
        kith_output_release(&encoder->sections[i]);
    }
}

uint32_t kith_encoder_string(kith_encoder *encoder, const char *text) {
    if (!text) {
        return 0;
    }
    const size_t length = strlen(text);
    uint32_t number = kith_dictionary_find(&encoder->strings, text, length);
    if (!number) {
        const char *copy = kith_arena_string(&encoder->arena, text, length);
        number =
            copy ? kith_dictionary_add(encoder->allocator, &encoder->strings, copy, length) : 0;
        kith_encoder_allocated(encoder, number != 0);
    }
    return number;
}

void kith_encode_string(kith_encoder *encoder, kith_output *out, const char *text) {
    kith_put_varint(out, kith_encoder_string(encoder, text));
}

/* Recursive, but a type's name nests at most KITH_MAX_DEPTH containers. */
uint32_t kith_encoder_type(kith_encoder *encoder, const kith_type *type) {
    if (kith_is_type_reference(type->kind)) {
        return (uint32_t)type->kind;
    }
    if (type == kith_type_identifier(encoder->registry)) {
        return KITH_TYPE_REFERENCE_IDENTIFIER;
    }
    if (type == kith_type_unsaved(encoder->registry)) {
        return KITH_TYPE_REFERENCE_UNSAVED;
    }
    const uint64_t key = type->key ? kith_encoder_type(encoder, type->key) : 0;
    const uint64_t identity = kith_kind_is_container(type->kind)
                                  ? key << 32 | kith_encoder_type(encoder, type->element)
                                  : (uintptr_t)type;
    const uint32_t number =
        KITH_RESERVE(encoder->allocator, &encoder->types, 1)
            ? kith_numbering_add(encoder->allocator, &encoder->type_numbers, type->kind, identity)
            : 0;
    if (!kith_encoder_allocated(encoder, number != 0)) {
        return 0;
    }
    if (number > encoder->types.count) {
        encoder->types.items[encoder->types.count++] = type;
    }
    return KITH_TYPE_REFERENCE_TABLE + number - 1;
}

static void write_type(kith_encoder *encoder, const kith_type *type) {
    kith_output *out = &encoder->type_table;
    kith_put_varint(out, type->kind);
    kith_encode_string(encoder, out, type->name);
    if (kith_kind_is_container(type->kind)) {
        kith_put_varint(out, kith_encoder_type(encoder, type->element));
        return;
    }
    kith_put_varint(out, type->field_count + type->case_count);
    for (size_t i = 0; i < type->field_count; i++) {
        kith_encode_string(encoder, out, type->fields[i].name);
        kith_put_varint(out, kith_encoder_type(encoder, type->fields[i].type));
    }
    for (size_t i = 0; i < type->case_count; i++) {
        kith_encode_string(encoder, out, type->cases[i].name);
        if (type->kind == KITH_KIND_VARIANT) {
            kith_put_varint(out, kith_encoder_type(encoder, type->cases[i].type));
        }
    }
}

void kith_encoder_close_types(kith_encoder *encoder) {
    while (encoder->written_count < encoder->types.count) {
        write_type(encoder, encoder->types.items[encoder->written_count++]);
    }
}

kith_output *kith_encode_attribute(kith_encoder *encoder, kith_section_id section, size_t owner) {
    kith_put_varint(&encoder->sections[section], owner);
    return &encoder->sections[section];
}

/* Numbers their names, which must precede the writing of the strings, and counts them. */
static size_t name_sections(kith_encoder *encoder) {
    size_t count = 0;
    for (size_t i = 0; i < KITH_SECTION_COUNT; i++) {
        kith_encoder_allocated(encoder, encoder->sections[i].status != KITH_ERROR_MEMORY);
        if (encoder->sections[i].size) {
            kith_encoder_string(encoder, kith_section_name((kith_section_id)i));
            count++;
        }
    }
    return count;
}

static void write_sections(kith_encoder *encoder, kith_output *out, size_t count) {
    kith_put_varint(out, count);
    for (size_t i = 0; i < KITH_SECTION_COUNT; i++) {
        if (encoder->sections[i].size) {
            kith_encode_string(encoder, out, kith_section_name((kith_section_id)i));
            kith_put_varint(out, encoder->sections[i].size);
            kith_put_output(out, &encoder->sections[i]);
        }
    }
}

kith_status kith_encoder_finish(kith_encoder *encoder, const kith_persist_call *call,
                                const kith_output *const *parts, size_t count, kith_buffer *out) {
    kith_encoder_close_types(encoder);
    const size_t section_count = name_sections(encoder);
    if (encoder->out_of_memory) {
        return KITH_ERROR_MEMORY;
    }
    kith_output tables = {.allocator = encoder->allocator};
    kith_put_varint(&tables, encoder->strings.keys.count);
    for (size_t i = 0; i < encoder->strings.keys.count; i++) {
        const kith_key *string = &encoder->strings.keys.items[i];
        kith_put_bytes(&tables, string->text, string->length + 1);
    }
    write_sections(encoder, &tables, section_count);
    kith_put_varint(&tables, encoder->types.count);
    kith_put_output(&tables, &encoder->type_table);

    const kith_output *all[7] = {&tables};
    KITH_ASSERT(count < KITH_COUNT(all));
    for (size_t i = 0; i < count; i++) {
        all[i + 1] = parts[i];
    }
    const kith_status status = kith_envelope_seal(call, all, count + 1, out);
    kith_output_release(&tables);
    return status;
}

/* Values. What a game put in a component may be anything, so it is checked on the way: a save that
 * is written can be read. The recursion is bounded by KITH_MAX_ENCODED_DEPTH. */

static bool require(kith_encoder *encoder, bool condition, const char *problem) {
    if (!condition && !encoder->problem) {
        encoder->problem = problem;
    }
    return !encoder->problem;
}

static bool enter(kith_encoder *encoder, const kith_output *out) {
    if (out->status != KITH_OK ||
        !require(encoder, encoder->depth < KITH_MAX_ENCODED_DEPTH, "a value nested too deep")) {
        return false;
    }
    encoder->depth++;
    return true;
}

static bool put_count(kith_encoder *encoder, kith_output *out, size_t count, bool present) {
    kith_put_varint(out, count);
    return require(encoder, present || count == 0, "a list or map whose items are NULL");
}

static void put_key(kith_encoder *encoder, kith_output *out, const char *key) {
    require(encoder, key != NULL, "a map with a NULL key");
    kith_encode_string(encoder, out, key);
}

static void put_words(kith_output *out, const void *data, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)data + i * sizeof bits, sizeof bits);
        kith_put_word(out, bits, sizeof bits);
    }
}

static void put_double(kith_output *out, const void *data) {
    uint64_t bits = 0;
    memcpy(&bits, data, sizeof bits);
    kith_put_word(out, bits, sizeof bits);
}

static void put_integer(kith_output *out, kith_kind kind, const void *data) {
    const kith_integer integer = kith_integer_load(kind, data);
    kith_put_varint(out, kith_kind_is_signed(kind) ? integer.magnitude * 2 - integer.negative
                                                   : integer.magnitude);
}

static const char *definition_name(kith_encoder *encoder, kith_static_id id) {
    id = encoder->vet_definition ? encoder->vet_definition(encoder, id) : id;
    const char *name = kith_static_id_name(encoder->registry, id);
    require(encoder, name || kith_static_id_is_null(id), "a definition's id that does not exist");
    return name;
}

void kith_encode_definition(kith_encoder *encoder, kith_output *out, kith_static_id id) {
    kith_encode_string(encoder, out, definition_name(encoder, id));
}

static const char *record_name(kith_encoder *encoder, const kith_type *type, kith_record record) {
    kith_record_info info = {0};
    if (kith_record_is_null(record) ||
        !require(encoder, kith_record_describe(encoder->registry, record, &info),
                 "a record's handle that does not exist")) {
        return NULL;
    }
    require(encoder,
            strcmp(info.type_name, type->name) == 0 ||
                kith_names_contain(type->formerly, info.type_name),
            "a record of another type");
    if (encoder->losses && (info.deleted || info.abstract)) {
        kith_record_warning(encoder->losses, "unknown-definition",
                            "the %s '%s' %s, so a restore will miss it", type->name, info.name,
                            info.deleted ? "no longer exists" : "is abstract");
    }
    return info.name;
}

static void put_any(kith_encoder *encoder, kith_output *out, const kith_any *any);

static void put_any_items(kith_encoder *encoder, kith_output *out, const kith_any *any) {
    const bool keyed = any->kind == KITH_ANY_MAP;
    if (!put_count(encoder, out, any->count, any->as.items && (!keyed || any->keys)) ||
        !enter(encoder, out)) {
        return;
    }
    for (size_t i = 0; i < any->count; i++) {
        if (keyed) {
            put_key(encoder, out, any->keys[i]);
        }
        put_any(encoder, out, any->as.items[i]);
    }
    encoder->depth--;
}

static void put_any(kith_encoder *encoder, kith_output *out, const kith_any *any) {
    const kith_any_kind kind = kith_any_kind_of(any);
    kith_put_varint(out, kind);
    switch (kind) {
    case KITH_ANY_NULL:
        break;
    case KITH_ANY_BOOL:
        kith_put_varint(out, any->as.boolean);
        break;
    case KITH_ANY_INT:
        kith_put_signed(out, any->as.integer);
        break;
    case KITH_ANY_UINT:
        require(encoder, any->as.large > INT64_MAX, "a KITH_ANY_UINT that fits KITH_ANY_INT");
        kith_put_varint(out, any->as.large);
        break;
    case KITH_ANY_FLOAT:
        put_double(out, &any->as.number);
        break;
    case KITH_ANY_STRING:
        require(encoder, any->as.string != NULL, "a KITH_ANY_STRING that is NULL");
        kith_encode_string(encoder, out, any->as.string);
        break;
    case KITH_ANY_LIST:
    case KITH_ANY_MAP:
        put_any_items(encoder, out, any);
        break;
    default:
        require(encoder, false, "an `any` of no known kind");
    }
}

/* Also an owned list, which starts as a shared one does. */
static void put_elements(kith_encoder *encoder, kith_output *out, kith_value value) {
    kith_contents contents = kith_contents_of(value);
    const kith_type *element = value.type->element;
    const bool keyed = kith_kind_is(value.type->kind, KITH_TRAIT_KEYED);
    put_count(encoder, out, contents.count,
              (contents.data || element->size == 0) && (contents.keys || !keyed));
    contents.data = contents.data ? contents.data : "";
    for (size_t i = 0; i < contents.count && !encoder->problem; i++) {
        if (keyed) {
            put_key(encoder, out, contents.keys[i]);
        }
        if (keyed && i > 0 && !encoder->problem) {
            require(encoder, strcmp(contents.keys[i - 1], contents.keys[i]) < 0,
                    "a map whose keys are not sorted");
        }
        kith_encode_value(encoder, out, element, kith_contents_at(&contents, i).data);
    }
}

/* What a key is called since the reloads that came after its map was made. */
static const char *present_key(kith_encoder *encoder, const kith_type *type, const char *key) {
    const kith_static_id id =
        kith_stored_id(encoder->registry, type->row ? type->name : NULL, key, strlen(key));
    const char *name = !id.index   ? NULL
                       : type->row ? record_name(encoder, type, kith_record_of(id))
                                   : definition_name(encoder, id);
    return name ? name : key;
}

/* A live map whose keys are ids. */
static void put_rekeyed(kith_encoder *encoder, kith_output *out, kith_value value) {
    const kith_contents contents = kith_contents_of(value);
    kith_arena scratch = {.allocator = encoder->allocator};
    kith_cursor cursor = {0};
    kith_cursor_begin(&cursor, &scratch, contents.element);
    const bool whole = contents.keys && contents.data;
    for (size_t i = 0; whole && i < contents.count; i++) {
        const char *key = contents.keys[i];
        void *part = require(encoder, key != NULL, "a map with a NULL key")
                         ? kith_cursor_add(&cursor, present_key(encoder, value.type->key, key))
                         : NULL;
        if (key && !encoder->problem && kith_encoder_allocated(encoder, part != NULL)) {
            memcpy(part, kith_contents_at(&contents, i).data, cursor.part_size);
            kith_encoder_allocated(encoder, kith_cursor_note_former_key(&cursor, key));
        }
    }
    size_t merged = 0;
    if (kith_encoder_allocated(encoder, kith_cursor_sort(&cursor, &merged)) && merged) {
        kith_record_warning(encoder->losses, "duplicate-key",
                            "two keys of a %s have become one, so only one entry is saved",
                            value.type->name);
    }
    const kith_map map = {cursor.keys, cursor.parts, cursor.count};
    put_elements(encoder, out, whole ? (kith_value){value.type, &map} : value);
    kith_arena_release(&scratch);
}

static void put_variant(kith_encoder *encoder, kith_output *out, kith_value value) {
    const kith_type_case *chosen = NULL;
    const bool known = kith_value_case(value, &chosen);
    kith_put_varint(out, chosen ? (size_t)(chosen - value.type->cases) + 1 : 0);
    if (require(encoder, known, "a variant's case out of range") && chosen) {
        const kith_value fields = kith_case_fields(value);
        if (require(encoder, fields.data || fields.type->size == 0,
                    "a variant without its fields")) {
            kith_encode_value(encoder, out, fields.type, fields.data ? fields.data : "");
        }
    }
}

static void put_fields(kith_encoder *encoder, kith_output *out, const kith_type *type,
                       const char *data) {
    /* Every value takes a byte, so the work of reading a file is bounded by its size. */
    if (type->field_count == 0) {
        kith_put_varint(out, 0);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        kith_encode_value(encoder, out, type->fields[i].type, data + type->fields[i].offset);
    }
}

static void put_nested(kith_encoder *encoder, kith_output *out, const kith_type *type,
                       const void *data) {
    if (!enter(encoder, out)) {
        return;
    }
    if (type->key && type->key->kind != KITH_KIND_ENUM && encoder->vet_definition) {
        put_rekeyed(encoder, out, (kith_value){type, data});
    } else if (kith_kind_is_container(type->kind)) {
        put_elements(encoder, out, (kith_value){type, data});
    } else if (type->kind == KITH_KIND_VARIANT) {
        put_variant(encoder, out, (kith_value){type, data});
    } else {
        KITH_ASSERT(kith_kind_has_fields(type->kind));
        put_fields(encoder, out, type, data);
    }
    encoder->depth--;
}

/* The kinds that are one pointer or one handle. */
static void put_handle(kith_encoder *encoder, kith_output *out, const kith_type *type,
                       const void *data) {
    union {
        const char *string;
        const kith_any *any;
        kith_static_id id;
        kith_record record;
        kith_entity entity;
        uint32_t position;
    } value = {0};
    memcpy(&value, data, type->size);
    if (type->kind == KITH_KIND_ANY) {
        put_any(encoder, out, value.any);
    } else if (type->kind == KITH_KIND_DEFINITION) {
        kith_encode_definition(encoder, out, value.id);
    } else if (type->kind == KITH_KIND_ENTITY) {
        kith_put_varint(out, encoder->number_entity(encoder, value.entity));
    } else if (type->kind == KITH_KIND_RECORD) {
        kith_encode_string(encoder, out, record_name(encoder, type, value.record));
    } else if (type->kind == KITH_KIND_ENUM) {
        require(encoder, value.position < type->case_count, "an enum's value out of range");
        kith_put_varint(out, value.position);
    } else {
        KITH_ASSERT(kith_kinds_related(type->kind, KITH_KIND_STRING));
        kith_encode_string(encoder, out, value.string);
    }
}

void kith_encode_value(kith_encoder *encoder, kith_output *out, const kith_type *type,
                       const void *data) {
    const kith_kind kind = type->kind;
    if (kith_kind_is_integer(kind)) {
        put_integer(out, kind, data);
    } else if (kind == KITH_KIND_F32 || kith_kind_is_vector(kind)) {
        put_words(out, data, type->size / sizeof(float));
    } else if (kind == KITH_KIND_F64) {
        put_double(out, data);
    } else if (kind == KITH_KIND_BOOL) {
        kith_put_varint(out, *(const uint8_t *)data != 0);
    } else if (kind == KITH_KIND_COLOR) {
        kith_put_bytes(out, data, sizeof(kith_color));
    } else if (!kith_kind_is(kind, KITH_TRAIT_NESTED)) {
        put_handle(encoder, out, type, data);
    } else {
        put_nested(encoder, out, type, data);
    }
}
