/* A project's definitions as the JSON that the catalogue's script reads:
 *
 *   types        [[name, doc, is a relation, [field, type, doc]...]]
 *   definitions  [[id, doc, abstract, [parent ids], origin, line, [entries], its holder]]
 *   entries      [[type, target, row...]]        a component or a relation; its own row is first
 *   rows         [[path, value, [ids named], step...]]
 *   steps        [[kind, origin, line, value]]
 *   origins      [[definition, mod, patch, file]]
 *   strings      [text]
 *
 * All text and every reference is a position in one of the last five arrays, from 1,
 * or 0 for none. Those hold each item once, since most of what a definition has is inherited. A
 * value is its JSON as text, which keeps 64-bit integers exact. */
#ifndef KITH_CLI_CATALOG_DATA_H
#define KITH_CLI_CATALOG_DATA_H

#include "project.h"

/* `out` is text in memory, and fails if memory runs out. A pack has no origins. */
void kith_catalog_write_data(kith_text *out, const kith_cli_project *project);

#endif
