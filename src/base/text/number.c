/* The C library does the hard rounding, but is only ever shown digits and an exponent: without a
 * decimal point, the locale has no say. */
#include "base/text/number.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEPT_DIGITS = 800,        /* no tie between two doubles has more than 768 */
    LARGEST_EXPONENT = 100000 /* as good as infinite beside the digits kept */
};

/* digits * 10^exponent, without leading or trailing zeros. Zero has no digits. */
typedef struct decimal {
    size_t count;
    int64_t exponent;
    bool negative;
    char digits[KEPT_DIGITS + 16];
} decimal;

typedef struct cursor {
    const char *at, *end;
} cursor;

static bool take(cursor *text, char one, char other) {
    const bool found = text->at < text->end && (*text->at == one || *text->at == other);
    text->at += found;
    return found;
}

static bool take_sign(cursor *text) {
    return take(text, '-', '+') && text->at[-1] == '-';
}

static unsigned digit_value(char character) {
    if (character >= '0' && character <= '9') {
        return (unsigned)(character - '0');
    }
    const int lower = character | 0x20;
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : 16;
}

/* The next digit of a run that began at `start`, passing an underscore between two digits. */
static bool take_digit(cursor *text, const char *start, unsigned base, unsigned *digit) {
    const char *at = text->at;
    at += at > start && at < text->end && *at == '_';
    if (at == text->end || digit_value(*at) >= base) {
        return false;
    }
    *digit = digit_value(*at);
    text->at = at + 1;
    return true;
}

static unsigned take_base(cursor *text) {
    if (text->end - text->at < 2 || text->at[0] != '0') {
        return 10;
    }
    static const struct {
        char letter;
        unsigned base;
    } prefixes[] = {{'x', 16}, {'o', 8}, {'b', 2}};
    for (size_t i = 0; i < KITH_COUNT(prefixes); i++) {
        if ((text->at[1] | 0x20) == prefixes[i].letter) {
            text->at += 2;
            return prefixes[i].base;
        }
    }
    return 10;
}

/* Zeros at the end are dropped later. Digits beyond those kept leave a 1, which breaks a tie. */
static bool take_digits(cursor *text, decimal *number, bool fraction) {
    const char *start = text->at;
    for (unsigned digit = 0; take_digit(text, start, 10, &digit);) {
        number->exponent -= fraction;
        if (number->count == KEPT_DIGITS) {
            number->exponent++;
            if (digit) {
                number->digits[KEPT_DIGITS - 1] = '1';
            }
        } else if (digit || number->count) {
            number->digits[number->count++] = (char)('0' + digit);
        }
    }
    return text->at > start;
}

static bool take_exponent(cursor *text, decimal *number) {
    if (!take(text, 'e', 'E')) {
        return true;
    }
    const bool negative = take_sign(text);
    const char *start = text->at;
    int64_t exponent = 0;
    for (unsigned digit = 0; take_digit(text, start, 10, &digit);) {
        exponent = exponent < INT64_MAX / 100 ? exponent * 10 + digit : exponent;
    }
    number->exponent += negative ? -exponent : exponent;
    return text->at > start;
}

static kith_number_result read_in_base(cursor text, unsigned base, decimal *number) {
    const char *start = text.at;
    uint64_t value = 0;
    bool too_large = false;
    for (unsigned digit = 0; take_digit(&text, start, base, &digit);) {
        too_large |= value > (UINT64_MAX - digit) / base;
        value = value * base + digit;
    }
    if (text.at == start || text.at != text.end) {
        return KITH_NUMBER_INVALID;
    }
    if (value) {
        number->count = (size_t)snprintf(number->digits, sizeof number->digits, "%llu",
                                         (unsigned long long)value);
    }
    return too_large ? KITH_NUMBER_TOO_LARGE : KITH_NUMBER_OK;
}

static kith_number_result read_in_decimal(cursor text, decimal *number) {
    static const char *const not_finite[] = {".inf", ".Inf", ".INF", ".nan", ".NaN", ".NAN"};
    const cursor whole = text;
    bool has_digits = take_digits(&text, number, false);
    if (take(&text, '.', '.')) {
        has_digits |= take_digits(&text, number, true);
    }
    if (has_digits && take_exponent(&text, number) && text.at == text.end) {
        return KITH_NUMBER_OK;
    }
    for (size_t i = 0; whole.end - whole.at == 4 && i < KITH_COUNT(not_finite); i++) {
        if (memcmp(whole.at, not_finite[i], 4) == 0) {
            return KITH_NUMBER_TOO_LARGE;
        }
    }
    return KITH_NUMBER_INVALID;
}

