/* The shortest text for a float: ask the C library for ever more digits until they read back. */
#include "base/text/number.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* digits * 10^exponent */
typedef struct rounded {
    unsigned long long digits;
    int exponent;
} rounded;

/* Whatever the locale puts between the digits is passed over. */
static rounded round_to(double magnitude, int precision) {
    char text[48];
    (void)snprintf(text, sizeof text, "%.*e", precision - 1, magnitude);
    rounded number = {0};
    const char *at = text;
    for (; *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9') {
            number.digits = number.digits * 10 + (unsigned)(*at - '0');
        }
    }
    number.exponent = (int)strtol(at + 1, NULL, 10) - (precision - 1);
    return number;
}

static bool reads_back(rounded number, double magnitude, bool single) {
    char text[48];
    (void)snprintf(text, sizeof text, "%llue%d", number.digits, number.exponent);
    return (single ? (double)strtof(text, NULL) : strtod(text, NULL)) == magnitude;
}

/* Up to FLT_DIG or DBL_DIG digits always survive in a normal number, so fewer would only be those
 * without their trailing zeros. */
static rounded shortest(double magnitude, bool single) {
    const bool normal = magnitude >= (single ? (double)FLT_MIN : DBL_MIN);
    const int safe = single ? FLT_DIG : DBL_DIG;
    const int most = single ? 9 : 17;
    for (int precision = normal ? safe : 1; precision < most; precision++) {
        rounded number = round_to(magnitude, precision);
        if (reads_back(number, magnitude, single)) {
            return number;
        }
        /* A power of two is further from the next number up than from the next one down. */
        number.digits++;
        if (reads_back(number, magnitude, single)) {
            return number;
        }
    }
    return round_to(magnitude, most);
}

/* With an exponent only where JavaScript would use one. */
static void add_rounded(kith_text *text, rounded number) {
    static const char zeros[] = "000000000000000000000";
    for (; number.digits && number.digits % 10 == 0; number.digits /= 10) {
        number.exponent++;
    }
    char digits[24];
    const int count = snprintf(digits, sizeof digits, "%llu", number.digits);
    const int point = count + number.exponent;
    if (point > 21 || point < -5) {
        kith_text_format(text, "%c%s%se%d", digits[0], count > 1 ? "." : "", digits + 1, point - 1);
    } else if (point >= count) {
        kith_text_format(text, "%s%.*s", digits, point - count, zeros);
    } else if (point > 0) {
        kith_text_format(text, "%.*s.%s", point, digits, digits + point);
    } else {
        kith_text_format(text, "0.%.*s%s", -point, zeros, digits);
    }
}

static void add_float(kith_text *text, double number, bool single) {
    const double magnitude = fabs(number);
    if (!(magnitude <= DBL_MAX)) {
        kith_text_add(text, "null");
        return;
    }
    if (copysign(1, number) < 0) {
        kith_text_add_char(text, '-');
    }
    if (magnitude < 1e6 && magnitude == (double)(unsigned)magnitude) {
        kith_text_format(text, "%u", (unsigned)magnitude);
    } else {
        add_rounded(text, shortest(magnitude, single));
    }
}

void kith_text_add_f64(kith_text *text, double number) {
    add_float(text, number, false);
}

void kith_text_add_f32(kith_text *text, float number) {
    add_float(text, (double)number, true);
}
