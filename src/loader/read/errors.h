/* The wording of diagnostics about nodes, and their hints. */
#ifndef KITH_LOADER_READ_ERRORS_H
#define KITH_LOADER_READ_ERRORS_H

#include "loader/read/reading.h"

/* A node in a few words, for a message: "a list", "'flase'". */
typedef struct kith_phrase {
    char text[80];
} kith_phrase;

kith_phrase kith_node_phrase(const kith_node *node);

void kith_read_error(kith_reading *reading, const char *code, const kith_node *node,
                     const char *format, ...) KITH_PRINTF(4, 5);
void kith_read_warning(kith_reading *reading, const char *code, const kith_node *node,
                       const char *format, ...) KITH_PRINTF(4, 5);
void kith_note_at(kith_reading *reading, const kith_project_file *file, const kith_node *node,
                  const char *message);

/* "<subject> must be <wanted>, not ...", with a hint for the usual typos. */
void kith_read_error_type(kith_reading *reading, const kith_node *node, const char *subject,
                          const char *wanted);

/* Of a key with nothing after its colon. False if the value is there. */
bool kith_read_error_empty(kith_reading *reading, const kith_node *key, const kith_node *value);

/* For a former name. The use of a constant is no place to write the present one, so there it is no
 * replacement. */
void kith_hint_renamed(kith_reading *reading, const char *present);
void kith_report_new_name(kith_diagnostics *diagnostics, const char *present, bool in_constant);

/* Suggests from a speller, and returns that or NULL; or from the fields or cases of a type. */
const char *kith_hint_name(kith_reading *reading, kith_speller *speller, const char *typed);
void kith_hint_field_or_case(kith_reading *reading, const kith_type *type, const char *typed);

/* The keys that a mapping may have. NULL entries are skipped. */
typedef struct kith_keys {
    const char *owner; /* "a definition" */
    const char *const *names;
    size_t count;
} kith_keys;
/* Of a key that is not among them. */
void kith_read_error_key(kith_reading *reading, const kith_node *key, kith_keys keys);

#endif
