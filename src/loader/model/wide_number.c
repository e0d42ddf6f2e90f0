#include "loader/model/wide_number.h"

#include "registry/reflect/kind.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

static const double two_to_the_64 = 18446744073709551616.0;

/* Halfway from FLT_MAX to the next power of two: all below it rounds to a finite f32. */
static const double f32_overflow = 0x1.ffffffp127;

kith_wide_number kith_wide_of_integer(kith_integer integer) {
    const double size = (double)integer.magnitude;
    return (kith_wide_number){integer.negative ? -size : size, integer, true};
}

kith_wide_number kith_wide_of_real(double real) {
    if (fabs(real) < two_to_the_64 && floor(real) == real) {
        return (kith_wide_number){real, {(uint64_t)fabs(real), real < 0}, true};
    }
    return (kith_wide_number){.real = real};
}

kith_wide_number kith_wide_load(kith_kind kind, const void *data) {
    if (kith_kind_is_integer(kind)) {
        return kith_wide_of_integer(kith_integer_load(kind, data));
    }
    return kith_wide_of_real(kind == KITH_KIND_F32 ? (double)*(const float *)data
                                                   : *(const double *)data);
}

static uint64_t high_product(uint64_t left, uint64_t right) {
    const uint64_t low = (left & UINT32_MAX) * (right & UINT32_MAX);
    const uint64_t middle = (left >> 32) * (right & UINT32_MAX) + (low >> 32);
    const uint64_t other = (left & UINT32_MAX) * (right >> 32) + (middle & UINT32_MAX);
    return (left >> 32) * (right >> 32) + (middle >> 32) + (other >> 32);
}

/* Works in 128 bits, since the addend may bring a product back into range. */
static bool scale_exactly(kith_integer value, kith_integer factor, kith_integer addend,
                          kith_integer *out) {
    uint64_t high = high_product(value.magnitude, factor.magnitude);
    uint64_t low = value.magnitude * factor.magnitude;
    bool negative = value.negative != factor.negative;
    if (negative == addend.negative) {
        low += addend.magnitude;
        high += low < addend.magnitude;
    } else if (high == 0 && low < addend.magnitude) {
        low = addend.magnitude - low;
        negative = addend.negative;
    } else {
        high -= low < addend.magnitude;
        low -= addend.magnitude;
    }
    *out = (kith_integer){low, negative && low != 0};
    return high == 0;
}

kith_wide_number kith_wide_scale(kith_kind kind, kith_wide_number value, kith_wide_number factor,
                                 kith_wide_number addend) {
    double real = value.real * factor.real + addend.real;
    if (value.whole && factor.whole && addend.whole) {
        kith_integer exact = {0};
        const bool fits = scale_exactly(value.integer, factor.integer, addend.integer, &exact);
        if (kith_kind_is_integer(kind)) {
            return fits ? kith_wide_of_integer(exact) : (kith_wide_number){.real = real};
        }
        real = fits ? kith_wide_of_integer(exact).real : real;
    }
    if (kith_kind_is_integer(kind)) {
        real = round(real);
    } else if (kind == KITH_KIND_F32 && fabs(real) < f32_overflow) {
        real = (double)(float)fmin(fmax(real, -FLT_MAX), FLT_MAX);
    }
    return kith_wide_of_real(real);
}

static kith_integer extreme(kith_kind kind, bool lowest) {
    const bool has_sign = kith_kind_is_signed(kind);
    const unsigned bits = 8 * kith_traits_of(kind)->size;
    const uint64_t highest = UINT64_MAX >> (64 - bits + has_sign);
    if (lowest) {
        return (kith_integer){has_sign ? highest + 1 : 0, has_sign};
    }
    return (kith_integer){highest, false};
}

bool kith_wide_store(kith_kind kind, kith_wide_number number, void *data) {
    if (kith_kind_is_integer(kind)) {
        if (number.whole && kith_integer_store(kind, number.integer, data)) {
            return true;
        }
        (void)kith_integer_store(kind, extreme(kind, number.real < 0), data);
        return false;
    }
    const double largest = kind == KITH_KIND_F32 ? (double)FLT_MAX : DBL_MAX;
    const double real = fmin(fmax(number.real, -largest), largest);
    if (kind == KITH_KIND_F32) {
        *(float *)data = (float)real;
    } else {
        *(double *)data = real;
    }
    return real == number.real;
}

static bool is_below(kith_kind kind, const void *left_data, const void *right_data) {
    const kith_wide_number left = kith_wide_load(kind, left_data);
    const kith_wide_number right = kith_wide_load(kind, right_data);
    if (left.real != right.real || !left.whole || !right.whole) {
        return left.real < right.real;
    }
    return left.integer.negative ? left.integer.magnitude > right.integer.magnitude
                                 : left.integer.magnitude < right.integer.magnitude;
}

bool kith_number_in_bounds(kith_kind kind, const void *data, const kith_type_field *field) {
    return !field || (!(field->min.data && is_below(kind, data, field->min.data)) &&
                      !(field->max.data && is_below(kind, field->max.data, data)));
}

void kith_text_add_wide_number(kith_text *text, kith_kind kind, kith_wide_number number) {
    if (!isfinite(number.real)) {
        kith_text_add(text, "no finite number");
    } else if (number.whole && kith_kind_is_integer(kind)) {
        kith_text_format(text, "%s%" PRIu64, number.integer.negative ? "-" : "",
                         number.integer.magnitude);
    } else if (kind == KITH_KIND_F32 && fabs(number.real) <= (double)FLT_MAX) {
        kith_text_add_f32(text, (float)number.real);
    } else {
        kith_text_add_f64(text, number.real);
    }
}

static void add_bound(kith_text *text, const char *words, kith_kind kind, const void *bound,
                      bool lowest) {
    kith_text_add(text, words);
    kith_text_add_wide_number(text, kind,
                              bound ? kith_wide_load(kind, bound)
                                    : kith_wide_of_integer(extreme(kind, lowest)));
}

void kith_text_add_bounds(kith_text *text, kith_kind kind, const kith_type_field *field) {
    const void *min = field ? field->min.data : NULL;
    const void *max = field ? field->max.data : NULL;
    if (kith_kind_is_integer(kind) || (min && max)) {
        add_bound(text, "from ", kind, min, true);
        add_bound(text, " to ", kind, max, false);
        return;
    }
    kith_text_add(text, kind == KITH_KIND_F32 ? "a finite f32" : "a finite f64");
    if (min || max) {
        add_bound(text, min ? " of at least " : " of at most ", kind, min ? min : max, false);
    }
}
