/* From shapes to the narrowest types that hold them. */
#ifndef KITH_CLI_INFER_DRAFTS_H
#define KITH_CLI_INFER_DRAFTS_H

#include "commands/infer/shapes.h"
#include "loader/model/declaration.h"

/* Writes a schema file for the types that are not declared yet, and returns how many it has.
 * `notes` gets a line for each thing that must be added before the data is valid. */
size_t kith_cli_draft_schemas(kith_text *out, kith_text *notes, kith_cli_shapes *shapes,
                              const kith_schemas *declared, kith_syntax syntax);

#endif
