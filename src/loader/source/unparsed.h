/* The words in files that do not parse. */
#ifndef KITH_LOADER_SOURCE_UNPARSED_H
#define KITH_LOADER_SOURCE_UNPARSED_H

#include "loader/model/file.h"
#include "loader/model/words.h"

/* The words must not outlast the documents. */
void kith_words_gather(kith_project *project, kith_role role, kith_words *words);

/* The same from the data files in which this key occurs. */
void kith_words_gather_with(kith_project *project, const char *key, kith_words *words);

#endif
