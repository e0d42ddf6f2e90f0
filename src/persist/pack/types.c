#include "persist/pack/types.h"

#include "registry/adopt.h"
#include "registry/store.h"

/* What is known of each type while it is laid out. */
typedef struct progress {
    uint16_t height; /* structs by value, itself included; 0 until it is laid out */
    bool is_case;
} progress;

kith_names kith_pack_read_names(kith_decoder *decoder) {
    const size_t count = kith_get_count(&decoder->in, 1);
    const char **items = count ? kith_decoder_allocate(decoder, count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < count; i++) {
        kith_file_string *name = kith_decode_string(decoder);
        items[i] = kith_decoder_require_name(decoder, name) ? name->text : "";
    }
    return (kith_names){items, items ? count : 0};
}

static size_t position_of(const kith_decoder *decoder, const kith_type *type) {
    return (size_t)(kith_decoder_file_type(decoder, type) - decoder->types);
}

/* Whether `name` is the three parts joined. */
static bool is_joined(const char *name, const char *first, const char *second, const char *third) {
    const size_t first_length = strlen(first);
    const size_t second_length = strlen(second);
    return strncmp(name, first, first_length) == 0 &&
           strncmp(name + first_length, second, second_length) == 0 &&
           strcmp(name + first_length + second_length, third) == 0;
}

/* What a field or a container may hold: not a variant's case. */
static bool is_nameable(const kith_pack_reader *reader, const kith_type *type) {
    return !kith_kind_is(type->kind, KITH_TRAIT_DECLARED) ||
           position_of(&reader->decoder, type) < reader->declared_count;
}

static bool container_fits(const kith_pack_reader *reader, const kith_type *type) {
    size_t depth = 0;
    for (const kith_type *inner = type; inner->element && depth <= KITH_MAX_DEPTH; depth++) {
        inner = inner->element;
    }
    const char *word = kith_traits_of(type->kind)->name;
    return depth <= KITH_MAX_DEPTH && is_nameable(reader, type->element) &&
           strncmp(type->name, word, strlen(word)) == 0 &&
           is_joined(type->name + strlen(word), "<", type->element->name, ">");
}

static bool parts_fit(const kith_pack_reader *reader, const kith_type *type, progress *all) {
    bool fit = type->kind != KITH_KIND_ENUM || type->case_count > 0;
    for (size_t i = 0; i < type->field_count; i++) {
        fit &= is_nameable(reader, type->fields[i].type);
    }
    for (size_t i = 0; fit && type->kind == KITH_KIND_VARIANT && i < type->case_count; i++) {
        const kith_type *fields = type->cases[i].type;
        progress *state = &all[position_of(&reader->decoder, fields)];
        fit = !is_nameable(reader, fields) && !state->is_case &&
              is_joined(fields->name, type->name, ".", type->cases[i].name);
        state->is_case = true;
    }
    return fit;
}

static bool declared_name_fits(const kith_pack_reader *reader, size_t position) {
    const kith_decoder *decoder = &reader->decoder;
    const char *name = decoder->types[position].type.name;
    return (position == 0 || strcmp(decoder->types[position - 1].type.name, name) < 0) &&
           strcmp(name, KITH_IDENTIFIER_NAME) != 0 &&
           !kith_type_find_primitive(decoder->registry, name, strlen(name));
}

/* The declared types come first, sorted; then their containers and cases. */
static void check_types(kith_pack_reader *reader, progress *all) {
    kith_decoder *decoder = &reader->decoder;
    size_t components = 0;
    for (size_t i = 0; i < decoder->type_count && kith_input_ok(&decoder->in); i++) {
        const kith_type *type = &decoder->types[i].type;
        const bool declared = i < reader->declared_count;
        const bool fits = kith_kind_is_container(type->kind)
                              ? !declared && container_fits(reader, type)
                              : (declared ? declared_name_fits(reader, i) : all[i].is_case) &&
                                    parts_fit(reader, type, all);
        kith_input_require(&decoder->in, fits, "the types do not make a schema");
        components += kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY);
    }
    kith_input_require(&decoder->in, components <= KITH_MAX_COMPONENT_TYPES,
                       "there are too many component types");
}

static bool names_differ(const kith_type *type) {
    for (size_t i = 1; i < type->field_count + type->case_count; i++) {
        const uint32_t left = type->by_name[i - 1];
        const uint32_t right = type->by_name[i];
        if (type->field_count ? type->fields[left].name == type->fields[right].name
                              : type->cases[left].name == type->cases[right].name) {
            return false;
        }
    }
    return true;
}

/* The recursion is bounded by `depth`, which also stops a struct within itself. */
static void lay_out(kith_decoder *decoder, size_t position, progress *all, size_t depth) {
    static const char too_deep[] = "structs contain themselves or are nested too deep";
    kith_input *in = &decoder->in;
    kith_file_type *stored = &decoder->types[position];
    if (all[position].height || !kith_input_require(in, depth <= KITH_MAX_DEPTH, too_deep)) {
        return;
    }
    uint16_t below = 0;
    for (size_t i = 0; i < stored->type.field_count; i++) {
        if (stored->fields[i].type->kind == KITH_KIND_STRUCT) {
            const size_t inner = position_of(decoder, stored->fields[i].type);
            lay_out(decoder, inner, all, depth + 1);
            below = all[inner].height > below ? all[inner].height : below;
        }
    }
    if (!kith_input_require(in, below <= KITH_MAX_DEPTH, too_deep)) {
        return;
    }
    const kith_status status = kith_type_lay_out(decoder->registry, &stored->type, stored->fields);
    if (kith_input_allocated(in, status != KITH_ERROR_MEMORY) &&
        kith_input_require(in, status == KITH_OK, "a type is larger than 64 KiB")) {
        kith_input_require(in, names_differ(&stored->type), "a type has two parts of one name");
    }
    all[position].height = (uint16_t)(below + 1);
}

