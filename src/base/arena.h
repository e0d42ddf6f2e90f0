/* Memory that is handed out in pieces, never moves, and is given back all at once. */
#ifndef KITH_BASE_ARENA_H
#define KITH_BASE_ARENA_H

#include "base/memory.h"

typedef struct kith_arena_block kith_arena_block;

/* Valid when zeroed but for `allocator`, which must outlast it. */
typedef struct kith_arena {
    const kith_allocator *allocator;
    kith_arena_block *blocks;
    char *next;
    size_t left;
    size_t bytes; /* held from the allocator */
} kith_arena;

/* Each gives NULL when memory runs out, and never otherwise. */
void *kith_arena_allocate(kith_arena *arena, size_t size);
void *kith_arena_allocate_aligned(kith_arena *arena, size_t size, size_t align);
void *kith_arena_zeroed(kith_arena *arena, size_t count, size_t size);
void *kith_arena_copy(kith_arena *arena, const void *bytes, size_t size);
char *kith_arena_string(kith_arena *arena, const char *text, size_t length);

#define KITH_ARENA_NEW(arena, Type, count)                                                         \
    ((Type *)kith_arena_zeroed((arena), (count), sizeof(Type)))

/* Forgets all pieces but keeps one block for reuse. */
void kith_arena_reset(kith_arena *arena);

/* Leaves an empty arena. */
void kith_arena_release(kith_arena *arena);

#endif
