/* What must hold for any text at all. Each aborts if it does not. */
#ifndef KITH_TESTS_FUZZ_CHECKS_H
#define KITH_TESTS_FUZZ_CHECKS_H

#include "document/document.h"
#include "fuzz.h"

/* The diagnostics agree with the status, and every style prints them as harmless UTF-8. */
void check_diagnostics(const kith_diagnostics *diagnostics, kith_status status);

/* Parses, and holds the result to all that document.h promises. */
void check_document(kith_syntax syntax, const uint8_t *data, size_t size);

#endif
