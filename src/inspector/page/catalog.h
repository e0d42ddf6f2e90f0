/* A project's definitions and records as the JSON that web/model.mjs reads:
 *
 *   types        [[name, doc, kind, sparse, [field, type, doc, its keys' record type]...]]
 *   constants    [[name, value, file, line]]
 *   definitions  [[id, doc, abstract, [parents], origin, line, [entries], its holder, [modes],
 *                  its record type]]             a mode is [name, group, doc, [removed], [entries]]
 *   entries      [[type, target, row...]]        a component or a relation; its own row is first
 *   rows         [[path, value, [ids named], step...]]
 *   steps        [[kind, origin, line, value, constant...]]
 *   origins      [[definition, mod, patch, file]]
 *   strings      [text]
 *
 * All text and every reference is a position in one of the last five arrays, from 1, or 0 for none.
 * Those hold each item once, since most of what a definition has is inherited. A value is its JSON
 * as text, which keeps 64-bit integers exact. Among the ids named, a record's follows its type and
 * a space. */
#ifndef KITH_INSPECTOR_PAGE_CATALOG_H
#define KITH_INSPECTOR_PAGE_CATALOG_H

#include "loader/project.h"

typedef struct kith_catalog kith_catalog;

/* `out` is text in memory, and fails if memory runs out; the result may then be NULL, which the
 * other two accept. Without a project there are no origins. Nothing may be loaded before the last
 * step. */
kith_catalog *kith_catalog_begin(kith_text *out, kith_registry *registry,
                                 kith_project *project_or_null);

/* Writes about one definition's worth. False once all is written. */
bool kith_catalog_step(kith_catalog *catalog);

void kith_catalog_end(kith_catalog *catalog);

#endif
