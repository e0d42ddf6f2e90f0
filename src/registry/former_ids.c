/* Following `formerly` from an old id to today's definition or child. */
#include "registry/registry.h"

const kith_entity_static_data *kith_child_once_named(const kith_entity_static_data *parent,
                                                     const char *name, size_t length) {
    const kith_entity_static_data *renamed = NULL;
    for (size_t i = 0; i < parent->child_count; i++) {
        const kith_entity_static_data *child = parent->children[i];
        if (kith_name_compare(child->child_name, name, length) == 0) {
            return child;
        }
        renamed =
            !renamed && kith_names_contain_text(child->formerly, name, length) ? child : renamed;
    }
    return renamed;
}

static const kith_entity_static_data *named(const kith_registry *registry, const char *id,
                                            size_t length) {
    return kith_static_data(
        registry, (kith_static_id){kith_dictionary_find(&registry->id_names, id, length)});
}

/* The entity whose `formerly` has the id that `start` and `rest` make together. */
static const kith_entity_static_data *claimant(const kith_registry *registry, const char *start,
                                               const char *rest, size_t length) {
    const size_t start_length = strlen(start);
    const bool of_child = memchr(rest, '/', length) != NULL;
    for (size_t i = 0; i < registry->slots.count; i++) {
        const kith_static_slot *slot = &registry->slots.items[i];
        /* On a child, a name without '/' is a child's name and no id. */
        if (!slot->present || (slot->last->child_name && !of_child)) {
            continue;
        }
        for (size_t at = 0; at < slot->last->formerly.count; at++) {
            const char *former = slot->last->formerly.items[at];
            if (strncmp(former, start, start_length) == 0 &&
                kith_name_compare(former + start_length, rest, length) == 0) {
                return slot->last;
            }
        }
    }
    return NULL;
}

static bool lies_beneath(const char *id, const char *root) {
    const size_t length = strlen(root);
    return strncmp(id, root, length) == 0 && id[length] == '/';
}

/* What has become of the entity that `path`, which starts with '/', led to from `holder`. */
static const kith_entity_static_data *moved_from(const kith_entity_static_data *holder,
                                                 const char *path, size_t length) {
    const kith_entity_static_data *found = kith_child_once_named(holder, path + 1, length - 1);
    found = found ? found : claimant(holder->registry, holder->name, path, length);
    /* A move within an ancestor's tree is inherited with that tree. One out of it is not. */
    for (size_t i = holder->ancestor_count; !found && i > 0; i--) {
        const char *ancestor = kith_static_id_name(holder->registry, holder->ancestors[i - 1]);
        found = claimant(holder->registry, ancestor, path, length);
        found = found && !lies_beneath(found->name, ancestor) ? found : NULL;
    }
    return found;
}

kith_static_id kith_static_id_once_named(const kith_registry *registry, const char *name) {
    const size_t total = strlen(name);
    const kith_entity_static_data *found = named(registry, name, total);
    size_t reached = found ? total : 0; /* `found` stands for this much of the name */
    /* A step that leads nowhere is passed over: a child may have outlived its parent. */
    for (size_t end = reached; end < total;) {
        end += 1 + strcspn(name + end + 1, "/");
        const kith_entity_static_data *next = named(registry, name, end);
        next = next ? next : claimant(registry, "", name, end);
        next = next || !found ? next : moved_from(found, name + reached, end - reached);
        if (next) {
            found = next;
            reached = end;
        }
    }
    return found && reached == total ? found->id : (kith_static_id){0};
}
