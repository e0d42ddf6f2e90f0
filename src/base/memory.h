/* Allocation through a kith_allocator, and growable vectors. Sizes are checked for overflow. */
#ifndef KITH_BASE_MEMORY_H
#define KITH_BASE_MEMORY_H

#include "base/assert.h"

#include <kith/types.h>

enum {
    KITH_PLAIN_ALIGN = 8, /* enough for every value type and internal struct */
    KITH_MAX_ALIGN = 64
};

/* False if only one of the two functions is set. */
bool kith_allocator_valid(const kith_allocator *allocator);

/* NULL means failure, even for a size of 0. */
void *kith_allocate(const kith_allocator *allocator, size_t size);
void *kith_allocate_aligned(const kith_allocator *allocator, size_t size, size_t align);
void *kith_allocate_zeroed(const kith_allocator *allocator, size_t count, size_t size);

/* NULL when memory runs out, and for NULL. */
char *kith_copy_string(const kith_allocator *allocator, const char *string);

/* Before allocating that much in pieces. A system that overcommits grants each piece and later
 * kills the program, where it refuses the whole at once. Small totals are not tried. */
bool kith_could_allocate(const kith_allocator *allocator, uint64_t size);

/* Accepts NULL. */
void kith_release(const kith_allocator *allocator, void *memory);

static inline size_t kith_align_up(size_t size, size_t align) {
    KITH_ASSERT(align && !(align & (align - 1)));
    return (size + align - 1) & ~(align - 1);
}

/* A vector is valid when zeroed. Reserving and pushing return false when memory runs out. */
#define KITH_VECTOR(Type)                                                                          \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

#define KITH_RESERVE(allocator, vector, extra)                                                     \
    ((vector)->capacity - (vector)->count >= (size_t)(extra) ||                                    \
     kith_vector_grow((allocator), &(vector)->items, &(vector)->capacity, (vector)->count,         \
                      (extra), sizeof(*(vector)->items) /* NOLINT(bugprone-sizeof-expression) */))

#define KITH_PUSH(allocator, vector, ...)                                                          \
    (KITH_RESERVE(allocator, vector, 1) &&                                                         \
     ((vector)->items[(vector)->count] = (__VA_ARGS__), (vector)->count++, true))

#define KITH_VECTOR_RELEASE(allocator, vector)                                                     \
    (kith_release((allocator), (void *)(vector)->items), (vector)->items = NULL,                   \
     (vector)->count = (vector)->capacity = 0)

/* `items` is the address of the vector's pointer. */
bool kith_vector_grow(const kith_allocator *allocator, void *items, size_t *capacity, size_t count,
                      size_t extra, size_t item_size);

/* Moves `count` items into exactly `wanted` items' worth of memory. */
bool kith_vector_move(const kith_allocator *allocator, void *items, size_t *capacity, size_t count,
                      size_t wanted, size_t item_size);

#endif
