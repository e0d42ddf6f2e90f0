#include "base/arena.h"

#include <string.h>

enum {
    SMALLEST_BLOCK = 512,
    LARGEST_BLOCK = 1 << 20
};

struct kith_arena_block {
    kith_arena_block *next;
    uint64_t size; /* with this header */
};

static size_t padding(const char *at, size_t align) {
    KITH_ASSERT(align && !(align & (align - 1)));
    return (size_t)(0 - (uintptr_t)at) & (align - 1);
}

/* Each block doubles the last, so many small arenas stay small, a large one has few blocks, and one
 * that is reset for the same work again and again soon keeps a block that holds it all. */
static bool add_block(kith_arena *arena, size_t needed) {
    const uint64_t doubled = arena->blocks ? arena->blocks->size * 2 : 0;
    size_t size = doubled < LARGEST_BLOCK ? (size_t)doubled : LARGEST_BLOCK;
    size = size < SMALLEST_BLOCK ? SMALLEST_BLOCK : size;
    size = (size < needed ? needed : size) + sizeof(kith_arena_block);
    kith_arena_block *block = kith_allocate(arena->allocator, size);
    if (!block) {
        return false;
    }
    *block = (kith_arena_block){arena->blocks, size};
    arena->blocks = block;
    arena->next = (char *)(block + 1);
    arena->left = size - sizeof *block;
    arena->bytes += size;
    return true;
}

void *kith_arena_allocate_aligned(kith_arena *arena, size_t size, size_t align) {
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    const bool fits = arena->next && padding(arena->next, align) + size <= arena->left;
    if (!fits && !add_block(arena, size + align)) {
        return NULL;
    }
    const size_t skipped = padding(arena->next, align);
    char *piece = arena->next + skipped;
    arena->next = piece + size;
    arena->left -= skipped + size;
    return piece;
}

void *kith_arena_allocate(kith_arena *arena, size_t size) {
    return kith_arena_allocate_aligned(arena, size, KITH_PLAIN_ALIGN);
}

void *kith_arena_zeroed(kith_arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size) {
        return NULL;
    }
    void *piece = kith_arena_allocate(arena, count * size);
    return piece ? memset(piece, 0, count * size) : NULL;
}

void *kith_arena_copy(kith_arena *arena, const void *bytes, size_t size) {
    void *piece = kith_arena_allocate(arena, size);
    return piece && size ? memcpy(piece, bytes, size) : piece;
}

char *kith_arena_string(kith_arena *arena, const char *text, size_t length) {
    char *copy = kith_arena_allocate_aligned(arena, length + 1, 1);
    if (!copy) {
        return NULL;
    }
    if (length) {
        memcpy(copy, text, length);
    }
    copy[length] = '\0';
    return copy;
}

void kith_arena_reset(kith_arena *arena) {
    kith_arena_block *kept = arena->blocks;
    if (!kept) {
        return;
    }
    arena->blocks = kept->next;
    kith_arena_release(arena);
    kept->next = NULL;
    arena->blocks = kept;
    arena->next = (char *)(kept + 1);
    arena->bytes = (size_t)kept->size;
    arena->left = arena->bytes - sizeof *kept;
}

void kith_arena_release(kith_arena *arena) {
    for (kith_arena_block *block = arena->blocks; block;) {
        kith_arena_block *next = block->next;
        kith_release(arena->allocator, block);
        block = next;
    }
    *arena = (kith_arena){.allocator = arena->allocator};
}
