#include "loader/model/constant.h"

#include "loader/model/file.h"

const kith_constant *kith_constant_named(const kith_constants *constants, const char *name) {
    const uint32_t number = kith_dictionary_find(&constants->names, name, strlen(name));
    return number ? constants->list.items[number - 1] : NULL;
}

const kith_constant *kith_constant_sound(const kith_constants *constants, const char *name) {
    const kith_constant *found = kith_constant_named(constants, name);
    const bool doubtful = !found || found->faulty ||
                          (found->replaces && found->replaces->file->layer == found->file->layer) ||
                          kith_dictionary_find(&constants->unsure.words, name, strlen(name));
    return doubtful ? NULL : found;
}

void kith_constants_release(const kith_allocator *allocator, kith_constants *constants) {
    kith_dictionary_release(allocator, &constants->names);
    KITH_VECTOR_RELEASE(allocator, &constants->list);
    kith_dictionary_release(allocator, &constants->unsure.words);
    kith_speller_release(allocator, &constants->speller);
    *constants = (kith_constants){0};
}
