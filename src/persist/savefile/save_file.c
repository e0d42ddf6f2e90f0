#include "persist/savefile/save_file.h"

#include "base/text/utf8.h"
#include "persist/savefile/attributes.h"
#include "persist/savefile/reading.h"

static kith_file_string *read_id(kith_decoder *decoder) {
    kith_file_string *id = kith_decode_string(decoder);
    kith_input_require(&decoder->in, id->text != NULL, "an id is missing");
    return id;
}

static void read_components(kith_save_file *file) {
    kith_input *in = &file->decoder.in;
    file->components = kith_read_array(file, &file->component_count, 3, sizeof *file->components);
    for (size_t i = 0; i < file->component_count; i++) {
        kith_saved_component *component = &file->components[i];
        component->type = kith_decode_type(&file->decoder);
        component->kind = (kith_saved_kind)kith_get_below(in, KITH_SAVED_LINK + 1,
                                                          "a component is of no known kind");
        component->has_items = kith_get_flag(in);
        kith_input_require(in,
                           component->type->kind == KITH_KIND_COMPONENT &&
                               (component->kind != KITH_SAVED_LINK ||
                                (component->has_items && component->type->field_count == 0)),
                           "a component's type does not fit it");
    }
}

static void read_definition(kith_save_file *file, kith_saved_definition *definition) {
    kith_decoder *decoder = &file->decoder;
    definition->id = read_id(decoder);
    definition->components =
        kith_read_array(file, &definition->component_count, 1, sizeof(uint32_t));
    for (size_t i = 0; i < definition->component_count; i++) {
        definition->components[i] = kith_read_component(file, KITH_SAVED_COMPONENT);
    }
    definition->children = kith_read_array(file, &definition->child_count, 1, sizeof(const char *));
    for (size_t i = 0; i < definition->child_count; i++) {
        definition->children[i] = kith_decode_text(decoder);
    }
    definition->relations =
        kith_read_array(file, &definition->relation_count, 2, sizeof(kith_saved_relation));
    for (size_t i = 0; i < definition->relation_count; i++) {
        definition->relations[i].component = kith_read_component(file, KITH_SAVED_RELATION);
        definition->relations[i].target = kith_decode_text(decoder);
    }
    kith_input_require(&decoder->in, definition->component_count <= KITH_MAX_COMPONENTS,
                       "an entity has too many components");
}

static void read_part(kith_save_file *file, const kith_saved_group *group, kith_saved_part *part) {
    static const char unknown[] = "a component is of no known origin";
    kith_input *in = &file->decoder.in;
    part->component = kith_read_component(file, KITH_SAVED_COMPONENT);
    const uint32_t last = file->decoder.version > 1 ? KITH_BASIS_LEFTOVER : KITH_BASIS_SOURCE;
    const uint32_t number = kith_get_below(in, KITH_BASIS_NAMES_BUILDER + last + 1, unknown);
    const uint32_t basis = number % KITH_BASIS_NAMES_BUILDER;
    kith_input_require(in, basis <= last, unknown);
    part->basis = (kith_saved_basis)basis;
    part->broadcasting = (kith_broadcasting)kith_get_below(in, KITH_BROADCASTING_OFF + 1,
                                                           "a broadcaster is in no known state");
    part->source = part->basis >= KITH_BASIS_SOURCE ? read_id(&file->decoder) : NULL;
    part->builder = number != basis ? kith_decode_text(&file->decoder) : NULL;
    kith_input_require(in, group->definition || part->basis != KITH_BASIS_DEFINITION,
                       "a component comes from a definition that its entity lacks");
}

/* `last_use` holds, for each component, the last group to have it. */
static void read_group(kith_save_file *file, kith_saved_group *group,
                       const kith_saved_group **last_use) {
    kith_input *in = &file->decoder.in;
    group->definition = kith_read_definition_or_none(file);
    group->has_uid = kith_get_flag(in);
    group->parts = kith_read_array(file, &group->part_count, 3, sizeof *group->parts);
    kith_input_require(in, group->part_count <= KITH_MAX_COMPONENTS,
                       "an entity has too many components");
    for (size_t i = 0; i < group->part_count; i++) {
        read_part(file, group, &group->parts[i]);
        if (!kith_input_ok(in)) {
            return;
        }
        const uint32_t component = group->parts[i].component;
        kith_input_require(in, last_use[component] != group, "an entity has a component twice");
        last_use[component] = group;
    }
}

bool kith_group_has(const kith_saved_group *group, uint32_t component) {
    for (size_t i = 0; i < group->part_count; i++) {
        if (group->parts[i].component == component) {
            return true;
        }
    }
    return false;
}

kith_uid kith_saved_uid(const kith_save_file *file, const kith_saved_entity *entity) {
    const uint8_t *bytes = file->decoder.in.start + entity->uid_offset;
    return entity->uid_offset ? (kith_uid){kith_load_u64(bytes), kith_load_u64(bytes + 8)}
                              : (kith_uid){0, 0};
}

