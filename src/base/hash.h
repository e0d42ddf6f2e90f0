/* Hashes for tables in memory. They depend on byte order, so they never go into a file. */
#ifndef KITH_BASE_HASH_H
#define KITH_BASE_HASH_H

#include <stdint.h>
#include <string.h>

/* A bijection that spreads every bit over the whole word. */
static inline uint64_t kith_mix(uint64_t word) {
    word = (word ^ (word >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    word = (word ^ (word >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    return word ^ (word >> 32);
}

static inline uint32_t kith_hash_word(uint64_t word) {
    return (uint32_t)kith_mix(word);
}

/* One to seven bytes as a word, reading no further. */
static inline uint64_t kith_hash_tail(const unsigned char *bytes, size_t size) {
    if (size < 4) {
        return (uint64_t)bytes[0] | (uint64_t)bytes[size / 2] << 8 |
               (uint64_t)bytes[size - 1] << 16;
    }
    uint32_t head = 0;
    uint32_t tail = 0;
    memcpy(&head, bytes, 4);
    memcpy(&tail, bytes + size - 4, 4);
    return (uint64_t)head << 32 | tail;
}

static inline uint32_t kith_hash_bytes(const void *data, size_t size) {
    const unsigned char *bytes = (const unsigned char *)data;
    uint64_t state = (size + 1) * UINT64_C(0x9e3779b97f4a7c15);
    for (; size >= 8; size -= 8, bytes += 8) {
        uint64_t word = 0;
        memcpy(&word, bytes, 8);
        state = (state ^ word) * UINT64_C(0xd6e8feb86659fd93);
        state ^= state >> 29;
    }
    return kith_hash_word(size ? state ^ kith_hash_tail(bytes, size) : state);
}

#endif
