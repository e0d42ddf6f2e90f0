/* Bytes that Kith hands to the game: a pack or a save in memory. */
#ifndef KITH_BUFFER_H
#define KITH_BUFFER_H

#include <kith/types.h>

/* The caller's until kith_buffer_release. It outlasts the registry or world it came from. */
typedef struct kith_buffer {
    void *bytes;
    size_t size;
    kith_allocator allocator; /* where the bytes came from */
} kith_buffer;

/* Leaves the buffer zeroed. Accepts NULL and a zeroed buffer. Any thread. */
KITH_API void kith_buffer_release(kith_buffer *buffer);

#endif
