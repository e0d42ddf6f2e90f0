#include "loader/merge/entries.h"

#include "loader/internal.h"

enum {
    MOST_SEARCHED = 64,
    SPARE = 8
};

static void index_entry(kith_entry_draft *draft, size_t position) {
    if (draft->index.capacity && draft->items[position].key) {
        kith_table_insert(&draft->index, kith_hash_pointer(draft->items[position].key),
                          (uint32_t)position + 1);
    }
}

bool kith_entries_open(kith_project *project, kith_entry_draft *draft, size_t edit_count) {
    if (edit_count <= draft->capacity - draft->count) {
        return edit_count != 0;
    }
    const size_t count = draft->items ? draft->count : draft->base.count;
    const size_t capacity = count + edit_count + (draft->items ? count : SPARE);
    kith_entry *items = kith_arena_allocate(&project->scratch, capacity * sizeof *items);
    kith_table_release(project->allocator, &draft->index);
    if (!kith_check_memory(
            project, items && (capacity <= MOST_SEARCHED ||
                               kith_table_reserve(project->allocator, &draft->index, capacity)))) {
        return false;
    }
    if (count) {
        memcpy(items, draft->items ? draft->items : draft->base.items, count * sizeof *items);
    }
    draft->items = items;
    draft->count = count;
    draft->capacity = capacity;
    for (size_t i = 0; draft->index.capacity && i < count; i++) {
        index_entry(draft, i);
    }
    return true;
}

kith_entry *kith_entries_find(const kith_entry_draft *draft, const void *key) {
    if (!draft->index.capacity) {
        for (size_t i = 0; i < draft->count; i++) {
            if (draft->items[i].key == key) {
                return &draft->items[i];
            }
        }
        return NULL;
    }
    kith_probe probe = kith_table_probe(&draft->index, kith_hash_pointer(key));
    for (uint32_t number; (number = kith_table_next(&draft->index, &probe));) {
        if (draft->items[number - 1].key == key) {
            return &draft->items[number - 1];
        }
    }
    return NULL;
}

kith_entry *kith_entries_take(kith_entry_draft *draft, const void *key) {
    kith_entry *entry = kith_entries_find(draft, key);
    if (!entry) {
        KITH_ASSERT(draft->count < draft->capacity);
        entry = &draft->items[draft->count];
        *entry = (kith_entry){.key = key};
        index_entry(draft, draft->count++);
    }
    return entry;
}

void kith_entries_remove(kith_applying *applying, kith_entry_draft *draft, const kith_edit *removal,
                         const char *name) {
    kith_entry *entry = kith_entries_find(draft, removal->key);
    if (entry) {
        entry->key = NULL;
    }
    kith_note_removal(applying, removal, name, entry != NULL, draft->base.removals);
}

kith_entries kith_entries_close(kith_applying *applying, kith_entry_draft *draft) {
    kith_table_release(applying->project->allocator, &draft->index);
    if (!draft->items) {
        return draft->base;
    }
    size_t count = 0;
    while (count < draft->count && draft->items[count].key) {
        count++;
    }
    for (size_t i = count; i < draft->count; i++) {
        draft->items[count] = draft->items[i];
        count += draft->items[i].key != NULL;
    }
    const kith_entry *items =
        kith_project_copy(applying->project, applying->arena, draft->items, count * sizeof *items);
    return (kith_entries){items, items ? count : 0, draft->base.removals};
}
