/* What the commands that change a project's files share. */
#ifndef KITH_CLI_EDITING_H
#define KITH_CLI_EDITING_H

#include "edit/meanings.h"
#include "edit/rewrite.h"
#include "project.h"

#define KITH_CLI_DRY_RUN                                                                           \
    { .name = "dry-run", .help = "print a diff and write nothing" }

#define KITH_CLI_KIND                                                                              \
    { .name = "kind", .value = "KIND", .help = "which kind of thing the name stands for" }

#define KITH_CLI_KINDS "definition, child, record, type, field, value, mode or constant"

/* Reports a project that is a pack. */
kith_cli_exit kith_cli_need_files(const kith_cli_call *call, const kith_cli_project *project);

/* Makes the edits and checks them. On success it writes what was done to `summary`: whole lines, or
 * JSON members, each followed by ", ". What goes wrong it reports, or leaves in the rewrite. */
typedef kith_cli_exit (*kith_cli_editor)(const kith_cli_call *call, kith_rewrite *rewrite,
                                         kith_text *summary);

/* Has the editor make a rewrite, then writes it or prints its diff. */
kith_cli_exit kith_cli_rewrite(const kith_cli_call *call, const kith_cli_project *project,
                               kith_cli_editor editor);

/* For standard output: as `patch` needs it, unless that is a terminal. */
void kith_cli_print_diff(const kith_rewrite *rewrite, kith_text *out);

/* "files", "diff" and "written", without braces. */
void kith_cli_print_rewrite_json(const kith_cli_call *call, const kith_rewrite *rewrite);

/* ", followed by 3 others" and the line's end, or only that if none follow. */
void kith_cli_print_followers(kith_text *out, size_t count);

/* The meanings of a name, of the --kind if one is given. Reports a name that has none. Release them
 * whatever the result. */
kith_cli_exit kith_cli_find_meanings(const kith_cli_call *call, const kith_project *project,
                                     const char *name, kith_meanings *meanings);

/* Drops those that are not of the --kind, if one is given. Reports an unknown kind. */
kith_cli_exit kith_cli_keep_kind(const kith_cli_call *call, kith_meanings *meanings);

/* The record type that --record names, or NULL without it. Reports an unknown one. */
kith_cli_exit kith_cli_record_row(const kith_cli_call *call, const kith_registry *registry,
                                  const kith_type **row);

/* A record if there is a row, else a definition or a child. NULL if there is none. */
const kith_entity_static_data *kith_cli_entity_named(const kith_registry *registry,
                                                     const kith_type *row, const char *id);

#endif
