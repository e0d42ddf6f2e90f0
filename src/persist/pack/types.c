#include "persist/pack/types.h"

#include "registry/adopt.h"
#include "registry/instance_fields.h"
#include "registry/store.h"

/* What is known of each type while it is laid out. */
typedef struct progress {
    uint16_t height; /* structs by value, itself included; 0 until it is laid out */
    bool is_inner;   /* a case or a row */
} progress;

static const char no_schema[] = "the types do not make a schema";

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

/* What a field or a container may hold: not a variant's case or a row. */
static bool is_nameable(const kith_pack_reader *reader, const kith_type *type) {
    return !kith_kind_is(type->kind, KITH_TRAIT_DECLARED) ||
           position_of(&reader->decoder, type) < reader->declared_count;
}

/* Its name is checked when it is completed. */
static bool container_fits(const kith_pack_reader *reader, const kith_type *type) {
    size_t depth = 0;
    for (const kith_type *inner = type; inner->element && depth <= KITH_MAX_DEPTH; depth++) {
        inner = inner->element;
    }
    return depth <= KITH_MAX_DEPTH && is_nameable(reader, type->element);
}

/* Claims a struct for the one variant or record type that it belongs to. */
static bool claim_inner(const kith_pack_reader *reader, const kith_type *inner, progress *all) {
    progress *state = &all[position_of(&reader->decoder, inner)];
    const bool unclaimed = !is_nameable(reader, inner) && !state->is_inner;
    state->is_inner = true;
    return unclaimed;
}

