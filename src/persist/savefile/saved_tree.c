#include "persist/savefile/saved_tree.h"

#include "registry/revision.h"

static uint32_t child_hash(const kith_entity_static_data *parent, const char *name, size_t length) {
    return kith_hash_bytes(name, length) ^ kith_hash_word(parent->id.index);
}

static bool learn_children(kith_saved_tree *family, const kith_entity_static_data *parent) {
    if (!family->birthplaces) {
        family->birthplaces = kith_allocate_zeroed(
            family->allocator, kith_static_id_limit(family->registry), sizeof(kith_child_origin));
    }
    if (!family->birthplaces) {
        return false;
    }
    if (family->birthplaces[parent->children[0]->id.index].parent) {
        return true;
    }
    if (!kith_table_reserve(family->allocator, &family->children, parent->child_count)) {
        return false;
    }
    for (uint32_t i = 0; i < parent->child_count; i++) {
        const kith_entity_static_data *child = parent->children[i];
        family->birthplaces[child->id.index] = (kith_child_origin){parent, i};
        kith_table_insert(&family->children,
                          child_hash(parent, child->child_name, strlen(child->child_name)),
                          child->id.index);
    }
    return true;
}

/* The first entity with a child's id under such a parent counts as that child. */
static bool take_seat(kith_saved_tree *family, const kith_entity_static_data *definition,
                      uint32_t parent) {
    if (!definition || parent == KITH_NOBODY || !family->birthplaces) {
        return false;
    }
    const kith_child_origin place = family->birthplaces[definition->id.index];
    const kith_relative *above = &family->members.items[parent];
    if (!place.parent || place.parent != above->definition) {
        return false;
    }
    uint32_t *seat = &family->seats.items[above->first_seat + place.position];
    const bool vacant = *seat == KITH_NOBODY;
    *seat = vacant ? (uint32_t)family->members.count : *seat;
    return vacant;
}

bool kith_saved_tree_add(kith_saved_tree *family, const kith_entity_static_data *definition,
                         uint32_t parent) {
    const size_t count = definition ? definition->child_count : 0;
    if (family->seats.count + count > UINT32_MAX ||
        !KITH_RESERVE(family->allocator, &family->members, 1) ||
        !KITH_RESERVE(family->allocator, &family->seats, count) ||
        (count && !learn_children(family, definition))) {
        return false;
    }
    const kith_relative member = {definition,
                                  take_seat(family, definition, parent) ? parent : KITH_NOBODY,
                                  (uint32_t)family->seats.count};
    family->members.items[family->members.count++] = member;
    for (size_t i = 0; i < count; i++) {
        family->seats.items[family->seats.count++] = KITH_NOBODY;
    }
    return true;
}

uint32_t kith_saved_tree_child_position(const kith_saved_tree *family,
                                        const kith_entity_static_data *definition, const char *name,
                                        size_t length) {
    kith_probe probe = kith_table_probe(&family->children, child_hash(definition, name, length));
    for (uint32_t id; (id = kith_table_next(&family->children, &probe));) {
        const kith_child_origin place = family->birthplaces[id];
        const char *found = place.parent->children[place.position]->child_name;
        if (place.parent == definition && strncmp(found, name, length) == 0 && !found[length]) {
            return place.position;
        }
    }
    return KITH_NOBODY;
}

/* Gives the length of a path's first step, and moves past it. */
static size_t take_step(const char **path) {
    const size_t length = strcspn(*path, "/");
    *path += length + ((*path)[length] == '/');
    return length;
}

static bool is_dots(const char *step, size_t length, size_t count) {
    return length == count && strncmp(step, "..", count) == 0;
}

uint32_t kith_saved_tree_follow(const kith_saved_tree *family, uint32_t member, const char *path) {
    while (path && *path && member != KITH_NOBODY) {
        const kith_relative *here = &family->members.items[member];
        const char *step = path;
        const size_t length = take_step(&path);
        if (is_dots(step, length, 2)) {
            member = here->parent;
        } else if (!is_dots(step, length, 1)) {
            const uint32_t position =
                here->definition
                    ? kith_saved_tree_child_position(family, here->definition, step, length)
                    : KITH_NOBODY;
            member = position == KITH_NOBODY ? position
                                             : kith_saved_tree_child(family, member, position);
        }
    }
    return path ? member : KITH_NOBODY;
}

void kith_saved_tree_release(kith_saved_tree *family) {
    KITH_VECTOR_RELEASE(family->allocator, &family->members);
    KITH_VECTOR_RELEASE(family->allocator, &family->seats);
    kith_release(family->allocator, family->birthplaces);
    kith_table_release(family->allocator, &family->children);
}

bool kith_id_at_path(kith_text *id, const char *holder, const char *path) {
    kith_text_truncate(id, 0);
    kith_text_add(id, holder);
    while (*path && !id->failed) {
        const char *step = path;
        const size_t length = take_step(&path);
        if (is_dots(step, length, 2)) {
            const char *slash = strrchr(kith_text_string(id), '/');
            if (!slash) {
                return false;
            }
            kith_text_truncate(id, (size_t)(slash - id->bytes));
        } else if (!is_dots(step, length, 1)) {
            kith_text_add_char(id, '/');
            kith_text_add_bytes(id, step, length);
        }
    }
    return !id->failed;
}
