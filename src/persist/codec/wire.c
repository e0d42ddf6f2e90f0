#include "persist/codec/wire.h"

bool kith_output_grow(kith_output *out, size_t extra) {
    if (out->status != KITH_OK) {
        return false;
    }
    if (extra > KITH_MAX_FILE_SIZE - out->size) {
        out->status = KITH_ERROR_LIMIT;
        return false;
    }
    uint64_t wanted = (uint64_t)out->capacity * 2 + 256;
    wanted = wanted < out->size + extra ? out->size + extra : wanted;
    wanted = wanted > KITH_MAX_FILE_SIZE ? KITH_MAX_FILE_SIZE : wanted;
    if (!kith_vector_move(out->allocator, &out->bytes, &out->capacity, out->size, (size_t)wanted,
                          1)) {
        out->status = KITH_ERROR_MEMORY;
    }
    return out->status == KITH_OK;
}

void kith_output_release(kith_output *out) {
    kith_release(out->allocator, out->bytes);
    *out = (kith_output){.allocator = out->allocator};
}

void kith_put_signed(kith_output *out, int64_t number) {
    const uint64_t doubled = (uint64_t)number << 1;
    kith_put_varint(out, number < 0 ? ~doubled : doubled);
}

void kith_put_bytes(kith_output *out, const void *bytes, size_t size) {
    if (size && kith_output_reserve(out, size)) {
        memcpy(out->bytes + out->size, bytes, size);
        out->size += size;
    }
}

void kith_put_output(kith_output *out, const kith_output *more) {
    if (out->status == KITH_OK) {
        out->status = more->status;
    }
    kith_put_bytes(out, more->bytes, more->size);
}

bool kith_input_fail(kith_input *in, kith_status status) {
    if (kith_input_ok(in)) {
        in->status = status;
        in->problem_offset = (size_t)(in->at - in->start);
    }
    in->at = in->end;
    return false;
}

bool kith_input_refuse(kith_input *in, const char *problem) {
    if (kith_input_ok(in)) {
        in->problem = problem;
    }
    return kith_input_fail(in, KITH_ERROR_CORRUPT);
}

uint64_t kith_get_long_varint(kith_input *in) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const uint8_t *byte = kith_get_bytes(in, 1);
        if (!byte) {
            return 0;
        }
        if (shift == 63 && *byte > 1) {
            kith_input_refuse(in, "a number has more than 64 bits");
            return 0;
        }
        number |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80) {
            return number;
        }
    }
}

uint32_t kith_get_count(kith_input *in, size_t least) {
    const uint64_t count = kith_get_varint(in);
    if (count > kith_input_left(in) || count * least > kith_input_left(in)) {
        kith_input_refuse(in, "a count is larger than what follows it");
        return 0;
    }
    return (uint32_t)count;
}
