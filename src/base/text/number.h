/* Numbers to and from text, whatever the locale. Nothing here needs memory. */
#ifndef KITH_BASE_TEXT_NUMBER_H
#define KITH_BASE_TEXT_NUMBER_H

#include "base/text/text.h"

/* Any value of i64 or u64. Zero is never negative. */
typedef struct kith_integer {
    uint64_t magnitude;
    bool negative;
} kith_integer;

typedef enum kith_number_result {
    KITH_NUMBER_OK,
    KITH_NUMBER_INVALID,  /* no number at all */
    KITH_NUMBER_FRACTION, /* a number, but an integer was wanted */
    KITH_NUMBER_TOO_LARGE /* past 64 bits, or not finite in the type, as are .inf and .nan */
} kith_number_result;

/* These take every spelling that YAML data may use, which includes JSON's: a sign, leading zeros
 * (decimal), 0x, 0o, 0b, '_' between digits, ".5", "5.", exponents. Integers are exact, also when
 * written "30.0" or "1e3". Floats are correctly rounded to their own type. */
kith_number_result kith_parse_integer(const char *text, size_t length, kith_integer *out);
kith_number_result kith_parse_f64(const char *text, size_t length, double *out);
kith_number_result kith_parse_f32(const char *text, size_t length, float *out);

/* The shortest JSON number that reads back the same; `null` if it is not finite. */
void kith_text_add_f64(kith_text *text, double number);
void kith_text_add_f32(kith_text *text, float number);

#endif
