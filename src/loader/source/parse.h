/* Parsing files, on other threads while the caller's compiles those that are done. */
#ifndef KITH_LOADER_SOURCE_PARSE_H
#define KITH_LOADER_SOURCE_PARSE_H

#include "document/document.h"
#include "loader/model/item.h"

/* Gives each file its document and fresh diagnostics, on several threads where that pays, and
 * hands them in order to `use`, if any, on the caller's. */
void kith_parse_files(kith_project *project, kith_project_file *const *files, size_t count,
                      void (*use)(kith_project *project, kith_project_file *file));

/* Parses the file again if need be. */
kith_place kith_site_place(kith_project *project, kith_site site, kith_source_line *source_line);

/* The same for a spot that counts from the file's start. */
kith_place kith_file_place(kith_project *project, kith_project_file *file, kith_spot spot,
                           kith_source_line *source_line);

#endif
