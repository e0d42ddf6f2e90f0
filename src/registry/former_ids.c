/* Following `formerly` from an old id to today's definition or child. */
#include "registry/former_ids.h"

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

/* The same however the text is divided between the two. */
static uint32_t hash_joined(const char *start, size_t start_length, const char *rest,
                            size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < start_length + length; i++) {
        hash = hash * 257 + (unsigned char)(i < start_length ? start[i] : rest[i - start_length]);
    }
    return kith_hash_word(hash);
}

static void add(kith_former_ids *index, kith_former_id id) {
    index->failed = index->failed || !kith_table_reserve(index->allocator, &index->table, 1) ||
                    !KITH_PUSH(index->allocator, &index->list, id);
    if (!index->failed) {
        kith_table_insert(&index->table,
                          hash_joined(id.entity->name, id.prefix, id.rest, strlen(id.rest)),
                          (uint32_t)index->list.count);
    }
}

static void fill(kith_former_ids *index, const kith_registry *registry) {
    index->filled = true;
    for (size_t i = 0; i < registry->slots.count; i++) {
        const kith_entity_static_data *entity =
            kith_static_data_own(registry, (kith_static_id){(uint32_t)i + 1});
        const size_t prefix =
            entity && entity->child_name ? (size_t)(entity->child_name - entity->name) : 0;
        if (prefix) {
            add(index, (kith_former_id){entity, prefix, entity->child_name});
        }
        for (size_t at = 0; entity && at < entity->formerly.count; at++) {
            const char *former = entity->formerly.items[at];
            add(index, (kith_former_id){entity, strchr(former, '/') ? 0 : prefix, former});
        }
    }
}

/* Among whole ids, or among children's names, where a present one comes first. */
static const kith_entity_static_data *look_up(const kith_former_ids *index, bool whole,
                                              const char *start, const char *rest, size_t length) {
    const size_t start_length = strlen(start);
    const size_t prefix = whole ? 0 : start_length + 1;
    const kith_entity_static_data *found = NULL;
    kith_probe probe =
        kith_table_probe(&index->table, hash_joined(start, start_length, rest, length));
    for (uint32_t number; (number = kith_table_next(&index->table, &probe));) {
        const kith_former_id *id = &index->list.items[number - 1];
        const bool same = id->prefix == prefix &&
                          strncmp(whole ? id->rest : id->entity->name, start, start_length) == 0 &&
                          (whole ? kith_name_compare(id->rest + start_length, rest, length)
                                 : kith_name_compare(id->rest, rest + 1, length - 1)) == 0;
        found = same && (!found || id->rest == id->entity->child_name) ? id->entity : found;
    }
    return found;
}

/* The entity whose `formerly` has the id that `start` and `rest` make together. */
static const kith_entity_static_data *claimant(const kith_former_ids *index,
                                               const kith_registry *registry, const char *start,
                                               const char *rest, size_t length) {
    if (index) {
        return look_up(index, true, start, rest, length);
    }
    const size_t start_length = strlen(start);
    const bool of_child = memchr(rest, '/', length) != NULL;
    for (size_t i = 0; i < registry->slots.count; i++) {
        const kith_static_slot *slot = &registry->slots.items[i];
        /* On a child, a name without '/' is a child's name and no id. */
        if (!slot->present || slot->record_type || (slot->last->child_name && !of_child)) {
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
static const kith_entity_static_data *moved_from(const kith_former_ids *index,
                                                 const kith_entity_static_data *holder,
                                                 const char *path, size_t length) {
    const kith_entity_static_data *found =
        index ? look_up(index, false, holder->name, path, length)
              : kith_child_once_named(holder, path + 1, length - 1);
    found = found ? found : claimant(index, holder->registry, holder->name, path, length);
    /* A move within an ancestor's tree is inherited with that tree. One out of it is not. */
    for (size_t i = holder->ancestor_count; !found && i > 0; i--) {
        const char *ancestor = kith_static_id_name(holder->registry, holder->ancestors[i - 1]);
        found = claimant(index, holder->registry, ancestor, path, length);
        found = found && !lies_beneath(found->name, ancestor) ? found : NULL;
    }
    return found;
}

kith_static_id kith_former_ids_follow(kith_former_ids *index_or_null, const kith_registry *registry,
                                      const char *name) {
    const kith_former_ids *index = index_or_null;
    const size_t total = strlen(name);
    const kith_entity_static_data *found = named(registry, name, total);
    if (!found && index && !index->filled) {
        fill(index_or_null, registry);
    }
    size_t reached = found ? total : 0; /* `found` stands for this much of the name */
    /* A step that leads nowhere is passed over: a child may have outlived its parent. */
    for (size_t end = reached; end < total;) {
        end += 1 + strcspn(name + end + 1, "/");
        const kith_entity_static_data *next = named(registry, name, end);
        next = next ? next : claimant(index, registry, "", name, end);
        next = next || !found ? next : moved_from(index, found, name + reached, end - reached);
        if (next) {
            found = next;
            reached = end;
        }
    }
    return found && reached == total ? found->id : (kith_static_id){0};
}

kith_static_id kith_static_id_once_named(const kith_registry *registry, const char *name) {
    return kith_former_ids_follow(NULL, registry, name);
}

void kith_former_ids_release(kith_former_ids *index) {
    kith_table_release(index->allocator, &index->table);
    KITH_VECTOR_RELEASE(index->allocator, &index->list);
}
