#include "registry/reflect/range.h"

#include "registry/reflect/kind.h"
#include "registry/reflect/values.h"

#include <math.h>
#include <string.h>

/* An integer's place among all of its signedness, from the lowest. */
static uint64_t rank_of(kith_value value) {
    const kith_integer integer = kith_integer_load(value.type->kind, value.data);
    const uint64_t bits = integer.negative ? 0 - integer.magnitude : integer.magnitude;
    return kith_kind_is_signed(value.type->kind) ? bits ^ UINT64_C(1) << 63 : bits;
}

static void store_rank(kith_kind kind, uint64_t rank, void *out) {
    const uint64_t zero = kith_kind_is_signed(kind) ? UINT64_C(1) << 63 : 0;
    (void)kith_integer_store(
        kind, (kith_integer){rank < zero ? zero - rank : rank - zero, rank < zero}, out);
}

static double number_of(kith_value value) {
    double number = 0;
    (void)kith_value_number(value, &number);
    return number;
}

bool kith_range_is_ordered(kith_value range) {
    const kith_value low = kith_value_at(range, 0);
    const kith_value high = kith_value_at(range, 1);
    return kith_kind_is_integer(low.type->kind) ? rank_of(low) <= rank_of(high)
                                                : number_of(low) <= number_of(high);
}

/* The upper half of the 128-bit product. */
static uint64_t high_product(uint64_t left, uint64_t right) {
    const uint64_t lows = (left & UINT32_MAX) * (right & UINT32_MAX);
    const uint64_t first = (left >> 32) * (right & UINT32_MAX) + (lows >> 32);
    const uint64_t second = (left & UINT32_MAX) * (right >> 32) + (first & UINT32_MAX);
    return (left >> 32) * (right >> 32) + (first >> 32) + (second >> 32);
}

/* The product is volatile so that no compiler fuses it with the sum; nor would fma do, which
 * mingw-w64 rounds differently. Halves keep the width finite. */
static double real_at(double low, double high, uint64_t fraction) {
    const uint64_t steps = UINT64_MAX >> 11;
    if (fraction >> 11 == steps) {
        return high;
    }
    const double part = (double)(fraction >> 11) * 0x1p-53;
    const double width = high - low;
    const bool wide = !isfinite(width);
    const volatile double step = part * (wide ? high / 2 - low / 2 : width);
    const double number = wide ? low + step + step : low + step;
    return number >= low ? fmin(number, high) : low;
}

void kith_range_at(kith_value range, uint64_t fraction, void *out) {
    const kith_value low = kith_value_at(range, 0);
    const kith_value high = kith_value_at(range, 1);
    const kith_kind kind = low.type->kind;
    if (kith_kind_is_integer(kind)) {
        const uint64_t count = rank_of(high) - rank_of(low) + 1;
        store_rank(kind, rank_of(low) + (count ? high_product(fraction, count) : fraction), out);
        return;
    }
    const double number = real_at(number_of(low), number_of(high), fraction);
    const float single = kind == KITH_KIND_F32 ? (float)number : 0;
    memcpy(out, kind == KITH_KIND_F32 ? (const void *)&single : &number, low.type->size);
}
