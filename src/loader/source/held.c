#include "loader/source/held.h"

#include "loader/model/path.h"

kith_held_file *kith_held_take(const kith_allocator *allocator, kith_held_files *files,
                               const char *path) {
    const uint32_t number = KITH_RESERVE(allocator, &files->list, 1)
                                ? kith_dictionary_add(allocator, &files->paths, path, strlen(path))
                                : 0;
    if (number > files->list.count) {
        files->list.items[files->list.count++] = (kith_held_file){0};
    }
    return number ? &files->list.items[number - 1] : NULL;
}

const kith_held_file *kith_held_find(const kith_held_files *files, const char *path) {
    const uint32_t number =
        files->list.count ? kith_dictionary_find(&files->paths, path, strlen(path)) : 0;
    return number && files->list.items[number - 1].bytes ? &files->list.items[number - 1] : NULL;
}

bool kith_held_list(const kith_held_files *files, const char *folder, kith_listing *listing) {
    const size_t length = strlen(folder);
    bool any = false;
    for (size_t i = 0; i < files->list.count; i++) {
        const char *path = files->paths.keys.items[i].text;
        if (files->list.items[i].bytes && kith_path_within(path, folder) && path[length]) {
            any = true;
            (void)kith_listing_add_file(listing, path + length + (length != 0));
        }
    }
    return any;
}

void kith_held_release(const kith_allocator *allocator, kith_held_files *files) {
    kith_dictionary_release(allocator, &files->paths);
    KITH_VECTOR_RELEASE(allocator, &files->list);
}
