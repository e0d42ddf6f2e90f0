#include "persist/codec/checksum.h"

#include "persist/codec/wire.h"

#define PRIME_1 UINT64_C(0x9e3779b185ebca87)
#define PRIME_2 UINT64_C(0xc2b2ae3d27d4eb4f)
#define PRIME_3 UINT64_C(0x165667b19e3779f9)
#define PRIME_4 UINT64_C(0x85ebca77c2b2ae63)
#define PRIME_5 UINT64_C(0x27d4eb2f165667c5)

enum {
    STRIPE = 32
};

static uint64_t rotate(uint64_t word, unsigned bits) {
    return word << bits | word >> (64 - bits);
}

static uint64_t absorb(uint64_t lane, uint64_t word) {
    return rotate(lane + word * PRIME_2, 31) * PRIME_1;
}

static uint64_t sum_stripes(const uint8_t *bytes, size_t count) {
    uint64_t lanes[4] = {PRIME_1 + PRIME_2, PRIME_2, 0, 0 - PRIME_1};
    for (size_t i = 0; i < count; i++, bytes += STRIPE) {
        lanes[0] = absorb(lanes[0], kith_load_u64(bytes));
        lanes[1] = absorb(lanes[1], kith_load_u64(bytes + 8));
        lanes[2] = absorb(lanes[2], kith_load_u64(bytes + 16));
        lanes[3] = absorb(lanes[3], kith_load_u64(bytes + 24));
    }
    uint64_t sum =
        rotate(lanes[0], 1) + rotate(lanes[1], 7) + rotate(lanes[2], 12) + rotate(lanes[3], 18);
    for (size_t i = 0; i < 4; i++) {
        sum = (sum ^ absorb(0, lanes[i])) * PRIME_1 + PRIME_4;
    }
    return sum;
}

uint64_t kith_checksum(const void *data, size_t size) {
    const uint8_t *bytes = data;
    uint64_t sum = (size >= STRIPE ? sum_stripes(bytes, size / STRIPE) : PRIME_5) + size;
    size_t done = size - size % STRIPE;
    for (; size - done >= 8; done += 8) {
        sum = rotate(sum ^ absorb(0, kith_load_u64(bytes + done)), 27) * PRIME_1 + PRIME_4;
    }
    if (size - done >= 4) {
        sum = rotate(sum ^ (kith_load_u32(bytes + done) * PRIME_1), 23) * PRIME_2 + PRIME_3;
        done += 4;
    }
    for (; done < size; done++) {
        sum = rotate(sum ^ (bytes[done] * PRIME_5), 11) * PRIME_1;
    }
    sum = (sum ^ sum >> 33) * PRIME_2;
    sum = (sum ^ sum >> 29) * PRIME_3;
    return sum ^ sum >> 32;
}
