/* Prints nested groups of values: as one line of JSON, or as an indented outline. `show`, `spawn`
 * and `watch` share it, so that their forms cannot drift apart. */
#ifndef KITH_CLI_PRINTER_H
#define KITH_CLI_PRINTER_H

#include "registry/reflect/values.h"

/* Valid with all but the first three members zeroed. */
typedef struct kith_cli_printer {
    kith_text *out;
    bool json;
    kith_json_style style;
    size_t depth;
    bool filled; /* the innermost group has an entry */
} kith_cli_printer;

/* The outermost group, which has no key. JSON ends without a line break. */
void kith_cli_printer_begin(kith_cli_printer *printer);
void kith_cli_printer_end(kith_cli_printer *printer);

void kith_cli_printer_open(kith_cli_printer *printer, const char *key);
void kith_cli_printer_close(kith_cli_printer *printer);

/* A line that only the outline shows, right after a group is opened. */
void kith_cli_printer_comment(kith_cli_printer *printer, const char *comment);

/* A list of names. */
void kith_cli_printer_names(kith_cli_printer *printer, const char *key, kith_names names);

/* A component's, a relation's or a record's fields. */
void kith_cli_printer_record(kith_cli_printer *printer, const char *key, kith_value record);

#endif