static bool parts_fit(const kith_pack_reader *reader, const kith_type *type, progress *all) {
    bool fit = type->kind != KITH_KIND_ENUM || type->case_count > 0;
    for (size_t i = 0; i < type->field_count; i++) {
        fit &= is_nameable(reader, type->fields[i].type);
    }
    for (size_t i = 0; fit && type->kind == KITH_KIND_VARIANT && i < type->case_count; i++) {
        const kith_type *fields = type->cases[i].type;
        fit = claim_inner(reader, fields, all) &&
              is_joined(fields->name, type->name, ".", type->cases[i].name);
    }
    if (type->kind == KITH_KIND_RECORD) {
        fit = type->row && claim_inner(reader, type->row, all) && type->row->name == type->name;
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

static bool is_declared(const kith_pack_reader *reader, const char *name) {
    for (size_t i = 0; i < reader->declared_count; i++) {
        if (strcmp(reader->decoder.types[i].type.name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* The declared types come first, sorted; then their rows, containers and cases. */
static bool type_fits(const kith_pack_reader *reader, size_t position, progress *all) {
    const kith_type *type = &reader->decoder.types[position].type;
    const bool declared = position < reader->declared_count;
    if (kith_kind_is(type->kind, KITH_TRAIT_DECLARED)) {
        return (declared ? declared_name_fits(reader, position) : all[position].is_inner) &&
               parts_fit(reader, type, all);
    }
    return !declared && (type->element ? container_fits(reader, type)
                                       : strcmp(type->name, kith_traits_of(type->kind)->name) == 0);
}

static void check_types(kith_pack_reader *reader, progress *all) {
    kith_decoder *decoder = &reader->decoder;
    size_t components = 0;
    bool yielded[KITH_KIND_LIMIT] = {0};
    for (kith_kind kind = KITH_KIND_NONE; (int)kind != KITH_KIND_LIMIT; kind++) {
        yielded[kind] = kith_kind_is(kind, KITH_TRAIT_YIELDS) &&
                        is_declared(reader, kith_traits_of(kind)->name);
    }
    for (size_t i = 0; i < decoder->type_count && kith_input_ok(&decoder->in); i++) {
        const kith_type *type = &decoder->types[i].type;
        kith_input_require(&decoder->in, !yielded[type->kind] && type_fits(reader, i, all),
                           no_schema);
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
        const kith_type *held = kith_type_held_inline(stored->fields[i].type);
        if (held->kind == KITH_KIND_STRUCT) {
            const size_t inner = position_of(decoder, held);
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

/* After the structs, whose sizes an optional needs. */
static void complete_container(kith_decoder *decoder, kith_type *type) {
    const kith_type *draft =
        type->key ? kith_type_draft_map(&decoder->arena, type->key, type->element)
                  : kith_type_draft_container(&decoder->arena, type->kind, type->element);
    if (kith_input_allocated(&decoder->in, draft != NULL) &&
        kith_input_require(&decoder->in, strcmp(draft->name, type->name) == 0, no_schema)) {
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
    decoder->field = field;
    field->initial = kith_decode_static(decoder, field->type);
    decoder->field = NULL;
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
        kith_input_require(&decoder->in, kith_from_chain_ends(type, &stored->fields[i]),
                           "a field starts from none that it can");
    }
    for (size_t i = 0; i < type->case_count; i++) {
        stored->cases[i].doc = kith_decode_text(decoder);
        stored->cases[i].formerly = kith_pack_read_names(decoder);
    }
    if (type->row) {
        type->initial = kith_decode_static(decoder, type);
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
    return type->row ? !type->row->holds_entities
                     : type->kind != KITH_KIND_VARIANT || !type->holds_entities;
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

/* The type that an attribute is about, which must be of that kind. */
static kith_type *owner_of(kith_decoder *decoder, uint32_t position, kith_kind kind,
                           const char *problem) {
    kith_type *type = &decoder->types[position].type;
    kith_input_require(&decoder->in, type->kind == kind, problem);
    return type;
}

static void read_sparse(kith_decoder *decoder, uint32_t position) {
    owner_of(decoder, position, KITH_KIND_COMPONENT, "what is sparse is no component")->storage =
        KITH_STORAGE_SPARSE;
}

static const char no_relation[] = "what has a relation's option is none";

static void read_exclusive(kith_decoder *decoder, uint32_t position) {
    owner_of(decoder, position, KITH_KIND_RELATION, no_relation)->exclusive = true;
}

static void read_with_target(kith_decoder *decoder, uint32_t position) {
    owner_of(decoder, position, KITH_KIND_RELATION, no_relation)->despawn_with_target = true;
}

static void read_key(kith_decoder *decoder, uint32_t position) {
    kith_type *map = owner_of(decoder, position, KITH_KIND_MAP, "what has keys is no map");
    map->key = kith_decode_type(decoder);
    kith_input_require(&decoder->in, kith_kind_is(map->key->kind, KITH_TRAIT_KEY),
                       "a map's keys are of a type that cannot be a key");
}

static void read_row(kith_decoder *decoder, uint32_t position) {
    kith_type *type =
        owner_of(decoder, position, KITH_KIND_RECORD, "what has a row is no record type");
    type->row = kith_decode_type(decoder);
    kith_input_require(&decoder->in, type->row->kind == KITH_KIND_STRUCT, "a row is no struct");
}

static bool options_fit(const kith_type *holder, const kith_type_field *field) {
    const bool list = field->type->kind == KITH_KIND_LIST;
    return (list || !field->unique) &&
           (!field->key || (list && kith_type_find_field(field->type->element, field->key))) &&
           (holder->kind == KITH_KIND_COMPONENT || !kith_field_is_instances(field));
}

static void read_options(kith_decoder *decoder, uint32_t position) {
    kith_input *in = &decoder->in;
    kith_file_type *holder = &decoder->types[position];
    const uint32_t at = kith_get_below(in, holder->type.field_count, "an option is about no field");
    const uint32_t options =
        kith_get_below(in, KITH_PACKED_FURTHER_OPTIONS, "a field has unknown options");
    if (!kith_input_ok(in)) {
        return;
    }
    kith_type_field *field = &holder->fields[at];
    field->unique = options & KITH_PACKED_UNIQUE;
    field->abstract = options & KITH_PACKED_ABSTRACT;
    field->state = options & KITH_PACKED_STATE;
    field->key = kith_decode_string(decoder)->text;
    field->from = kith_decode_string(decoder)->text;
    kith_input_require(in, options_fit(&holder->type, field),
                       "a field has an option that it cannot");
}

static void lay_out_all(kith_decoder *decoder, progress *all) {
    for (size_t i = 0; i < decoder->type_count && kith_input_ok(&decoder->in); i++) {
        if (!decoder->types[i].type.element) {
            lay_out(decoder, i, all, 0);
        }
    }
    for (size_t i = 0; i < decoder->type_count && kith_input_ok(&decoder->in); i++) {
        if (decoder->types[i].type.element) {
            complete_container(decoder, &decoder->types[i].type);
        }
    }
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
    kith_decode_attributes(decoder, KITH_SECTION_KEYS, count, read_key);
    kith_decode_attributes(decoder, KITH_SECTION_ROWS, reader->declared_count, read_row);
    check_types(reader, all);
    lay_out_all(decoder, all);
    kith_decode_attributes(decoder, KITH_SECTION_OPTIONS, count, read_options);
    for (size_t i = 0; i < count && kith_input_ok(in); i++) {
        if (kith_kind_is(decoder->types[i].type.kind, KITH_TRAIT_DECLARED)) {
            read_details(decoder, &decoder->types[i]);
        }
    }
    kith_decode_attributes(decoder, KITH_SECTION_SPARSE, reader->declared_count, read_sparse);
    kith_decode_attributes(decoder, KITH_SECTION_EXCLUSIVE, reader->declared_count, read_exclusive);
    kith_decode_attributes(decoder, KITH_SECTION_WITH_TARGET, reader->declared_count,
                           read_with_target);
    adopt(reader);
}
