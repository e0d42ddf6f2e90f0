#include "registry/revision.h"

#include "registry/records.h"
#include "registry/registry.h"

#include <stdlib.h>

static uint32_t kept_mark(const kith_registry *registry) {
    return registry->mark;
}

static uint32_t deleted_mark(const kith_registry *registry) {
    return registry->mark + 1;
}

/* While changes are prepared, a slot's mark says what the revision does to it. */
static void mark(kith_registry *registry, kith_static_id id, const kith_entity_static_data *after) {
    kith_static_slot *slot = kith_static_slot_at(registry, id);
    slot->mark = after ? kept_mark(registry) : deleted_mark(registry);
    slot->coming = after;
}

static bool add_change(kith_registry *registry, kith_changes *changes, kith_change change) {
    kith_change_list *list =
        kith_id_record_type(registry, change.id) ? &changes->records : &changes->list;
    return KITH_PUSH(&registry->allocator, list, change);
}

static bool delete_tree(kith_registry *registry, kith_changes *changes, kith_static_id id) {
    const kith_entity_static_data *before = kith_installed_data(registry, id);
    if (!before || kith_static_slot_at(registry, id)->mark >= kept_mark(registry)) {
        return true;
    }
    mark(registry, id, NULL);
    bool done = add_change(registry, changes, (kith_change){id, before, NULL});
    for (size_t i = 0; done && i < before->child_count; i++) {
        done = delete_tree(registry, changes, before->children[i]->id);
    }
    return done;
}

static bool put_tree(kith_registry *registry, kith_changes *changes,
                     const kith_entity_static_data *after) {
    const kith_entity_static_data *before = kith_installed_data(registry, after->id);
    const bool seen = kith_static_slot_at(registry, after->id)->mark == kept_mark(registry);
    mark(registry, after->id, after);
    if (seen || before == after) {
        return true;
    }
    bool done = add_change(registry, changes, (kith_change){after->id, before, after});
    for (size_t i = 0; done && i < after->child_count; i++) {
        done = put_tree(registry, changes, after->children[i]);
    }
    for (size_t i = 0; done && before && i < before->child_count; i++) {
        done = delete_tree(registry, changes, before->children[i]->id);
    }
    return done;
}

typedef struct named_id {
    const char *record_type, *name;
    kith_static_id id;
} named_id;

static named_id named(const kith_registry *registry, kith_static_id id) {
    return (named_id){kith_id_record_type(registry, id), kith_static_id_name(registry, id), id};
}

static int order_of(named_id left, named_id right) {
    return left.record_type == right.record_type
               ? strcmp(left.name, right.name)
               : strcmp(left.record_type ? left.record_type : "",
                        right.record_type ? right.record_type : "");
}

static int compare_names(const void *left, const void *right) {
    return order_of(*(const named_id *)left, *(const named_id *)right);
}

/* Many installed ids are sooner picked from the registry's sorted list than sorted. False if they
 * are not all in it. `wanted` is zeroed, and has room for every id. */
static bool pick_in_order(kith_sorted_ids all, bool *wanted, kith_static_id *ids, size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        wanted[ids[i].index] = true;
    }
    for (size_t i = 0; i < all.count; i++) {
        found += wanted[all.items[i].index];
    }
    for (size_t i = 0, next = 0; found == count && next < count; i++) {
        ids[next] = all.items[i];
        next += wanted[all.items[i].index];
    }
    return found == count;
}

/* A pack brings them in order already. */
bool kith_sort_ids(const kith_registry *registry, kith_static_id *ids, size_t count) {
    size_t sorted = 1;
    while (sorted < count &&
           order_of(named(registry, ids[sorted - 1]), named(registry, ids[sorted])) < 0) {
        sorted++;
    }
    if (sorted >= count) {
        return true;
    }
    const kith_sorted_ids all =
        kith_id_record_type(registry, ids[0]) ? registry->records : registry->roots;
    if (count <= all.count && count > all.count / 64) {
        bool *wanted =
            kith_allocate_zeroed(&registry->allocator, registry->slots.count + 1, sizeof *wanted);
        if (!wanted) {
            return false;
        }
        const bool picked = pick_in_order(all, wanted, ids, count);
        kith_release(&registry->allocator, wanted);
        if (picked) {
            return true;
        }
    }
    named_id *items = kith_allocate_zeroed(&registry->allocator, count, sizeof *items);
    if (!items) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        items[i] = named(registry, ids[i]);
    }
    qsort(items, count, sizeof *items, compare_names);
    for (size_t i = 0; i < count; i++) {
        ids[i] = items[i].id;
    }
    kith_release(&registry->allocator, items);
    return true;
}

