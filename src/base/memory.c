#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#endif

static void *system_allocate(size_t size, size_t align) {
#ifdef _WIN32
    return _aligned_malloc(size, align);
#else
    return align <= KITH_PLAIN_ALIGN ? malloc(size)
                                     : aligned_alloc(align, kith_align_up(size, align));
#endif
}

static void system_release(void *memory) {
#ifdef _WIN32
    _aligned_free(memory);
#else
    free(memory);
#endif
}

bool kith_allocator_valid(const kith_allocator *allocator) {
    return (allocator->allocate == NULL) == (allocator->release == NULL);
}

void *kith_allocate_aligned(const kith_allocator *allocator, size_t size, size_t align) {
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    size = size ? size : 1;
    align = align < KITH_PLAIN_ALIGN ? KITH_PLAIN_ALIGN : align;
    return allocator->allocate ? allocator->allocate(size, align, allocator->context)
                               : system_allocate(size, align);
}

void *kith_allocate(const kith_allocator *allocator, size_t size) {
    return kith_allocate_aligned(allocator, size, KITH_PLAIN_ALIGN);
}

void *kith_allocate_zeroed(const kith_allocator *allocator, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size) {
        return NULL;
    }
    void *memory = kith_allocate(allocator, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

char *kith_copy_string(const kith_allocator *allocator, const char *string) {
    char *copy = string ? kith_allocate(allocator, strlen(string) + 1) : NULL;
    return copy ? memcpy(copy, string, strlen(string) + 1) : NULL;
}

bool kith_could_allocate(const kith_allocator *allocator, uint64_t size) {
    if (size < (uint64_t)256 << 20) {
        return true;
    }
    void *volatile whole = size < SIZE_MAX ? kith_allocate(allocator, (size_t)size) : NULL;
    const bool granted = whole != NULL;
    kith_release(allocator, whole);
    return granted;
}

void kith_release(const kith_allocator *allocator, void *memory) {
    if (!memory) {
        return;
    }
    if (allocator->release) {
        allocator->release(memory, allocator->context);
    } else {
        system_release(memory);
    }
}

bool kith_vector_move(const kith_allocator *allocator, void *items, size_t *capacity, size_t count,
                      size_t wanted, size_t item_size) {
    KITH_ASSERT(count <= wanted);
    if (wanted > SIZE_MAX / item_size) {
        return false;
    }
    void *fresh = wanted ? kith_allocate(allocator, wanted * item_size) : NULL;
    if (wanted && !fresh) {
        return false;
    }
    void *old = NULL;
    memcpy(&old, items, sizeof old);
    if (fresh && count) {
        memcpy(fresh, old, count * item_size);
    }
    kith_release(allocator, old);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = wanted;
    return true;
}

bool kith_vector_grow(const kith_allocator *allocator, void *items, size_t *capacity, size_t count,
                      size_t extra, size_t item_size) {
    if (extra > SIZE_MAX - count) {
        return false;
    }
    size_t wanted = *capacity ? *capacity * 2 : 8;
    wanted = wanted < count + extra ? count + extra : wanted;
    return kith_vector_move(allocator, items, capacity, count, wanted, item_size);
}
