#include "persist/restore/match.h"

#include "registry/revision.h"

/* Numbers a name that is not there yet, and has it stand for `thing`. */
static void index_name(kith_restorer *restorer, kith_name_index *index, const char *name,
                       const void *thing) {
    kith_decoder *decoder = &restorer->file.decoder;
    const uint32_t number =
        KITH_RESERVE(decoder->allocator, &index->things, 1)
            ? kith_dictionary_add(decoder->allocator, &index->names, name, strlen(name))
            : 0;
    if (kith_input_allocated(&decoder->in, number != 0) && number > index->things.count) {
        index->things.items[index->things.count++] = thing;
    }
}

static const void *look_up(const kith_name_index *index, const char *name) {
    const uint32_t number = kith_dictionary_find(&index->names, name, strlen(name));
    return number ? index->things.items[number - 1] : NULL;
}

void kith_name_index_release(const kith_allocator *allocator, kith_name_index *index) {
    kith_dictionary_release(allocator, &index->names);
    KITH_VECTOR_RELEASE(allocator, &index->things);
}

/* As kith_component_once_named, without a search for each. A game's own Unsaved never becomes the
 * built-in one, which would leave its entities out of the next save. */
static const kith_component_type *find_type(kith_restorer *restorer, const kith_type *saved) {
    const kith_registry *registry = restorer->world->registry;
    const kith_component_table *table = restorer->world->components;
    const char *name = saved->name;
    const kith_component named = kith_component_find(registry, name);
    const bool usurped = saved != kith_type_unsaved(registry) &&
                         kith_component_equal(named, kith_unsaved_component(registry));
    const kith_component_type *type = usurped ? NULL : kith_component_type_of(table, named);
    for (; !type && restorer->types_indexed + 1 < table->entries.count;) {
        const kith_component_entry *entry = &table->entries.items[++restorer->types_indexed];
        for (size_t i = 0; !entry->retired && i < entry->type->formerly.count; i++) {
            index_name(restorer, &restorer->former_types, entry->type->formerly.items[i],
                       entry->type);
        }
    }
    return type ? type : look_up(&restorer->former_types, name);
}

/* Present names come first. */
static void index_members(kith_restorer *restorer, const kith_component_type *type,
                          kith_name_index *index) {
    const kith_member *members = type->info.members;
    for (size_t i = 0; i < type->info.member_count; i++) {
        index_name(restorer, index, members[i].name, &members[i]);
    }
    for (size_t i = 0; i < type->info.member_count; i++) {
        for (size_t j = 0; j < members[i].formerly.count; j++) {
            index_name(restorer, index, members[i].formerly.items[j], &members[i]);
        }
    }
}

/* The index is filled at the first field that is not where it was. */
static const kith_member *match_member(kith_restorer *restorer, const kith_component_type *type,
                                       const kith_type *saved_type, size_t position,
                                       kith_name_index *index) {
    const char *name = saved_type->fields[position].name;
    const kith_member *found =
        position < type->info.member_count ? &type->info.members[position] : NULL;
    if (!found || strcmp(found->name, name) != 0) {
        if (!index->things.count) {
            index_members(restorer, type, index);
        }
        found = look_up(index, name);
    }
    const bool gives_way =
        found && strcmp(found->name, name) != 0 &&
        kith_former_name_gives_way(saved_type, name, found->name, found->formerly);
    return found && !gives_way && kith_member_is_saved(found) ? found : NULL;
}

const kith_component_match *kith_match_component(kith_restorer *restorer, uint32_t number) {
    kith_component_match *match = &restorer->components[number];
    if (match->saved) {
        return match;
    }
    const kith_saved_component *saved = &restorer->file.components[number];
    const kith_type *saved_type = saved->type;
    const kith_component_type *type = find_type(restorer, saved_type);
    if (!type || kith_saved_kind_of(type) != saved->kind) {
        match->saved = saved;
        return match;
    }
    const kith_member **members =
        kith_decoder_allocate(&restorer->file.decoder, saved_type->field_count, sizeof(void *));
    if (!members) {
        return NULL;
    }
    kith_name_index index = {0};
    for (size_t i = 0; i < saved_type->field_count; i++) {
        members[i] = match_member(restorer, type, saved_type, i, &index);
    }
    kith_name_index_release(restorer->file.decoder.allocator, &index);
    *match = (kith_component_match){saved, type, members};
    return match;
}

