/* The pieces of an explanation, each in text and in JSON. */
#ifndef KITH_CLI_HISTORY_H
#define KITH_CLI_HISTORY_H

#include "loader/origins/explain.h"

/* "path:line", or the JSON members "file", "line" and "column". */
void kith_cli_print_place(kith_text *out, const kith_place *place, bool json);

/* A value and its steps: whole lines, newest first, or one JSON object. */
void kith_cli_print_history(kith_text *out, const kith_registry *registry,
                            const kith_history *history, bool json);

/* A place that names a definition: one line, or one JSON object. */
void kith_cli_print_mention(kith_text *out, kith_mention_kind kind, const kith_origin *origin,
                            bool json);

#endif
