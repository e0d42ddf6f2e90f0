/* Punctuation that is valid YAML, but does not mean what its author thought. */
#ifndef KITH_LOADER_READ_PUNCTUATION_H
#define KITH_LOADER_READ_PUNCTUATION_H

#include "loader/read/reading.h"

/* A hint for unquoted text that holds stray punctuation, such as `key:value`. NULL if it has none.
 */
const char *kith_punctuation_hint(const char *text);

/* The same where a colon may be meant, as in `core:fire`. */
const char *kith_punctuation_hint_in_name(const char *text);

/* Each gives a hint, or false: at such text; at a key that is such text or the end of `1,5`; at a
 * key that is the end of `Hello, world`. */
bool kith_hint_value_punctuation(kith_reading *reading, const kith_node *node);
bool kith_hint_punctuation(kith_reading *reading, const kith_node *key);
bool kith_hint_cut_text(kith_reading *reading, const kith_node *key);

/* What word processors and chat programs make of ' and ". */
bool kith_starts_with_curly_quote(const char *text);

/* Whether the node is an unquoted list item that runs on into a line with a dash of its own. */
bool kith_swallows_item(const char *source, const kith_node *node);

/* Whether a key in a schema is what follows the comma of an unquoted `map<K, V>`, which has been
 * reported at its start. */
bool kith_is_rest_of_type(const kith_reading *reading, const kith_node *key);

#endif
