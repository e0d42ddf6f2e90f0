#include "persist/restore/match.h"

#include "registry/reflect/entity_path.h"
#include "registry/revision.h"

static kith_static_id follow_id(kith_restorer *restorer, const char *name) {
    const kith_static_id id =
        kith_former_ids_follow(&restorer->former_ids, restorer->world->registry, name);
    kith_input_allocated(&restorer->file.decoder.in, !restorer->former_ids.failed);
    return id;
}

const kith_entity_static_data *kith_match_id(kith_restorer *restorer, kith_file_string *id) {
    const kith_registry *registry = restorer->world->registry;
    if (!id->sought) {
        id->id = follow_id(restorer, id->text);
        id->sought = true;
    }
    return kith_static_data(registry, id->id);
}

static const kith_member *match_member(const kith_component_type *type, const kith_type *saved_type,
                                       size_t position) {
    const kith_member *members = type->info.members;
    const char *name = saved_type->fields[position].name;
    const kith_member *found =
        position < type->info.member_count && strcmp(members[position].name, name) == 0
            ? &members[position]
            : kith_member_named(type, name);
    for (size_t i = 0; !found && i < type->info.member_count; i++) {
        if (kith_names_contain(members[i].formerly, name) &&
            !kith_former_name_gives_way(saved_type, name, members[i].name, members[i].formerly)) {
            found = &members[i];
        }
    }
    return found && kith_member_is_saved(found) ? found : NULL;
}

const kith_component_match *kith_match_component(kith_restorer *restorer, uint32_t number) {
    kith_component_match *match = &restorer->components[number];
    if (match->saved) {
        return match;
    }
    const kith_saved_component *saved = &restorer->file.components[number];
    const kith_type *saved_type = saved->type;
    const kith_component_type *type =
        kith_component_once_named(restorer->world->components, saved_type->name);
    if (!type || kith_saved_kind_of(type) != saved->kind) {
        match->saved = saved;
        return match;
    }
    const kith_member **members =
        kith_decoder_allocate(&restorer->file.decoder, saved_type->field_count, sizeof(void *));
    if (!members) {
        return NULL;
    }
    for (size_t i = 0; i < saved_type->field_count; i++) {
        members[i] = match_member(type, saved_type, i);
    }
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

/* Today's definition of a saved child, wherever it has gone; NULL if there is none. */
static const kith_entity_static_data *find_child(kith_restorer *restorer,
                                                 const kith_saved_definition *saved, size_t child) {
    kith_decoder *decoder = &restorer->file.decoder;
    kith_text id = {.allocator = decoder->allocator};
    kith_text_format(&id, "%s/%s", saved->id->text, saved->children[child]);
    const kith_entity_static_data *found =
        kith_input_allocated(&decoder->in, !id.failed)
            ? kith_match_id(restorer, &(kith_file_string){.text = id.bytes})
            : NULL;
    kith_text_release(&id);
    return found;
}

static bool is_child_of(const kith_entity_static_data *child,
                        const kith_entity_static_data *parent) {
    const size_t length = (size_t)(child->child_name - child->name) - 1;
    return parent && kith_name_compare(parent->name, child->name, length) == 0;
}

const kith_definition_match *kith_match_moved(kith_restorer *restorer,
                                              const kith_saved_definition *saved) {
    kith_definition_match *match = &restorer->definitions[saved - restorer->file.definitions];
    if (match->sought_moved) {
        return match;
    }
    match->sought_moved = true;
    match->moved =
        kith_decoder_allocate(&restorer->file.decoder, saved->child_count, sizeof *match->moved);
    for (size_t i = 0; match->moved && i < saved->child_count; i++) {
        const kith_entity_static_data *child = find_child(restorer, saved, i);
        if (child && child->child_name && !is_child_of(child, kith_match_id(restorer, saved->id))) {
            match->moved[match->moved_count++] = child->id;
        }
    }
    return match->moved ? match : NULL;
}

static void match_children(kith_restorer *restorer, const kith_saved_definition *saved,
                           kith_definition_match *match) {
    for (size_t i = 0; i < saved->child_count; i++) {
        const kith_entity_static_data *child = find_child(restorer, saved, i);
        const char *name = child && child->child_name && is_child_of(child, match->data)
                               ? child->child_name
                               : saved->children[i];
        const uint32_t position =
            kith_saved_tree_child_position(&restorer->tree, match->data, name, strlen(name));
        if (position != KITH_NOBODY) {
            match->knew_child[position] = true;
        }
    }
}

static kith_static_id target_id(kith_restorer *restorer, kith_text *scratch, const char *holder,
                                const char *path) {
    return kith_entity_path_target(scratch, holder, path)
               ? follow_id(restorer, kith_text_string(scratch))
               : (kith_static_id){0};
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
        const kith_part part = kith_relation_part(restorer->world, &data->relations[i]);
        const kith_static_id target =
            target_id(restorer, &id, data->name, data->relations[i].target);
        const uint32_t number =
            kith_numbering_add(decoder->allocator, &known, (uintptr_t)part.type, target.index);
        if (kith_input_allocated(&decoder->in, number != 0)) {
            positions[number] = i + 1;
        }
    }
    for (size_t i = 0; i < saved->relation_count && kith_restorer_ok(restorer); i++) {
        const kith_saved_relation *relation = &saved->relations[i];
        const kith_component_match *component = kith_match_component(restorer, relation->component);
        const kith_static_id target = target_id(restorer, &id, saved->id->text, relation->target);
        const uint32_t number =
            component ? kith_numbering_find(&known, (uintptr_t)component->type, target.index) : 0;
        if (number) {
            match->relations[i] = positions[number];
            match->knew_relation[positions[number] - 1] = true;
        }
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
    if (saved && kith_restorer_ok(restorer)) {
        match_parts(restorer, saved, match);
        match_children(restorer, saved, match);
        match_relations(restorer, saved, match);
    }
    return kith_restorer_ok(restorer) ? match : NULL;
}
