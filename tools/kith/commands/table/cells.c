#include "commands/table/cells.h"

#include "base/text/number.h"
#include "base/text/utf8.h"
#include "loader/model/path.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    SPREADSHEET_DIGITS = 15
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return kith_lower(c) >= 'a' && kith_lower(c) <= 'z';
}

/* The Arabic and the full-width ones too, which spreadsheets in those languages read. */
static bool has_digit(const char *text) {
    static const uint32_t zeros[] = {'0', 0x660, 0x6f0, 0xff10};
    for (size_t left = strlen(text); left; left--, text++) {
        uint32_t code_point = 0;
        const size_t size = kith_utf8_decode(text, left, &code_point);
        for (size_t i = 0; size && i < KITH_COUNT(zeros); i++) {
            if (code_point - zeros[i] < 10) {
                return true;
            }
        }
    }
    return false;
}

/* As `Loot.drops.0` and `sprites/orc2.png` do. */
static bool starts_as_path(const char *text) {
    const char *end = text;
    while (is_letter(*end)) {
        end++;
    }
    return end > text && (*end == '.' || *end == '/') && is_letter(end[1]);
}

/* Any word may be a month or a currency in some language, so only marks rule a conversion out. */
static bool may_convert(const char *text) {
    return kith_same_letters(text, "true") || kith_same_letters(text, "false") ||
           (has_digit(text) && !strpbrk(text, "_#") && !starts_as_path(text));
}

/* Such text, as `orc2` and `Rank 2`, is too common to guard for the sake of other languages'
 * months. The import notices if one was converted. */
static bool starts_with_plain_word(const char *text) {
    static const char months[] = "jan feb mar apr may jun jul aug sep oct nov dec";
    char start[4] = {0};
    size_t length = 0;
    for (; is_letter(text[length]); length++) {
        if (length < 3) {
            start[length] = (char)kith_lower(text[length]);
        }
    }
    return length && has_digit(text) && (length < 3 || !strstr(months, start));
}

static bool may_run(const char *text) {
    const char first = text[strspn(text, " ")];
    return text[0] == '\'' || (first && strchr("=+-@\t\r\n", first));
}

bool kith_cli_needs_guard(const char *text) {
    return may_run(text) || (may_convert(text) && !starts_with_plain_word(text));
}

const char *kith_cli_unguarded(const char *cell) {
    return cell + (cell[0] == '\'' && (may_run(cell + 1) || may_convert(cell + 1)));
}

/* Whether a word touches a digit or leads on to more, as in no date that a spreadsheet saves. */
static bool is_worded(const char *text) {
    for (; *text; text++) {
        const bool ends_word = is_letter(*text) || kith_utf8_continues(*text);
        if ((ends_word && text[1] == ' ') || (is_letter(*text) && is_digit(text[1]))) {
            return true;
        }
    }
    return false;
}

bool kith_cli_may_be_converted(const char *cell, const char *earlier) {
    return earlier[0] != '\'' && cell[0] != '\'' && may_convert(earlier) && may_convert(cell) &&
           !is_worded(cell) && !(starts_with_plain_word(earlier) && starts_with_plain_word(cell));
}

/* The bytes of what only ever groups digits: a space of any width, or an apostrophe. */
static size_t grouping_size(const char *text) {
    uint32_t code_point = 0;
    const size_t size = kith_utf8_decode(text, strlen(text), &code_point);
    const bool groups =
        code_point == '\'' || code_point == 0x2019 || kith_code_point_is_space(code_point);
    return size && groups ? size : 0;
}

/* The separator that marks decimals, or NULL. It is the last, unless that one comes twice. */
static const char *find_decimal(const char *digits) {
    const char *point = strrchr(digits, '.');
    const char *comma = strrchr(digits, ',');
    const char *last = !point || (comma && comma > point) ? comma : point;
    return last && strchr(digits, *last) == last ? last : NULL;
}

/* Copies groups of three digits up to `end`, and says whether that is what they were. */
static bool copy_groups(kith_text *out, const char *at, const char *end) {
    size_t count = strspn(at, DIGITS);
    kith_text_add_bytes(out, at, count);
    for (at += count; at < end && count >= 1 && count <= 3; at += count) {
        const size_t size = *at == ',' || *at == '.' ? 1 : grouping_size(at);
        count = strspn(at + size, DIGITS);
        if (!size || count != 3) {
            return false;
        }
        at += size;
        kith_text_add_bytes(out, at, count);
    }
    return at == end;
}

kith_cli_number_reading kith_cli_read_number(kith_text *out, const char *cell, bool decimal_comma,
                                             bool integer) {
    const size_t sign = strncmp(cell, "\xe2\x88\x92", 3) == 0 ? 3 : *cell == '-' || *cell == '+';
    const char *digits = cell + sign;
    const char *decimal = find_decimal(digits);
    kith_text_add(out, sign && *cell != '+' ? "-" : "");
    if (!copy_groups(out, digits, decimal ? decimal : digits + strlen(digits))) {
        kith_text_truncate(out, 0);
        kith_text_add(out, cell);
        return KITH_CLI_NUMBER_READ;
    }
    if (!decimal) {
        return KITH_CLI_NUMBER_READ;
    }
    kith_text_format(out, ".%s", decimal + 1);
    if (integer && strstr(decimal, "E+")) {
        return KITH_CLI_NUMBER_ROUNDED;
    }
    const size_t before = (size_t)(decimal - digits);
    const bool like_thousands = before >= 1 && before <= 3 && *digits != '0' &&
                                strspn(decimal + 1, DIGITS) == 3 && !decimal[4];
    return like_thousands && (integer || (*decimal == ',') != decimal_comma)
               ? KITH_CLI_NUMBER_AMBIGUOUS
               : KITH_CLI_NUMBER_READ;
}

static size_t trimmed_length(const char *text) {
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ') {
        length--;
    }
    return length;
}

/* Whether its digits past those that a spreadsheet keeps are zeros. */
static bool is_cut_short(const char *number) {
    size_t count = 0;
    for (number += strspn(number, "-+0."); *number && strchr(DIGITS ".", *number); number++) {
        count += *number != '.';
        if (count > SPREADSHEET_DIGITS && !strchr("0.", *number)) {
            return false;
        }
    }
    return true;
}

bool kith_cli_is_trimmed(const char *cell, const char *exported) {
    exported += strspn(exported, " ");
    const size_t length = trimmed_length(exported);
    return strlen(cell) == length && memcmp(cell, exported, length) == 0;
}

bool kith_cli_is_resaved(const char *cell, const char *exported) {
    exported += strspn(exported, " ");
    const size_t length = trimmed_length(exported);
    double numbers[2];
    if (kith_parse_f64(cell, strlen(cell), &numbers[0]) == KITH_NUMBER_OK &&
        kith_parse_f64(exported, length, &numbers[1]) == KITH_NUMBER_OK) {
        const double noise = is_cut_short(exported) ? 0 : 1e-14 * fabs(numbers[1]);
        return is_cut_short(cell) && fabs(numbers[0] - numbers[1]) <= noise;
    }
    const bool flag = strcmp(cell, "TRUE") == 0 || strcmp(cell, "FALSE") == 0;
    return flag ? kith_same_letters(cell, exported) : kith_cli_is_trimmed(cell, exported);
}
