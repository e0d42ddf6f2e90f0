/* Collecting diagnostics; <kith/diagnostics.h> reads and prints them. */
#ifndef KITH_BASE_DIAGNOSTICS_DIAGNOSTICS_H
#define KITH_BASE_DIAGNOSTICS_DIAGNOSTICS_H

#include "base/text/text.h"

#include <kith/diagnostics.h>
#include <stdarg.h>

/* Keeps a copy of the allocator. NULL when memory runs out. */
kith_diagnostics *kith_diagnostics_create(const kith_allocator *allocator);

/* Adds a diagnostic, copying the place, which may be NULL. `code` must be a literal. If memory
 * runs out the list remembers it, and an error is counted all the same. */
void kith_report(kith_diagnostics *diagnostics, kith_severity severity, const char *code,
                 const kith_place *place, const char *format, ...) KITH_PRINTF(5, 6);
void kith_report_list(kith_diagnostics *diagnostics, kith_severity severity, const char *code,
                      const kith_place *place, const char *format, va_list arguments)
    KITH_PRINTF(5, 0);

/* These add to the diagnostic reported last. The suggestion may be NULL, for no hint. */
void kith_report_hint(kith_diagnostics *diagnostics, const char *format, ...) KITH_PRINTF(2, 3);
void kith_report_suggestion(kith_diagnostics *diagnostics, const char *suggestion);
void kith_report_note(kith_diagnostics *diagnostics, const kith_place *place, const char *format,
                      ...) KITH_PRINTF(3, 4);

/* Hints that the name has become `present`, which is then the replacement. */
void kith_report_renamed(kith_diagnostics *diagnostics, const char *present);

/* Records that memory ran out. Needs none: the list then shows one "memory" error. */
void kith_report_no_memory(kith_diagnostics *diagnostics);

/* Adds a copy of one diagnostic, or of all in another list. */
void kith_diagnostics_add(kith_diagnostics *diagnostics, const kith_diagnostic *diagnostic);
void kith_diagnostics_append(kith_diagnostics *diagnostics, const kith_diagnostics *more);

/* KITH_ERROR_MEMORY if memory ran out or the list is NULL, else KITH_ERROR_DATA with any error. */
kith_status kith_diagnostics_status(const kith_diagnostics *diagnostics);

/* Sorts by place and drops repeats of the same code and message at the same place. */
void kith_diagnostics_finish(kith_diagnostics *diagnostics);

/* Ends a public call: finishes the list and stores it in `*out`, or destroys it if `out` is NULL.
 */
void kith_diagnostics_hand_over(kith_diagnostics *diagnostics, kith_diagnostics **out);

/* The list as a JSON array, on one line. */
void kith_text_add_diagnostics_json(kith_text *text, const kith_diagnostics *diagnostics);

/* Any style, as kith_diagnostics_write prints it. */
void kith_text_add_diagnostics(kith_text *text, const kith_diagnostics *diagnostics,
                               kith_diagnostics_style style);

#endif