static void check_name(kith_decoder *decoder, const kith_saved_group *group, uint32_t name) {
    bool valid = name == KITH_SAVED_NAME_NONE;
    if (name == KITH_SAVED_NAME_DEFINED) {
        valid = group->definition && strchr(group->definition->id->text, '/');
    } else if (!valid) {
        kith_file_string *string = &decoder->strings[name - KITH_SAVED_NAME_DEFINED];
        string->is_name = string->is_name || !kith_child_name_problem(string->text, string->length);
        valid = string->is_name;
    }
    kith_input_require(&decoder->in, valid, "a child's name is not valid");
}

static uint32_t read_parent(kith_decoder *decoder, size_t position) {
    const uint32_t parent = kith_decode_reference(decoder);
    if (parent < KITH_REFERENCE_FIRST + position) {
        return parent;
    }
    kith_saved_extras *extras =
        kith_input_require(&decoder->in, parent >= KITH_REFERENCE_FIRST + decoder->entity_count,
                           "a parent does not come before its child")
            ? kith_saved_extras_make((kith_save_file *)decoder, position)
            : NULL;
    if (extras) {
        extras->host = parent;
    }
    return KITH_REFERENCE_NOT_SAVED;
}

static void read_entity(kith_save_file *file, size_t position) {
    kith_decoder *decoder = &file->decoder;
    kith_input *in = &decoder->in;
    kith_saved_entity *entity = &file->entities[position];
    entity->group = kith_get_below(in, file->group_count, "a group's number is out of range");
    entity->parent = read_parent(decoder, position);
    entity->name = kith_get_below(in, KITH_SAVED_NAME_DEFINED + decoder->string_count,
                                  "a string's number is out of range");
    if (!kith_input_ok(in)) {
        return;
    }
    const kith_saved_group *group = &file->groups[entity->group];
    check_name(decoder, group, entity->name);
    const uint8_t *uid = group->has_uid ? kith_get_bytes(in, KITH_SAVED_UID_SIZE) : NULL;
    if (uid) {
        entity->uid_offset = (uint32_t)(uid - in->start);
        kith_input_require(in, !kith_uid_is_null(kith_saved_uid(file, entity)), "a UID is null");
    }
}

kith_status kith_save_file_open(kith_save_file *file, const kith_persist_call *call,
                                kith_registry *registry, const void *bytes, size_t size) {
    kith_decoder *decoder = &file->decoder;
    const kith_status status = kith_decoder_open(decoder, call, registry, bytes, size);
    if (status != KITH_OK) {
        return status;
    }
    file->options = kith_get_below(&decoder->in, KITH_SAVED_OPTIONS, "it has unknown options");
    kith_read_outside(file);
    read_components(file);
    file->definitions =
        kith_read_array(file, &file->definition_count, 4, sizeof *file->definitions);
    for (size_t i = 0; i < file->definition_count && kith_input_ok(&decoder->in); i++) {
        read_definition(file, &file->definitions[i]);
    }
    file->groups = kith_read_array(file, &file->group_count, 3, sizeof *file->groups);
    const kith_saved_group **last_use =
        kith_decoder_allocate(decoder, file->component_count, sizeof(void *));
    for (size_t i = 0; i < file->group_count && kith_input_ok(&decoder->in); i++) {
        read_group(file, &file->groups[i], last_use);
    }
    file->entities = kith_read_array(file, &decoder->entity_count, 3, sizeof *file->entities);
    for (size_t i = 0; i < decoder->entity_count && kith_input_ok(&decoder->in); i++) {
        read_entity(file, i);
    }
    kith_read_attributes(file);
    return kith_envelope_close(call, &decoder->in);
}

size_t kith_read_pair_count(kith_save_file *file) {
    return kith_get_count(&file->decoder.in, 3);
}

bool kith_read_pair(kith_save_file *file, kith_saved_pair *out) {
    kith_input *in = &file->decoder.in;
    *out = (kith_saved_pair){.component = kith_read_any_component(file)};
    out->holder =
        kith_get_below(in, file->decoder.entity_count, "an entity's number is out of range");
    if (!kith_input_ok(in) || file->components[out->component].kind == KITH_SAVED_LINK) {
        return kith_input_ok(in);
    }
    const kith_saved_definition *definition =
        file->groups[file->entities[out->holder].group].definition;
    out->target = kith_decode_reference(&file->decoder);
    out->defined = kith_get_below(in, definition ? definition->relation_count + 1 : 1,
                                  "a relation's number is out of range");
    const bool as_defined = !definition || !out->defined ||
                            definition->relations[out->defined - 1].component == out->component;
    return kith_input_require(in,
                              file->components[out->component].kind == KITH_SAVED_RELATION &&
                                  out->target != KITH_REFERENCE_NULL && as_defined,
                              "a pair is not valid");
}

const char *kith_pair_builder(const kith_save_file *file, const kith_saved_pair *pair) {
    const kith_saved_definition *definition =
        file->groups[file->entities[pair->holder].group].definition;
    return pair->defined ? definition->relations[pair->defined - 1].builder : NULL;
}
