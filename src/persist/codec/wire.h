/* Bytes, varints and little-endian words, written and read. In both directions the first failure
 * sticks, so callers check once in a while instead of after every call. */
#ifndef KITH_PERSIST_CODEC_WIRE_H
#define KITH_PERSIST_CODEC_WIRE_H

#include "base/compiler.h"
#include "base/memory.h"

#include <string.h>

/* The largest pack or save. It keeps every count within 32 bits. */
#define KITH_MAX_FILE_SIZE UINT64_C(0x7fffffff)

enum {
    KITH_MAX_VARINT = 10
};

static inline uint32_t kith_load_u32(const uint8_t *bytes) {
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
           (uint32_t)bytes[3] << 24;
}

static inline uint64_t kith_load_u64(const uint8_t *bytes) {
    return (uint64_t)kith_load_u32(bytes) | (uint64_t)kith_load_u32(bytes + 4) << 32;
}

/* Valid when zeroed but for `allocator`. */
typedef struct kith_output {
    const kith_allocator *allocator;
    uint8_t *bytes;
    size_t size, capacity;
    kith_status status; /* KITH_ERROR_MEMORY, or KITH_ERROR_LIMIT past KITH_MAX_FILE_SIZE */
} kith_output;

bool kith_output_grow(kith_output *out, size_t extra);
void kith_output_release(kith_output *out);

static inline bool kith_output_reserve(kith_output *out, size_t extra) {
    return out->capacity - out->size >= extra || kith_output_grow(out, extra);
}

static inline void kith_put_varint(kith_output *out, uint64_t number) {
    if (kith_output_reserve(out, KITH_MAX_VARINT)) {
        for (; number >= 0x80; number >>= 7) {
            out->bytes[out->size++] = (uint8_t)(number | 0x80);
        }
        out->bytes[out->size++] = (uint8_t)number;
    }
}

/* The low `size` bytes of a word. */
static inline void kith_put_word(kith_output *out, uint64_t word, size_t size) {
    if (kith_output_reserve(out, size)) {
        uint8_t *bytes = out->bytes + out->size;
        for (size_t i = 0; i < size; i++) {
            bytes[i] = (uint8_t)(word >> (8 * i));
        }
        out->size += size;
    }
}

void kith_put_signed(kith_output *out, int64_t number);
void kith_put_bytes(kith_output *out, const void *bytes, size_t size);

/* Appends another output, and takes on its failure. */
void kith_put_output(kith_output *out, const kith_output *more);

/* After a failure there is nothing left to read, and every read gives zero. */
typedef struct kith_input {
    const uint8_t *start, *at, *end;
    kith_status status;
    const char *problem; /* a literal, with KITH_ERROR_CORRUPT */
    size_t problem_offset;
} kith_input;

/* Both return false. */
bool kith_input_fail(kith_input *in, kith_status status);
bool kith_input_refuse(kith_input *in, const char *problem);

static inline bool kith_input_ok(const kith_input *in) {
    return in->status == KITH_OK;
}

static inline size_t kith_input_left(const kith_input *in) {
    return (size_t)(in->end - in->at);
}

/* These two pass on whether all is still well. */
static inline bool kith_input_require(kith_input *in, bool condition, const char *problem) {
    return condition ? kith_input_ok(in) : kith_input_refuse(in, problem);
}

static inline bool kith_input_allocated(kith_input *in, bool allocated) {
    return allocated ? kith_input_ok(in) : kith_input_fail(in, KITH_ERROR_MEMORY);
}

uint64_t kith_get_long_varint(kith_input *in);

static inline uint64_t kith_get_varint(kith_input *in) {
    if (kith_input_left(in) >= 2) {
        const uint8_t *bytes = in->at;
        if (bytes[0] < 0x80) {
            in->at += 1;
            return bytes[0];
        }
        if (bytes[1] < 0x80) {
            in->at += 2;
            return (uint64_t)(bytes[0] & 0x7f) | (uint64_t)bytes[1] << 7;
        }
    }
    return kith_get_long_varint(in);
}

static inline int64_t kith_get_signed(kith_input *in) {
    const uint64_t folded = kith_get_varint(in);
    return folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
}

/* A varint that must be below `bound`, which is at most 2^32. */
static inline uint32_t kith_get_below(kith_input *in, uint64_t bound, const char *problem) {
    const uint64_t number = kith_get_varint(in);
    if (KITH_UNLIKELY(number >= bound)) {
        kith_input_refuse(in, problem);
        return 0;
    }
    return (uint32_t)number;
}

/* A number of things that follow, each of at least `least` bytes. */
uint32_t kith_get_count(kith_input *in, size_t least);

/* NULL if they are not there. */
static inline const uint8_t *kith_get_bytes(kith_input *in, size_t size) {
    if (KITH_UNLIKELY(kith_input_left(in) < size)) {
        kith_input_refuse(in, "the content ends early");
        return NULL;
    }
    in->at += size;
    return in->at - size;
}

static inline uint32_t kith_get_u32(kith_input *in) {
    const uint8_t *bytes = kith_get_bytes(in, 4);
    return bytes ? kith_load_u32(bytes) : 0;
}

static inline uint64_t kith_get_u64(kith_input *in) {
    const uint8_t *bytes = kith_get_bytes(in, 8);
    return bytes ? kith_load_u64(bytes) : 0;
}

static inline float kith_get_f32(kith_input *in) {
    const uint32_t bits = kith_get_u32(in);
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline double kith_get_f64(kith_input *in) {
    const uint64_t bits = kith_get_u64(in);
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

#endif