static void match_parts(kith_restorer *restorer, const kith_saved_definition *saved,
                        kith_definition_match *match) {
    for (size_t i = 0; i < saved->component_count; i++) {
        const kith_component_match *component =
            kith_match_component(restorer, saved->components[i]);
        const kith_part *part =
            component ? kith_part_among(match->parts, match->part_count, component->type) : NULL;
        if (part) {
            match->knew_part[part - match->parts] = true;
        }
    }
}

static void match_children(kith_restorer *restorer, const kith_saved_definition *saved,
                           kith_definition_match *match) {
    for (size_t i = 0; i < saved->child_count; i++) {
        const kith_entity_static_data *child =
            restorer->children[saved - restorer->file.definitions].today[i];
        const char *name =
            kith_is_defined_child(child, match->data) ? child->child_name : saved->children[i];
        const uint32_t position =
            kith_saved_tree_child_position(&restorer->tree, match->data, name, strlen(name));
        if (position != KITH_NOBODY) {
            match->knew_child[position] = true;
        }
    }
}

/* Relations are the same if their types and their targets' ids are, through any renames. */
static void match_relations(kith_restorer *restorer, const kith_saved_definition *saved,
                            kith_definition_match *match) {
    kith_decoder *decoder = &restorer->file.decoder;
    const kith_entity_static_data *data = match->data;
    kith_text id = {.allocator = decoder->allocator};
    kith_numbering known = {0};
    uint32_t *positions =
        kith_decoder_allocate(decoder, data->relation_count + 1, sizeof(uint32_t));
    for (uint32_t i = 0; i < data->relation_count && kith_restorer_ok(restorer); i++) {
        const kith_part part = match->relation_parts[i];
        const kith_static_id target =
            kith_follow_target(restorer, &id, data->name, data->relations[i].target);
        const uint32_t number =
            kith_numbering_add(decoder->allocator, &known, (uintptr_t)part.type, target.index);
        if (kith_input_allocated(&decoder->in, number != 0)) {
            positions[number] = i + 1;
        }
    }
    for (size_t i = 0; i < saved->relation_count && kith_restorer_ok(restorer); i++) {
        const kith_saved_relation *relation = &saved->relations[i];
        const kith_component_match *component = kith_match_component(restorer, relation->component);
        const kith_static_id target =
            kith_follow_target(restorer, &id, saved->id->text, relation->target);
        const uint32_t number =
            component ? kith_numbering_find(&known, (uintptr_t)component->type, target.index) : 0;
        if (number) {
            match->relations[i] = positions[number];
            match->knew_relation[positions[number] - 1] = true;
        }
        restorer->drops_relations |= !number;
    }
    kith_input_allocated(&decoder->in, !id.failed);
    kith_text_release(&id);
    kith_numbering_release(decoder->allocator, &known);
}

const kith_definition_match *kith_match_definition(kith_restorer *restorer,
                                                   const kith_saved_definition *saved,
                                                   const kith_entity_static_data *definition) {
    kith_decoder *decoder = &restorer->file.decoder;
    kith_definition_match *match = saved
                                       ? &restorer->definitions[saved - restorer->file.definitions]
                                       : kith_decoder_allocate(decoder, 1, sizeof *match);
    if (!match || match->data) {
        KITH_ASSERT(!match || match->data == definition);
        return match;
    }
    match->data = definition;
    match->parts =
        kith_definition_parts(restorer->world, &decoder->arena, definition, &match->part_count);
    kith_input_allocated(&decoder->in, match->parts != NULL);
    match->knew_part = kith_decoder_allocate(decoder, match->part_count, sizeof(bool));
    match->knew_child = kith_decoder_allocate(decoder, definition->child_count, sizeof(bool));
    match->knew_relation = kith_decoder_allocate(decoder, definition->relation_count, sizeof(bool));
    match->relations =
        kith_decoder_allocate(decoder, saved ? saved->relation_count : 0, sizeof(uint32_t));
    match->relation_parts =
        kith_decoder_allocate(decoder, definition->relation_count, sizeof(kith_part));
    for (size_t i = 0; match->relation_parts && i < definition->relation_count; i++) {
        match->relation_parts[i] = kith_relation_part(restorer->world, &definition->relations[i]);
    }
    if (saved && kith_restorer_ok(restorer)) {
        match_parts(restorer, saved, match);
        match_children(restorer, saved, match);
        match_relations(restorer, saved, match);
    }
    return kith_restorer_ok(restorer) ? match : NULL;
}