/* `added` lies at the end of `out`, which is filled from its start and never overtakes it. */
static void merge_ids(const kith_registry *registry, kith_sorted_ids old, kith_sorted_ids added,
                      kith_sorted_ids *out) {
    size_t next = 0;
    for (size_t i = 0; i < old.count; i++) {
        const kith_static_id id = old.items[i];
        while (next < added.count &&
               order_of(named(registry, added.items[next]), named(registry, id)) < 0) {
            out->items[out->count++] = added.items[next++];
        }
        if (kith_static_slot_at(registry, id)->mark != deleted_mark(registry)) {
            out->items[out->count++] = id;
        }
    }
    while (next < added.count) {
        out->items[out->count++] = added.items[next++];
    }
}

/* Leaves `out` without items if nothing came or went. */
static bool relist(const kith_registry *registry, const kith_change_list *list, kith_sorted_ids old,
                   kith_sorted_ids *out) {
    size_t turnover = 0;
    for (size_t i = 0; i < list->count; i++) {
        turnover += !list->items[i].before || !list->items[i].after;
    }
    if (turnover == 0) {
        return true;
    }
    out->items =
        kith_allocate_zeroed(&registry->allocator, old.count + turnover, sizeof *out->items);
    if (!out->items) {
        return false;
    }
    kith_sorted_ids added = {out->items + old.count, 0};
    for (size_t i = 0; i < list->count; i++) {
        if (!list->items[i].before && !list->items[i].after->child_name) {
            added.items[added.count++] = list->items[i].id;
        }
    }
    if (!kith_sort_ids(registry, added.items, added.count)) {
        return false;
    }
    merge_ids(registry, old, added, out);
    return true;
}

static bool delete_all(kith_registry *registry, kith_changes *changes, const kith_static_id *ids,
                       size_t count) {
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        done = delete_tree(registry, changes, ids[i]);
    }
    return done;
}

bool kith_changes_prepare(kith_registry *registry, const kith_revision *revision,
                          kith_changes *changes) {
    *changes = (kith_changes){.schema = revision->schema ? revision->schema : registry->schema};
    registry->mark += 2;
    registry->pending = true;
    bool done = KITH_RESERVE(&registry->allocator, &changes->list, revision->definition_count) &&
                kith_store_names(registry, revision->mods, &changes->mods);
    for (size_t i = 0; done && i < revision->definition_count; i++) {
        done = put_tree(registry, changes, revision->definitions[i]);
    }
    if (revision->whole) {
        done = done &&
               delete_all(registry, changes, registry->roots.items, registry->roots.count) &&
               delete_all(registry, changes, registry->records.items, registry->records.count);
    } else {
        done = done && delete_all(registry, changes, revision->deleted, revision->deleted_count);
    }
    return done && relist(registry, &changes->list, registry->roots, &changes->roots) &&
           relist(registry, &changes->records, registry->records, &changes->sorted_records) &&
           kith_records_prepare(registry, changes);
}

static void commit_list(kith_registry *registry, const kith_change_list *list,
                        kith_sorted_ids *sorted, kith_sorted_ids *replacement) {
    for (size_t i = 0; i < list->count; i++) {
        const kith_change *change = &list->items[i];
        kith_static_slot *slot = kith_static_slot_at(registry, change->id);
        slot->present = change->after != NULL;
        slot->renamed_to = (kith_static_id){0};
        slot->heritage = NULL;
        slot->last = change->after ? change->after : slot->last;
    }
    if (replacement->items) {
        kith_release(&registry->allocator, sorted->items);
        *sorted = *replacement;
        *replacement = (kith_sorted_ids){0};
    }
}

void kith_changes_commit(kith_registry *registry, kith_changes *changes) {
    registry->schema = changes->schema;
    registry->mods = changes->mods;
    registry->pending = false;
    commit_list(registry, &changes->list, &registry->roots, &changes->roots);
    commit_list(registry, &changes->records, &registry->records, &changes->sorted_records);
    kith_records_commit(registry, changes);
}

void kith_static_id_rename(kith_registry *registry, kith_static_id old, kith_static_id successor) {
    KITH_ASSERT(!kith_static_slot_at(registry, old)->present &&
                kith_static_slot_at(registry, successor)->present);
    kith_static_slot_at(registry, old)->renamed_to = successor;
    kith_static_slot_at(registry, old)->heritage = NULL;
    registry->any_renamed = true;
}

void kith_changes_release(kith_registry *registry, kith_changes *changes) {
    registry->pending = false;
    KITH_VECTOR_RELEASE(&registry->allocator, &changes->list);
    KITH_VECTOR_RELEASE(&registry->allocator, &changes->records);
    KITH_VECTOR_RELEASE(&registry->allocator, &changes->former_records);
    kith_release(&registry->allocator, changes->roots.items);
    kith_release(&registry->allocator, changes->sorted_records.items);
    *changes = (kith_changes){0};
}
