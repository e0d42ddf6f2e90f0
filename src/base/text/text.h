/* Builds text or bytes. A failure sticks, so a writer checks `failed` once, at the end. */
#ifndef KITH_BASE_TEXT_TEXT_H
#define KITH_BASE_TEXT_TEXT_H

#include "base/compiler.h"
#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>

/* Text goes to one of three places, each valid with all else zeroed:
 *   {.allocator = a}                     memory that grows; release it
 *   {.bytes = buffer, .capacity = size}  a fixed buffer, cut to fit; needs no memory
 *   {.stream = file}                     a stream; needs no memory
 * `length` counts all that was written, cut or not. `bytes` is terminated after every write. */
typedef struct kith_text {
    const kith_allocator *allocator;
    FILE *stream;
    char *bytes;
    size_t length, capacity;
    bool failed; /* memory ran out or the stream refused; cutting is no failure */
} kith_text;

void kith_text_add(kith_text *text, const char *string);
void kith_text_add_bytes(kith_text *text, const void *bytes, size_t size);
void kith_text_add_char(kith_text *text, char character);

/* As printf. Never give it a float: that follows the locale. See base/text/number.h. */
void kith_text_format(kith_text *text, const char *format, ...) KITH_PRINTF(2, 3);
void kith_text_format_list(kith_text *text, const char *format, va_list arguments)
    KITH_PRINTF(2, 0);

/* A quoted JSON string. Invalid UTF-8 becomes U+FFFD; what a terminal would act on is escaped. */
void kith_text_add_json(kith_text *text, const char *string);

/* Safe for a terminal: control characters, direction overrides and invalid bytes are spelt out. */
void kith_text_add_printable(kith_text *text, const char *string);

/* The same for the first character of `length` bytes. Returns the bytes read, at least 1, and adds
 * the terminal cells written to `*cells`. */
size_t kith_text_add_printable_character(kith_text *text, const char *bytes, size_t length,
                                         size_t *cells);

/* What is in memory so far; never NULL. */
const char *kith_text_string(const kith_text *text);

/* Of text in memory: back to an earlier length, keeping the capacity. */
void kith_text_truncate(kith_text *text, size_t length);

void kith_text_release(kith_text *text);

#endif
