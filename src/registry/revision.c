#include "registry/revision.h"

#include "registry/registry.h"

#include <stdlib.h>

/* While changes are prepared, a slot's mark says what the revision does to it. */
static uint32_t kept_mark(const kith_registry *registry) {
    return registry->mark;
}

static uint32_t deleted_mark(const kith_registry *registry) {
    return registry->mark + 1;
}

static bool delete_tree(kith_registry *registry, kith_changes *changes, kith_static_id id) {
    const kith_entity_static_data *before = kith_static_data_own(registry, id);
    if (!before || kith_static_slot_at(registry, id)->mark >= kept_mark(registry)) {
        return true;
    }
    kith_static_slot_at(registry, id)->mark = deleted_mark(registry);
    bool done = KITH_PUSH(&registry->allocator, &changes->list, (kith_change){id, before, NULL});
    for (size_t i = 0; done && i < before->child_count; i++) {
        done = delete_tree(registry, changes, before->children[i]->id);
    }
    return done;
}

static bool put_tree(kith_registry *registry, kith_changes *changes,
                     const kith_entity_static_data *after) {
    const kith_entity_static_data *before = kith_static_data_own(registry, after->id);
    const bool seen = kith_static_slot_at(registry, after->id)->mark == kept_mark(registry);
    kith_static_slot_at(registry, after->id)->mark = kept_mark(registry);
    if (seen || before == after) {
        return true;
    }
    bool done =
        KITH_PUSH(&registry->allocator, &changes->list, (kith_change){after->id, before, after});
    for (size_t i = 0; done && i < after->child_count; i++) {
        done = put_tree(registry, changes, after->children[i]);
    }
    for (size_t i = 0; done && before && i < before->child_count; i++) {
        done = delete_tree(registry, changes, before->children[i]->id);
    }
    return done;
}

typedef struct named_id {
    const char *name;
    kith_static_id id;
} named_id;

static int compare_names(const void *left, const void *right) {
    return strcmp(((const named_id *)left)->name, ((const named_id *)right)->name);
}

/* The new roots, sorted. A pack brings them in order already. */
static size_t gather_new_roots(const kith_changes *changes, named_id *roots) {
    size_t count = 0;
    bool sorted = true;
    for (size_t i = 0; i < changes->list.count; i++) {
        const kith_change *change = &changes->list.items[i];
        if (!change->before && !change->after->child_name) {
            sorted = sorted && (!count || strcmp(roots[count - 1].name, change->after->name) < 0);
            roots[count++] = (named_id){change->after->name, change->id};
        }
    }
    if (!sorted) {
        qsort(roots, count, sizeof *roots, compare_names);
    }
    return count;
}

static void merge_listing(const kith_registry *registry, kith_changes *changes,
                          const named_id *roots, size_t count) {
    size_t next = 0;
    for (size_t i = 0; i < registry->listing_count; i++) {
        const kith_static_id id = registry->listing[i];
        while (next < count && strcmp(roots[next].name, kith_static_id_name(registry, id)) < 0) {
            changes->listing[changes->listing_count++] = roots[next++].id;
        }
        if (kith_static_slot_at(registry, id)->mark != deleted_mark(registry)) {
            changes->listing[changes->listing_count++] = id;
        }
    }
    while (next < count) {
        changes->listing[changes->listing_count++] = roots[next++].id;
    }
}

static bool relist(kith_registry *registry, kith_changes *changes) {
    size_t turnover = 0;
    for (size_t i = 0; i < changes->list.count; i++) {
        turnover += !changes->list.items[i].before || !changes->list.items[i].after;
    }
    if (turnover == 0) {
        return true;
    }
    const kith_allocator *allocator = &registry->allocator;
    named_id *roots = kith_allocate_zeroed(allocator, turnover, sizeof *roots);
    changes->listing =
        kith_allocate_zeroed(allocator, registry->listing_count + turnover, sizeof(kith_static_id));
    changes->relisted = roots && changes->listing;
    if (changes->relisted) {
        merge_listing(registry, changes, roots, gather_new_roots(changes, roots));
    }
    kith_release(allocator, roots);
    return changes->relisted;
}

bool kith_changes_prepare(kith_registry *registry, const kith_revision *revision,
                          kith_changes *changes) {
    *changes = (kith_changes){.schema = revision->schema ? revision->schema : registry->schema};
    registry->mark += 2;
    bool done = KITH_RESERVE(&registry->allocator, &changes->list, revision->definition_count);
    for (size_t i = 0; done && i < revision->definition_count; i++) {
        done = put_tree(registry, changes, revision->definitions[i]);
    }
    const kith_static_id *deleted = revision->whole ? registry->listing : revision->deleted;
    const size_t count = revision->whole ? registry->listing_count : revision->deleted_count;
    for (size_t i = 0; done && i < count; i++) {
        done = delete_tree(registry, changes, deleted[i]);
    }
    return done && relist(registry, changes);
}

void kith_changes_commit(kith_registry *registry, kith_changes *changes) {
    registry->schema = changes->schema;
    for (size_t i = 0; i < changes->list.count; i++) {
        const kith_change *change = &changes->list.items[i];
        kith_static_slot *slot = kith_static_slot_at(registry, change->id);
        slot->present = change->after != NULL;
        slot->renamed_to = (kith_static_id){0};
        slot->heritage = NULL;
        slot->last = change->after ? change->after : slot->last;
    }
    if (changes->relisted) {
        kith_release(&registry->allocator, registry->listing);
        registry->listing = changes->listing;
        registry->listing_count = changes->listing_count;
        changes->listing = NULL;
    }
}

void kith_static_id_rename(kith_registry *registry, kith_static_id old, kith_static_id successor) {
    KITH_ASSERT(!kith_static_slot_at(registry, old)->present &&
                kith_static_slot_at(registry, successor)->present);
    kith_static_slot_at(registry, old)->renamed_to = successor;
    kith_static_slot_at(registry, old)->heritage = NULL;
    registry->any_renamed = true;
}

void kith_changes_release(kith_registry *registry, kith_changes *changes) {
    KITH_VECTOR_RELEASE(&registry->allocator, &changes->list);
    kith_release(&registry->allocator, changes->listing);
    *changes = (kith_changes){0};
}
