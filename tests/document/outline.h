/* Parses text and describes the result in one line, for tests to compare. */
#ifndef KITH_TESTS_OUTLINE_H
#define KITH_TESTS_OUTLINE_H

#include "document/document.h"
#include "support/test.h"

typedef struct parsed {
    kith_status status;
    kith_document document;
    kith_diagnostics *diagnostics;
} parsed;

extern const kith_allocator system_allocator;

/* From a copy of exactly `size` bytes, which is gone by the time the result is looked at. */
parsed parse_with(const kith_allocator *allocator, kith_syntax syntax, const void *bytes,
                  size_t size);
parsed parse(kith_syntax syntax, const char *text);
void parsed_release(parsed *result);

/* Roots are joined by " | ". A string is in single quotes, a JSON number or bool in <>, a null in
 * (), and an empty value is _. */
void add_outline(kith_text *text, const kith_document *document);

void assert_outline(kith_syntax syntax, const char *text, const char *outline);

typedef struct mistake {
    const char *text;
    const char *start; /* of the first error, as "line:column: code: message" */
    const char *help;  /* a part of its hint or of a note, or NULL */
} mistake;

void assert_first_error(const parsed *result, const char *start, const char *help);

/* Each must give one error and no tree. */
void assert_mistakes(kith_syntax syntax, const mistake *mistakes, size_t count);

#endif
