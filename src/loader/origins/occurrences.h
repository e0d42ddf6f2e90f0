/* Every place where a name is written. Unlike origins, these serve a project with errors too. */
#ifndef KITH_LOADER_ORIGINS_OCCURRENCES_H
#define KITH_LOADER_ORIGINS_OCCURRENCES_H

#include "loader/model/occurrence.h"
#include "loader/project.h"

/* Call it before the first update. */
void kith_project_keep_occurrences(kith_project *project);

/* What it is given lasts until the next update, but for the struct itself. */
typedef void (*kith_occurrence_visitor)(const kith_occurrence *occurrence, void *context);

/* Visits those of one file, or of all, in no order. A file that does not parse has none. A name
 * in a constant's value, or under a YAML anchor, comes once for each use. Takes time that follows
 * the files visited and the items that use constants. */
void kith_visit_occurrences(const kith_project *project, const char *path_or_null,
                            kith_occurrence_visitor visit, void *context);

/* Without the line's text. Parses the file again if need be. */
kith_place kith_occurrence_place(kith_project *project, const kith_occurrence *occurrence);

#endif
