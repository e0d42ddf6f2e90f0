#include "base/os/thread.h"

static void *allocate(size_t size, size_t align, void *context) {
    kith_locked_allocator *locked = context;
    kith_mutex_lock(&locked->mutex);
    void *memory = locked->inner.allocate(size, align, locked->inner.context);
    kith_mutex_unlock(&locked->mutex);
    return memory;
}

static void release(void *memory, void *context) {
    kith_locked_allocator *locked = context;
    kith_mutex_lock(&locked->mutex);
    locked->inner.release(memory, locked->inner.context);
    kith_mutex_unlock(&locked->mutex);
}

/* The C library's allocator needs no lock. */
void kith_locked_allocator_init(kith_locked_allocator *locked, const kith_allocator *inner) {
    locked->inner = *inner;
    locked->outer = inner->allocate ? (kith_allocator){allocate, release, locked} : *inner;
    kith_mutex_init(&locked->mutex);
}

void kith_locked_allocator_destroy(kith_locked_allocator *locked) {
    kith_mutex_destroy(&locked->mutex);
}
