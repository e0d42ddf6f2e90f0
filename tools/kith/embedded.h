/* The files of embedded/, which the build compiles in as text. */
#ifndef KITH_CLI_EMBEDDED_H
#define KITH_CLI_EMBEDDED_H

#include "base/text/text.h"

#include <string.h>

extern const char kith_cli_definition_schema_json[];
extern const char kith_cli_manifest_schema_json[];
extern const char kith_cli_schema_schema_json[];

extern const char kith_cli_starter_build_cmake[];
extern const char kith_cli_starter_components_yaml[];
extern const char kith_cli_starter_creatures_yaml[];
extern const char kith_cli_starter_extensions_json[];
extern const char kith_cli_starter_main_cpp_txt[];
extern const char kith_cli_starter_settings_json[];

/* Writes a template up to a marker that it holds, and returns what follows the marker. */
static inline const char *kith_cli_write_until(kith_text *out, const char *text,
                                               const char *marker) {
    const char *found = strstr(text, marker);
    KITH_ASSERT(found);
    kith_text_add_bytes(out, text, (size_t)(found - text));
    return found + strlen(marker);
}

#endif
