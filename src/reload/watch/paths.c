#include "reload/watch/paths.h"

static uint32_t hash_of(const char *text) {
    return kith_hash_bytes(text, strlen(text));
}

kith_path *kith_paths_find(const kith_paths *paths, const char *text) {
    kith_probe probe = kith_table_probe(&paths->table, hash_of(text));
    for (uint32_t number; (number = kith_table_next(&paths->table, &probe));) {
        if (strcmp(paths->list.items[number - 1].text, text) == 0) {
            return &paths->list.items[number - 1];
        }
    }
    return NULL;
}

kith_path *kith_paths_add(kith_paths *paths, const char *text) {
    KITH_ASSERT(!kith_paths_find(paths, text));
    if (!KITH_RESERVE(paths->allocator, &paths->list, 1) ||
        !kith_table_reserve(paths->allocator, &paths->table, 1)) {
        return NULL;
    }
    char *copy = kith_copy_string(paths->allocator, text);
    if (!copy) {
        return NULL;
    }
    kith_path *path = &paths->list.items[paths->list.count++];
    *path = (kith_path){.text = copy};
    kith_table_insert(&paths->table, hash_of(text), (uint32_t)paths->list.count);
    return path;
}

void kith_paths_remove(kith_paths *paths, kith_path *path) {
    const uint32_t number = (uint32_t)(path - paths->list.items) + 1;
    KITH_ASSERT(number <= paths->list.count);
    const uint32_t last = (uint32_t)paths->list.count--;
    kith_table_remove(&paths->table, hash_of(path->text), number);
    kith_release(paths->allocator, path->text);
    if (number != last) {
        *path = paths->list.items[last - 1];
        kith_table_remove(&paths->table, hash_of(path->text), last);
        kith_table_insert(&paths->table, hash_of(path->text), number);
    }
}

void kith_paths_release(kith_paths *paths) {
    for (size_t i = 0; i < paths->list.count; i++) {
        kith_release(paths->allocator, paths->list.items[i].text);
    }
    KITH_VECTOR_RELEASE(paths->allocator, &paths->list);
    kith_table_release(paths->allocator, &paths->table);
}

bool kith_file_info_same(const kith_file_info *left, const kith_file_info *right) {
    if (left->kind != right->kind || left->device != right->device || left->node != right->node) {
        return false;
    }
    return left->kind != KITH_FILE_REGULAR ||
           (left->size == right->size && left->modified == right->modified &&
            left->changed == right->changed);
}
