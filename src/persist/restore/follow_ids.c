#include "persist/restore/follow_ids.h"

#include "registry/reflect/entity_path.h"
#include "registry/revision.h"

static kith_static_id follow_formerly(kith_restorer *restorer, const char *name) {
    const kith_static_id id =
        kith_former_ids_follow(&restorer->former_ids, restorer->world->registry, name);
    kith_input_allocated(&restorer->file.decoder.in, !restorer->former_ids.failed);
    return id;
}

/* Null unless the id is of a child that has an heir, or lies beneath one. */
static kith_static_id follow_heir(kith_restorer *restorer, const char *name) {
    kith_decoder *decoder = &restorer->file.decoder;
    uint32_t number = 0;
    size_t end = strcspn(name, "/");
    for (size_t depth = 0; !number && name[end] && depth < KITH_MAX_DEPTH; depth++) {
        end += 1 + strcspn(name + end + 1, "/");
        number = kith_dictionary_find(&restorer->inherited_ids, name, end);
    }
    if (!number) {
        return (kith_static_id){0};
    }
    kith_text id = {.allocator = decoder->allocator};
    kith_text_format(&id, "%s%s", restorer->heirs.items[number - 1]->name, name + end);
    const kith_static_id found = kith_input_allocated(&decoder->in, !id.failed)
                                     ? follow_formerly(restorer, id.bytes)
                                     : (kith_static_id){0};
    kith_text_release(&id);
    return found;
}

kith_static_id kith_follow_id(kith_restorer *restorer, const char *name) {
    const kith_static_id heir =
        restorer->heirs.count ? follow_heir(restorer, name) : (kith_static_id){0};
    return heir.index ? heir : follow_formerly(restorer, name);
}

const kith_entity_static_data *kith_match_id(kith_restorer *restorer, kith_file_string *id) {
    if (!id->sought) {
        id->id = kith_follow_id(restorer, id->text);
        id->sought = true;
    }
    return kith_static_data(restorer->world->registry, id->id);
}

const kith_entity_static_data *kith_follow_beneath(kith_restorer *restorer, const char *id,
                                                   const char *path) {
    kith_decoder *decoder = &restorer->file.decoder;
    kith_text whole = {.allocator = decoder->allocator};
    kith_text_format(&whole, "%s/%s", id, path);
    const kith_static_id found = kith_input_allocated(&decoder->in, !whole.failed)
                                     ? kith_follow_id(restorer, whole.bytes)
                                     : (kith_static_id){0};
    kith_text_release(&whole);
    return kith_static_data(decoder->registry, found);
}

kith_static_id kith_follow_target(kith_restorer *restorer, kith_text *scratch, const char *holder,
                                  const char *path) {
    return kith_entity_path_target(scratch, holder, path)
               ? kith_follow_id(restorer, kith_text_string(scratch))
               : (kith_static_id){0};
}

bool kith_is_defined_child(const kith_entity_static_data *child_or_null,
                           const kith_entity_static_data *parent_or_null) {
    const kith_entity_static_data *child = child_or_null;
    return child && child->child_name && parent_or_null &&
           kith_name_compare(parent_or_null->name, child->name,
                             (size_t)(child->child_name - child->name) - 1) == 0;
}

static bool is_among(const kith_entity_static_data *const *all, size_t count,
                     const kith_entity_static_data *one) {
    while (count && all[count - 1] != one) {
        count--;
    }
    return count > 0;
}

/* The first child that the parent has gained and that extends `base`; NULL if there is none. */
static const kith_entity_static_data *find_heir(const kith_entity_static_data *parent,
                                                const kith_entity_static_data *base,
                                                const kith_entity_static_data *const *known,
                                                size_t known_count) {
    for (size_t i = 0; parent && i < parent->child_count; i++) {
        const kith_entity_static_data *child = parent->children[i];
        if (kith_static_data_is_a(child, base->id) && !is_among(known, known_count, child)) {
            return child;
        }
    }
    return NULL;
}

/* False if the id has an heir already. */
static bool add_heir(kith_restorer *restorer, const char *parent, const char *name,
                     const kith_entity_static_data *heir) {
    kith_decoder *decoder = &restorer->file.decoder;
    const size_t size = strlen(parent) + strlen(name) + sizeof "/";
    char *id = kith_decoder_allocate(decoder, size, 1);
    if (!id) {
        return false;
    }
    kith_text_format(&(kith_text){.bytes = id, .capacity = size}, "%s/%s", parent, name);
    const uint32_t number =
        KITH_RESERVE(decoder->allocator, &restorer->heirs, 1)
            ? kith_dictionary_add(decoder->allocator, &restorer->inherited_ids, id, size - 1)
            : 0;
    if (!kith_input_allocated(&decoder->in, number != 0) || number <= restorer->heirs.count) {
        return false;
    }
    restorer->heirs.items[restorer->heirs.count++] = heir;
    return true;
}

static void match_family(kith_restorer *restorer, const kith_saved_definition *saved,
                         kith_children_match *match) {
    kith_decoder *decoder = &restorer->file.decoder;
    const kith_entity_static_data *parent =
        kith_static_data(decoder->registry, kith_follow_id(restorer, saved->id->text));
    const size_t count = saved->child_count;
    *match = (kith_children_match){kith_decoder_allocate(decoder, count, sizeof(void *)),
                                   kith_decoder_allocate(decoder, count, sizeof *match->moved), 0,
                                   false};
    for (size_t i = 0; i < count && kith_restorer_ok(restorer); i++) {
        match->today[i] = kith_follow_beneath(restorer, saved->id->text, saved->children[i]);
    }
    for (size_t i = 0; i < count && kith_restorer_ok(restorer); i++) {
        const kith_entity_static_data *child = match->today[i];
        const kith_entity_static_data *heir =
            child && !child->child_name ? find_heir(parent, child, match->today, count) : NULL;
        if (heir && add_heir(restorer, saved->id->text, saved->children[i], heir)) {
            match->today[i] = heir;
        } else if (child && child->child_name && !kith_is_defined_child(child, parent)) {
            match->moved[match->moved_count++] = child->id;
        }
        match->some_gone |= !child;
    }
}

static void match_families(kith_restorer *restorer) {
    const kith_save_file *file = &restorer->file;
    for (size_t i = 0; i < file->definition_count && kith_restorer_ok(restorer); i++) {
        if (file->definitions[i].child_count) {
            match_family(restorer, &file->definitions[i], &restorer->children[i]);
        }
    }
}

void kith_match_children(kith_restorer *restorer) {
    restorer->children = kith_decoder_allocate(
        &restorer->file.decoder, restorer->file.definition_count, sizeof *restorer->children);
    match_families(restorer);
    /* A looted child's record may have come before its parent's. */
    if (restorer->heirs.count) {
        match_families(restorer);
    }
}
