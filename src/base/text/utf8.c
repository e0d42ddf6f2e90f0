#include "base/text/utf8.h"

#include <string.h>

typedef struct range {
    uint32_t first, last;
} range;

static const range controls[] = {{0x00, 0x1f},     {0x7f, 0x9f},     {0x061c, 0x061c},
                                 {0x200b, 0x200b}, {0x200e, 0x200f}, {0x2028, 0x202e},
                                 {0x2060, 0x2069}, {0xfeff, 0xfeff}};

static const range spaces[] = {{0x09, 0x0d},     {0x20, 0x20},     {0x85, 0x85},
                               {0xa0, 0xa0},     {0x1680, 0x1680}, {0x2000, 0x200b},
                               {0x2028, 0x2029}, {0x202f, 0x202f}, {0x205f, 0x2060},
                               {0x3000, 0x3000}, {0xfeff, 0xfeff}};

/* The large blocks only: a character that is missed moves a caret by one cell. */
static const range combining[] = {
    {0x0300, 0x036f}, {0x0483, 0x0489}, {0x0591, 0x05bd}, {0x064b, 0x065f},
    {0x0e31, 0x0e31}, {0x0e34, 0x0e3a}, {0x0e47, 0x0e4e}, {0x1160, 0x11ff},
    {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x200c, 0x200d}, {0x20d0, 0x20ff},
    {0x3099, 0x309a}, {0xfe00, 0xfe0f}, {0xfe20, 0xfe2f}, {0xe0100, 0xe01ef}};

static const range wide[] = {{0x1100, 0x115f},   {0x2e80, 0x303e},   {0x3041, 0xa4cf},
                             {0xac00, 0xd7a3},   {0xf900, 0xfaff},   {0xfe30, 0xfe6f},
                             {0xff01, 0xff60},   {0xffe0, 0xffe6},   {0x1f300, 0x1f64f},
                             {0x1f680, 0x1f6ff}, {0x1f900, 0x1faff}, {0x20000, 0x3fffd}};

static bool within(const range *ranges, size_t count, uint32_t code_point) {
    for (size_t i = 0; i < count && code_point >= ranges[i].first; i++) {
        if (code_point <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

bool kith_code_point_is_control(uint32_t code_point) {
    return within(controls, KITH_COUNT(controls), code_point);
}

bool kith_code_point_is_space(uint32_t code_point) {
    return within(spaces, KITH_COUNT(spaces), code_point);
}

size_t kith_code_point_width(uint32_t code_point) {
    if (within(combining, KITH_COUNT(combining), code_point)) {
        return 0;
    }
    return within(wide, KITH_COUNT(wide), code_point) ? 2 : 1;
}

size_t kith_utf8_decode(const char *text, size_t length, uint32_t *code_point) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (length == 0) {
        return 0;
    }
    const uint32_t lead = (unsigned char)text[0];
    if (lead < 0x80) {
        *code_point = lead;
        return 1;
    }
    const size_t size = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    if (lead < 0xc0 || lead > 0xf4 || size > length) {
        return 0;
    }
    uint32_t value = lead & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!kith_utf8_continues(text[i])) {
            return 0;
        }
        value = value << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    if (value < least[size] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff)) {
        return 0;
    }
    *code_point = value;
    return size;
}

size_t kith_utf8_encode(uint32_t code_point, char out[4]) {
    static const uint32_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t size = 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, code_point >>= 6) {
        out[i] = (char)(0x80 | (code_point & 0x3f));
    }
    out[0] = (char)(leads[size] | code_point);
    return size;
}

static bool eight_are_ascii(const char *text) {
    uint64_t word = 0;
    memcpy(&word, text, sizeof word);
    return !(word & UINT64_C(0x8080808080808080));
}

size_t kith_utf8_valid_prefix(const char *text, size_t length) {
    size_t at = 0;
    for (;;) {
        while (length - at >= 8 && eight_are_ascii(text + at)) {
            at += 8;
        }
        uint32_t code_point = 0;
        const size_t size = at < length ? kith_utf8_decode(text + at, length - at, &code_point) : 0;
        if (size == 0) {
            return at;
        }
        at += size;
    }
}

size_t kith_utf8_count(const char *text, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += !kith_utf8_continues(text[i]);
    }
    return count;
}

const char *kith_name_problem(const char *text, size_t length) {
    if (length == 0) {
        return "is empty";
    }
    if (text[0] == '$') {
        return "starts with '$'";
    }
    for (size_t at = 0; at < length;) {
        if (text[at] > '/' && text[at] < 0x7f) {
            at++;
            continue;
        }
        uint32_t code_point = 0;
        const size_t size = kith_utf8_decode(text + at, length - at, &code_point);
        if (size == 0) {
            return "is not valid UTF-8";
        }
        if (code_point == '/') {
            return "contains '/'";
        }
        if (kith_code_point_is_space(code_point)) {
            return "contains white space";
        }
        if (kith_code_point_is_control(code_point)) {
            return "contains a control character";
        }
        at += size;
    }
    return NULL;
}

const char *kith_child_name_problem(const char *text, size_t length) {
    if ((length == 1 || length == 2) && memcmp(text, "..", length) == 0) {
        return "has a meaning of its own in paths";
    }
    return kith_name_problem(text, length);
}