static void complete_container(kith_decoder *decoder, kith_type *type) {
    const kith_type *draft = kith_type_draft_container(&decoder->arena, type->kind, type->element);
    if (kith_input_allocated(&decoder->in, draft != NULL)) {
        *type = *draft;
    }
}

static kith_value read_bound(kith_decoder *decoder) {
    const kith_type *type = kith_decode_type(decoder);
    kith_input_require(&decoder->in, kith_kind_is(type->kind, KITH_TRAIT_NUMBER),
                       "a bound is no number");
    return (kith_value){type, kith_decode_static(decoder, type)};
}

static void read_field(kith_decoder *decoder, const kith_type *holder, kith_type_field *field) {
    field->doc = kith_decode_text(decoder);
    field->formerly = kith_pack_read_names(decoder);
    field->has = kith_pack_read_names(decoder);
    const uint32_t options =
        kith_get_below(&decoder->in, KITH_PACKED_OPTIONS, "a field has unknown options");
    field->required = options & KITH_PACKED_REQUIRED;
    field->owned = options & KITH_PACKED_OWNED;
    kith_input_require(&decoder->in,
                       !field->owned || (field->type->kind == KITH_KIND_LIST &&
                                         kith_kind_is(holder->kind, KITH_TRAIT_ON_ENTITY)),
                       "what is owned is not a component's list");
    if (options & KITH_PACKED_MIN) {
        field->min = read_bound(decoder);
    }
    if (options & KITH_PACKED_MAX) {
        field->max = read_bound(decoder);
    }
    field->initial = kith_decode_static(decoder, field->type);
}

static void read_details(kith_decoder *decoder, kith_file_type *stored) {
    kith_type *type = &stored->type;
    type->doc = kith_decode_text(decoder);
    type->formerly = kith_pack_read_names(decoder);
    type->needs = kith_pack_read_names(decoder);
    type->conflicts = kith_pack_read_names(decoder);
    kith_file_string *provides = kith_decode_string(decoder);
    if (provides->text && kith_decoder_require_name(decoder, provides)) {
        type->provides = provides->text;
        kith_input_require(&decoder->in, kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY),
                           "what provides a component is none itself");
    }
    for (size_t i = 0; i < type->field_count; i++) {
        read_field(decoder, type, &stored->fields[i]);
    }
    for (size_t i = 0; i < type->case_count; i++) {
        stored->cases[i].doc = kith_decode_text(decoder);
        stored->cases[i].formerly = kith_pack_read_names(decoder);
    }
    if (kith_input_ok(&decoder->in) && kith_kind_has_fields(type->kind)) {
        kith_input_allocated(&decoder->in, kith_type_gather_initial(decoder->registry, type));
    }
}

static bool entities_fit(const kith_type *type) {
    for (size_t i = 0; i < type->field_count; i++) {
        if (kith_type_hides_entities(type->fields[i].type, type->fields[i].owned)) {
            return false;
        }
    }
    return type->kind != KITH_KIND_VARIANT || !type->holds_entities;
}

static void adopt(kith_pack_reader *reader) {
    kith_decoder *decoder = &reader->decoder;
    const size_t count = reader->declared_count;
    const kith_type **types = kith_decoder_allocate(decoder, count, sizeof(const kith_type *));
    if (!types) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        types[i] = &decoder->types[i].type;
    }
    reader->schema = kith_schema_adopt(decoder->registry, types, count);
    kith_input_allocated(&decoder->in, reader->schema != NULL);
    for (size_t i = 0; i < count && kith_input_ok(&decoder->in); i++) {
        types[i] = kith_schema_find(reader->schema, types[i]->name, strlen(types[i]->name));
        kith_input_require(&decoder->in, entities_fit(types[i]),
                           "an entity lies beneath a shared list, a map or a variant");
    }
    reader->adopted = types;
}

static void read_sparse(kith_decoder *decoder, uint32_t position) {
    kith_type *type = &decoder->types[position].type;
    type->storage = KITH_STORAGE_SPARSE;
    kith_input_require(&decoder->in, type->kind == KITH_KIND_COMPONENT,
                       "what is sparse is no component");
}

void kith_pack_read_types(kith_pack_reader *reader) {
    kith_decoder *decoder = &reader->decoder;
    kith_input *in = &decoder->in;
    const size_t count = decoder->type_count;
    reader->declared_count = kith_get_below(in, count + 1, "there are fewer types than declared");
    progress *all = kith_decoder_allocate(decoder, count, sizeof *all);
    if (!all) {
        return;
    }
    check_types(reader, all);
    for (size_t i = 0; i < count && kith_input_ok(in); i++) {
        if (kith_kind_is_container(decoder->types[i].type.kind)) {
            complete_container(decoder, &decoder->types[i].type);
        }
    }
    for (size_t i = 0; i < count && kith_input_ok(in); i++) {
        if (!kith_kind_is_container(decoder->types[i].type.kind)) {
            lay_out(decoder, i, all, 0);
        }
    }
    for (size_t i = 0; i < count && kith_input_ok(in); i++) {
        if (!kith_kind_is_container(decoder->types[i].type.kind)) {
            read_details(decoder, &decoder->types[i]);
        }
    }
    kith_decode_attributes(decoder, KITH_SECTION_SPARSE, reader->declared_count, read_sparse);
    adopt(reader);
}
