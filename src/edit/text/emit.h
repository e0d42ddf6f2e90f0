/* Values as text, in the manner of the file that they go into. */
#ifndef KITH_EDIT_TEXT_EMIT_H
#define KITH_EDIT_TEXT_EMIT_H

#include "edit/text/written.h"

typedef struct kith_manner {
    bool json;
    bool braces;   /* YAML: the innermost mappings are mostly written `{a: 1}` */
    uint32_t step; /* bytes by which each level is indented */
    char blank;    /* a space or a tab */
} kith_manner;

kith_manner kith_manner_of(const kith_document *document, const kith_written *top);

/* Whether YAML reads it, unquoted, as this very text, whatever the type of the field. */
bool kith_is_plainly_text(const char *text);

/* A value on one line. Text gets `quote` if that is one, and else quotes only where it needs them.
 */
void kith_spell_value(kith_text *out, const kith_manner *manner, const kith_written *value,
                      bool in_brackets, char quote);

/* The same with its key, if it has one, for within brackets. */
void kith_spell_part(kith_text *out, const kith_manner *manner, const kith_written *part);

/* Whether the file's manner gives the value lines of its own. */
bool kith_wants_lines(const kith_manner *manner, const kith_written *value);

/* An entry or an element as lines, the last without its end. Unless `spread`, it is one line. */
void kith_spell_lines(kith_text *out, const kith_manner *manner, const kith_written *part,
                      uint32_t indent, bool spread);

/* The bytes before `at` in its line. */
uint32_t kith_bytes_into_line(const char *source, uint32_t at);

#endif