static kith_number_result read_number(const char *text, size_t length, decimal *number) {
    if (length == 0) {
        return KITH_NUMBER_INVALID;
    }
    cursor rest = {text, text + length};
    number->count = 0;
    number->exponent = 0;
    number->negative = take_sign(&rest);
    const unsigned base = take_base(&rest);
    const kith_number_result result =
        base == 10 ? read_in_decimal(rest, number) : read_in_base(rest, base, number);
    while (number->count && number->digits[number->count - 1] == '0') {
        number->count--;
        number->exponent++;
    }
    if (number->count == 0) {
        number->exponent = 0;
    } else if (llabs(number->exponent) > LARGEST_EXPONENT) {
        number->exponent = number->exponent < 0 ? -LARGEST_EXPONENT : LARGEST_EXPONENT;
    }
    return result;
}

/* The digits followed by `zeros` zeros, if that fits. */
static bool whole_value(const decimal *number, size_t zeros, uint64_t *out) {
    uint64_t value = 0;
    for (size_t i = 0; i < number->count + zeros; i++) {
        const unsigned digit = i < number->count ? (unsigned)(number->digits[i] - '0') : 0;
        if (value > (UINT64_MAX - digit) / 10) {
            return false;
        }
        value = value * 10 + digit;
    }
    *out = value;
    return true;
}

kith_number_result kith_parse_integer(const char *text, size_t length, kith_integer *out) {
    decimal number;
    const kith_number_result result = read_number(text, length, &number);
    if (result != KITH_NUMBER_OK) {
        return result;
    }
    if (number.exponent < 0) {
        return KITH_NUMBER_FRACTION;
    }
    uint64_t magnitude = 0;
    if (!whole_value(&number, (size_t)number.exponent, &magnitude)) {
        return KITH_NUMBER_TOO_LARGE;
    }
    *out = (kith_integer){magnitude, number.negative && magnitude};
    return KITH_NUMBER_OK;
}

static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* When the digits and the power of ten are both exact in the type, one operation rounds right. */
static bool is_simple(const decimal *number, size_t digits, int64_t exponent, uint64_t *value) {
    return FLT_EVAL_METHOD == 0 && number->count <= digits && llabs(number->exponent) <= exponent &&
           whole_value(number, 0, value);
}

static const char *spell(decimal *number) {
    (void)snprintf(number->digits + number->count, sizeof number->digits - number->count, "0e%d",
                   (int)number->exponent - 1);
    return number->digits;
}

kith_number_result kith_parse_f64(const char *text, size_t length, double *out) {
    decimal number;
    const kith_number_result result = read_number(text, length, &number);
    if (result != KITH_NUMBER_OK) {
        return result;
    }
    uint64_t whole = 0;
    double value = 0;
    if (is_simple(&number, 15, 22, &whole)) {
        const double power = powers_of_ten[llabs(number.exponent)];
        value = number.exponent < 0 ? (double)whole / power : (double)whole * power;
    } else {
        value = strtod(spell(&number), NULL);
    }
    if (value > DBL_MAX) {
        return KITH_NUMBER_TOO_LARGE;
    }
    *out = number.negative ? -value : value;
    return KITH_NUMBER_OK;
}

kith_number_result kith_parse_f32(const char *text, size_t length, float *out) {
    decimal number;
    const kith_number_result result = read_number(text, length, &number);
    if (result != KITH_NUMBER_OK) {
        return result;
    }
    uint64_t whole = 0;
    float value = 0;
    if (is_simple(&number, 7, 10, &whole)) {
        const float power = (float)powers_of_ten[llabs(number.exponent)];
        value = number.exponent < 0 ? (float)whole / power : (float)whole * power;
    } else {
        value = strtof(spell(&number), NULL);
    }
    if (value > FLT_MAX) {
        return KITH_NUMBER_TOO_LARGE;
    }
    *out = number.negative ? -value : value;
    return KITH_NUMBER_OK;
}
