/* UTF-8, and the rule for names. */
#ifndef KITH_BASE_TEXT_UTF8_H
#define KITH_BASE_TEXT_UTF8_H

#include <kith/types.h>

/* Reads one code point and returns its bytes; 0 if the text is empty, cut short or invalid. */
size_t kith_utf8_decode(const char *text, size_t length, uint32_t *code_point);

/* Returns the bytes written. */
size_t kith_utf8_encode(uint32_t code_point, char out[4]);

/* The bytes before the first invalid one; `length` if all is valid. */
size_t kith_utf8_valid_prefix(const char *text, size_t length);

/* Code points in valid text. */
size_t kith_utf8_count(const char *text, size_t length);

static inline bool kith_utf8_continues(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Whether a terminal would act on it rather than show it: controls, direction overrides, line
 * separators, and spaces without width. */
bool kith_code_point_is_control(uint32_t code_point);

bool kith_code_point_is_space(uint32_t code_point);

/* The cells that it takes in a terminal: 0 for a combining mark, 2 for a wide character. */
size_t kith_code_point_width(uint32_t code_point);

/* Why text is no name or id, as the end of a sentence ("contains white space"); NULL if it is one.
 * A name is valid UTF-8, not empty, without white space, control characters or '/', and does not
 * start with '$'. */
const char *kith_name_problem(const char *text, size_t length);

/* The same for a child's name, which also cannot be "." or "..". */
const char *kith_child_name_problem(const char *text, size_t length);

#endif
