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

/* Warn of text, and of two numbers in a list, that may not be read as they were meant. */
void kith_warn_of_text(kith_reading *reading, const kith_node *node);
void kith_warn_of_comma(kith_reading *reading, const kith_node *earlier, const kith_node *node);

#endif
