#include "registry/misses.h"

#include "registry/registry.h"

void kith_registry_note_miss(const kith_registry *registry, kith_miss_sort sort, const char *name) {
    kith_misses *misses = registry->misses;
    kith_mutex_lock(&misses->mutex);
    kith_text_add(&(kith_text){.bytes = misses->names[sort], .capacity = KITH_MISS_SIZE}, name);
    kith_mutex_unlock(&misses->mutex);
}

void kith_registry_last_miss(const kith_registry *registry, kith_miss_sort sort, kith_text *out) {
    kith_misses *misses = registry->misses;
    kith_mutex_lock(&misses->mutex);
    kith_text_add(out, misses->names[sort]);
    kith_mutex_unlock(&misses->mutex);
}
